import socket
from typing import Any

from django.core.management.base import CommandError, CommandParser
from django.core.wsgi import get_wsgi_application
from django.urls import reverse
from django.utils.translation import gettext as _
from waitress.server import create_server

from cardbase import desktop
from cardbase.accounts.ownership import offer_ownership
from cardbase.cli import UNUSABLE
from cardbase.commands import SiteCommand

THREADS = 8
# "Every address" is not one that a browser can visit.
_LOOPBACK_FOR = {"": "127.0.0.1", "0.0.0.0": "127.0.0.1", "::": "::1"}


class Command(SiteCommand):
    help = "Run the site."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--host", default="127.0.0.1", help="the address to listen on")
        parser.add_argument("--port", type=int, default=8000, help="0 picks a free port")
        parser.add_argument(
            "--no-browser", action="store_true", help="never open the link that creates the owner"
        )

    def run(self, **options: Any) -> None:
        listener = _listen(options["host"], options["port"])
        server = create_server(get_wsgi_application(), sockets=[listener], threads=THREADS)
        origin = _origin(options["host"], listener.getsockname()[1])
        self.stdout.write(_("Cardbase is running at %(address)s") % {"address": f"{origin}/"})
        if key := offer_ownership():
            link = origin + reverse("accounts:owner", args=[key])
            self.stdout.write(_("The site has no owner yet. This link makes you its owner, once:"))
            self.stdout.write(f"  {link}")
            if not options["no_browser"] and desktop.is_at_desktop():
                desktop.open_in_browser(link)
        self.stdout.write(_("Press Ctrl+C to stop it."))
        self.stdout.flush()
        server.run()


def _origin(host: str, port: int) -> str:
    host = _LOOPBACK_FOR.get(host, host)
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def _listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, port), family=family)
    except (OSError, OverflowError) as error:
        message = _("Cannot listen on %(host)s, port %(port)s: %(cause)s. Try another --port.")
        values = {"host": host, "port": port, "cause": getattr(error, "strerror", None) or error}
        raise CommandError(message % values, returncode=UNUSABLE) from None
