import socket
from typing import Any

from django.core.management.base import CommandError, CommandParser
from django.core.wsgi import get_wsgi_application
from django.utils.translation import gettext as _
from waitress.server import create_server

from cardbase.cli import UNUSABLE
from cardbase.commands import SiteCommand

THREADS = 8


class Command(SiteCommand):
    help = "Run the site."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--host", default="127.0.0.1", help="the address to listen on")
        parser.add_argument("--port", type=int, default=8000, help="0 picks a free port")

    def run(self, **options: Any) -> None:
        listener = _listen(options["host"], options["port"])
        server = create_server(get_wsgi_application(), sockets=[listener], threads=THREADS)
        host = f"[{options['host']}]" if ":" in options["host"] else options["host"]
        address = f"http://{host}:{listener.getsockname()[1]}/"
        self.stdout.write(_("Cardbase is running at %(address)s") % {"address": address})
        self.stdout.write(_("Press Ctrl+C to stop it."))
        self.stdout.flush()
        server.run()


def _listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, port), family=family)
    except (OSError, OverflowError) as error:
        message = _("Cannot listen on %(host)s, port %(port)s: %(cause)s. Try another --port.")
        values = {"host": host, "port": port, "cause": getattr(error, "strerror", None) or error}
        raise CommandError(message % values, returncode=UNUSABLE) from None
