"""Waitress, set up for a room full of phones or for a reverse proxy."""

import signal
import socket
from typing import Any

from django.conf import settings
from waitress.server import create_server

from cardbase.catalogue.cards.drawing_ahead import drawing_ahead
from cardbase.core.processes import usable_cores
from cardbase.hosting.clearing import clearing_hourly
from cardbase.hosting.lanes import Lanes
from cardbase.jobs.backend import job_queue
from cardbase.printing.screen.workers import face_workers
from cardbase.wsgi import application

_THREADS = 8
# A browser keeps some six open. Windows can watch 512 at most.
_CONNECTIONS = 400
_IDLE_SECONDS = 30


def serve(listener: socket.socket) -> None:
    """Answer requests until Ctrl+C or SIGTERM."""
    workers = min(usable_cores(), settings.LIMITS.face_workers)
    # Twice as many, so that a worker that finishes a face finds the next one ready.
    lanes = Lanes(pages=_THREADS, faces=2 * max(workers, 1))
    server = create_server(
        application,
        sockets=[listener],
        _dispatcher=lanes,  # type: ignore[arg-type]
        connection_limit=_CONNECTIONS,
        channel_timeout=_IDLE_SECONDS,
        cleanup_interval=_IDLE_SECONDS // 3,
        asyncore_use_poll=True,
        max_request_body_size=settings.LIMITS.request_bytes,
        ident="Cardbase",
        **_proxy_options(),
    )
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with (
        job_queue.stopping_afterwards(),
        clearing_hourly(),
        face_workers.running(workers),
        drawing_ahead(lanes.idle_seconds),
    ):
        server.run()


def _proxy_options() -> dict[str, Any]:
    """Without these, waitress drops the headers, which anyone could have written."""
    if not settings.PROXY:
        return {}
    headers = {"x-forwarded-for", "x-forwarded-proto"}
    return {"trusted_proxy": settings.PROXY, "trusted_proxy_headers": headers}
