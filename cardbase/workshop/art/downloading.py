"""Downloading one address that a sheet gave, within limits of size, time and place.

This uses http.client itself, so that the host that is checked is the one that is connected to,
and so that a server which sends a byte now and then can be cut off.
"""

import ipaddress
import socket
import ssl
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from functools import cache
from http.client import HTTPConnection, HTTPException, HTTPResponse, IncompleteRead
from importlib.metadata import version
from threading import Event, Timer
from time import monotonic
from urllib.parse import urljoin, urlsplit

from django.conf import settings
from django.utils.encoding import iri_to_uri

from cardbase.core.files.picture_names import is_address
from rules import InputError, Problem

_REDIRECTS = (301, 302, 303, 307, 308)
_TOO_MANY_REQUESTS = 429


def download(address: str, *, allow_private: bool = False) -> bytes:
    """Raises InputError with the cause."""
    limits = settings.LIMITS
    deadline = monotonic() + limits.fetch_seconds
    try:
        for _ in range(limits.fetch_redirects + 1):
            if not is_address(address):
                raise InputError(Problem("fetch_bad_redirect"))
            with _get(address, deadline, allow_private) as response:
                if response.status not in _REDIRECTS or not response.getheader("Location"):
                    return _body(response, limits.image_bytes)
                # http.client reads headers as Latin-1, and servers write them in UTF-8.
                target = response.headers["Location"].encode("latin-1").decode(errors="replace")
                address = urljoin(address, target)
    except InputError:
        raise
    except TimeoutError:
        raise InputError(Problem("fetch_timed_out", {"limit": limits.fetch_seconds})) from None
    except OSError as error:
        cause = error.strerror or type(error).__name__
        raise InputError(Problem("fetch_failed", {"cause": cause})) from None
    except HTTPException:
        raise InputError(Problem("fetch_broken")) from None
    except ValueError:
        raise InputError(Problem("fetch_bad_address")) from None
    raise InputError(Problem("fetch_redirects", {"limit": limits.fetch_redirects}))


def _body(response: HTTPResponse, limit: int) -> bytes:
    if response.status == _TOO_MANY_REQUESTS:
        raise InputError(Problem("fetch_throttled"))
    if response.status != 200:
        raise InputError(Problem("fetch_refused", {"status": response.status}))
    if (response.length or 0) > limit or len(data := response.read(limit + 1)) > limit:
        raise InputError(Problem("file_too_large", {"limit": limit}))
    if response.length:  # Bytes that were announced have not come.
        raise IncompleteRead(data)
    if response.headers.get_content_type() == "text/html" and data.lstrip().startswith(b"<"):
        raise InputError(Problem("fetch_web_page"))
    return data


@contextmanager
def _get(address: str, deadline: float, allow_private: bool) -> Iterator[HTTPResponse]:
    parts = urlsplit(address)
    secure, host = parts.scheme == "https", (parts.hostname or "").encode("idna").decode()
    if not host:
        raise ValueError(address)
    connection = HTTPConnection(host, parts.port or (443 if secure else 80))
    connection.default_port = 443 if secure else 80
    plain = _connect(host, connection.port, deadline, allow_private)
    with plain, closing(connection), _cut_off(plain, deadline):
        connection.sock = _tls().wrap_socket(plain, server_hostname=host) if secure else plain
        path = iri_to_uri((parts.path or "/") + (f"?{parts.query}" if parts.query else ""))
        headers = {"User-Agent": f"Cardbase/{version('cardbase')}", "Accept": "image/*"}
        connection.request("GET", path, headers=headers)
        with connection.getresponse() as response:
            yield response


def _connect(host: str, port: int, deadline: float, allow_private: bool) -> socket.socket:
    found = [str(each[4][0]) for each in socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)]
    if not allow_private and not all(map(_is_public, found)):
        raise InputError(Problem("fetch_private_host", {"name": host}))
    failure: OSError = TimeoutError()
    for tried, numeric in enumerate(found):
        if (left := deadline - monotonic()) <= 0:
            break
        try:
            # One that never answers, as over a broken IPv6 route, must leave time for the others.
            connected = socket.create_connection((numeric, port), left / (len(found) - tried))
        except OSError as error:
            failure = error
        else:
            connected.settimeout(left)
            return connected
    raise failure


def _is_public(numeric: str) -> bool:
    address = ipaddress.ip_address(numeric)
    if isinstance(address, ipaddress.IPv6Address):
        address = address.ipv4_mapped or address.sixtofour or address
    return address.is_global and not address.is_multicast and not address.is_reserved


@contextmanager
def _cut_off(connected: socket.socket, deadline: float) -> Iterator[None]:
    """End the connection at the deadline, and raise TimeoutError if that happened."""
    late = Event()
    with connected.dup() as handle:  # TLS takes the socket itself over.

        def end() -> None:
            late.set()
            with suppress(OSError):
                handle.shutdown(socket.SHUT_RDWR)

        timer = Timer(deadline - monotonic(), end)
        timer.start()
        try:
            yield
        except Exception:
            if not late.is_set():
                raise
        finally:
            timer.cancel()
    if late.is_set():
        raise TimeoutError


@cache
def _tls() -> ssl.SSLContext:
    return ssl.create_default_context()
