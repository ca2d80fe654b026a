"""Refuses a large body by its route, before waitress has stored any of it."""

from copy import copy

from django.conf import settings
from waitress.channel import HTTPChannel
from waitress.parser import HTTPRequestParser

from cardbase.hosting.lanes import EDITORS_PATHS


class _Parser(HTTPRequestParser):
    path: str

    def parse_header(self, header_plus: bytes) -> None:
        super().parse_header(header_plus)
        if self.body_rcv is not None and not EDITORS_PATHS.match(self.path):
            self.adj = copy(self.adj)
            self.adj.max_request_body_size = min(
                settings.LIMITS.visitor_request_bytes, settings.LIMITS.request_bytes
            )


class BoundedChannel(HTTPChannel):
    parser_class = _Parser
