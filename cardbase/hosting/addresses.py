"""The names by which people in the same room reach this computer."""

import socket
from contextlib import suppress
from ipaddress import ip_address

import ifaddr

# No stranger can register a name under these, and so point it at us from their own site.
_LOCAL_ENDINGS = (".local", ".lan", ".home", ".home.arpa", ".internal", ".localhost")


def own_addresses() -> list[str]:
    """Those that another device could use, IPv4 first."""
    given = (each.ip for adapter in ifaddr.get_adapters() for each in adapter.ips)
    addresses = sorted(
        (ip_address(ip if isinstance(ip, str) else ip[0]) for ip in given), key=lambda a: a.version
    )
    return [str(each) for each in addresses if not each.is_loopback and not each.is_link_local]


def is_nearby(host: str) -> bool:
    """Any private address will do, since ours may change, or be forwarded to a container."""
    with suppress(ValueError):
        address = ip_address(host.strip("[]"))
        return not address.is_global or str(address) in own_addresses()
    return "." not in host or host.endswith(_LOCAL_ENDINGS) or host == socket.gethostname().lower()
