"""Gives slow requests threads of their own, so that any number of them leaves pages theirs."""

import re
import time
from functools import lru_cache
from typing import Any

from django.urls import Resolver404, resolve
from waitress.task import ThreadedTaskDispatcher

from cardbase.catalogue.cards.faces import is_drawn
from cardbase.core.rates import rate_of

_FACE = re.compile(r"/faces/\d+/\d+/([0-9a-f]{24})/(\d{3})\.webp$")
# The proxy in docs/hosts/hosting.md has the same pattern.
EDITORS_PATHS = re.compile(r"/(admin|new-game|load-game|games/[^/]+/manage)/")
_PATHS_REMEMBERED, _LONGEST_PATH = 2_000, 1_000  # No costly route has a longer one.


class Lanes:
    """Takes the place of waitress's one queue. A request that waits in a lane holds no thread."""

    def __init__(self, **threads: int) -> None:
        self._lanes = {name: ThreadedTaskDispatcher() for name in threads}
        self._last_visit = time.monotonic()
        for name, count in threads.items():
            self._lanes[name].set_thread_count(count)

    def add_task(self, channel: Any) -> None:
        # A malformed request has neither.
        method, path = (getattr(channel.requests[0], part, "") for part in ("command", "path"))
        if path != "/healthz":
            self._last_visit = time.monotonic()
        self._lanes[lane_of(method, path)].add_task(channel)

    def shutdown(self, cancel_pending: bool = True, timeout: int = 5) -> None:
        for lane in self._lanes.values():
            lane.set_thread_count(0)
        for lane in self._lanes.values():
            lane.shutdown(cancel_pending, timeout)

    def idle_seconds(self) -> float:
        """For how long no visitor has asked for anything, or 0 if one still waits."""
        if any(lane.active_count or lane.queue for lane in self._lanes.values()):
            return 0
        return time.monotonic() - self._last_visit


def lane_of(method: str, path: str) -> str:
    """Only requests that neither wait for the write lock nor work for long are `pages`."""
    if face := _FACE.search(path):
        return "pages" if is_drawn(face[1], int(face[2])) else "faces"
    path = f"/{path.lstrip('/')}"  # As waitress gives it to Django.
    if EDITORS_PATHS.match(path):
        return "editors"
    if _is_costly(path[:_LONGEST_PATH]):
        return "costly"
    return "pages" if method in ("GET", "HEAD", "OPTIONS") else "writes"


@lru_cache(maxsize=_PATHS_REMEMBERED)  # The one thread that accepts every request asks this.
def _is_costly(path: str) -> bool:
    try:
        return rate_of(resolve(path).func) == "costly"
    except Resolver404:
        return False
