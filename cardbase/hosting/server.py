"""Waitress, set up for a room full of phones or for a reverse proxy."""

import signal
import socket
import sys
from typing import Any

from django.conf import settings
from waitress.server import create_server

from cardbase.catalogue.cards.drawing_ahead import drawing_ahead
from cardbase.core.processes import usable_cores
from cardbase.hosting.bodies import BoundedChannel
from cardbase.hosting.clearing import clearing_hourly
from cardbase.hosting.lanes import Lanes
from cardbase.hosting.open_files import make_room_for_connections
from cardbase.jobs.backend import job_queue
from cardbase.jobs.heavy_pages import heavy_pages
from cardbase.printing.screen.workers import face_workers
from cardbase.wsgi import application

# Threads share one interpreter, so more of them only help those that wait. Repairs take at most
# two of the costly ones.
_THREADS = {"pages": 4, "writes": 4, "costly": 6, "editors": 4}
_IDLE_SECONDS = 30
# After each query, a page waits this long for a busy thread to give way. Python's own is 0.005.
_SWITCH_SECONDS = 0.001


def serve(listener: socket.socket) -> None:
    """Answer requests until Ctrl+C or SIGTERM."""
    sys.setswitchinterval(_SWITCH_SECONDS)
    workers = min(usable_cores(), settings.LIMITS.face_workers)
    # Twice as many, so that a worker that finishes a face finds the next one ready.
    lanes = Lanes(**_THREADS, faces=2 * max(workers, 1))
    server = create_server(
        application,
        sockets=[listener],
        _dispatcher=lanes,  # type: ignore[arg-type]
        connection_limit=make_room_for_connections(),
        channel_timeout=_IDLE_SECONDS,
        cleanup_interval=_IDLE_SECONDS // 3,
        asyncore_use_poll=True,
        max_request_body_size=settings.LIMITS.request_bytes,
        ident="Cardbase",
        **_proxy_options(),
    )
    server.channel_class = BoundedChannel  # type: ignore[union-attr]
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with (
        job_queue.stopping_afterwards(),
        clearing_hourly(),
        heavy_pages.running(),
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
