import socket
from ipaddress import ip_address
from typing import Any

from django.conf import settings
from django.core.management.base import CommandError, CommandParser
from django.urls import reverse
from django.utils.translation import gettext as _

from cardbase.accounts.ownership import offer_ownership
from cardbase.cli import UNUSABLE
from cardbase.hosting import desktop
from cardbase.hosting.addresses import own_addresses
from cardbase.hosting.server import serve
from cardbase.hosting.startup import check_bucket
from cardbase.management.base import SiteCommand


class Command(SiteCommand):
    help = "Run the site."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "--host", default="127.0.0.1", help="the address to listen on; 0.0.0.0 is all of them"
        )
        parser.add_argument("--port", type=int, default=8000, help="0 picks a free port")
        parser.add_argument(
            "--no-browser", action="store_true", help="never open the link that creates the owner"
        )

    def prepare(self) -> None:
        check_bucket()
        super().prepare()

    def run(self, **options: Any) -> None:
        listener = _listen(options["host"], options["port"])
        host, port = listener.getsockname()[:2]
        everywhere = ip_address(host).is_unspecified  # Which a browser cannot visit.
        origin = _origin(("::1" if ":" in host else "127.0.0.1") if everywhere else host, port)
        self.stdout.write(_("Cardbase is running at %(address)s") % {"address": f"{origin}/"})
        if host not in ("127.0.0.1", "::1") and not settings.PUBLIC_HOSTS:
            settings.ALLOWED_HOSTS, settings.NEARBY_HOSTS_ONLY = ["*"], True
        for address in own_addresses() if everywhere else []:
            if (":" in address) == (":" in host) and settings.NEARBY_HOSTS_ONLY:
                line = _("Others on this network can open %(address)s")
                self.stdout.write(line % {"address": f"{_origin(address, port)}/"})
        if settings.HTTPS and settings.PUBLIC_HOSTS:
            origin = f"https://{settings.PUBLIC_HOSTS[0].lstrip('.')}"
        self._offer_ownership(origin, open_it=not options["no_browser"])
        self.stdout.write(_("Press Ctrl+C to stop it."))
        self.stdout.flush()
        serve(listener)

    def _offer_ownership(self, origin: str, *, open_it: bool) -> None:
        if key := offer_ownership():
            link = origin + reverse("accounts:owner", args=[key])
            self.stdout.write(_("The site has no owner yet. This link makes you its owner, once:"))
            self.stdout.write(f"  {link}")
            if open_it and desktop.is_at_desktop():
                desktop.open_in_browser(link)


def _origin(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def _listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, port), family=family)
    except (OSError, OverflowError, TypeError) as error:
        message = _("Cannot listen on %(host)s, port %(port)s: %(cause)s. Try another --port.")
        values = {"host": host, "port": port, "cause": getattr(error, "strerror", None) or error}
        raise CommandError(message % values, returncode=UNUSABLE) from None
