"""Gives slow requests threads of their own, so that any number of them leaves pages theirs."""

import re
import time
from typing import Any

from waitress.task import ThreadedTaskDispatcher

from cardbase.catalogue.cards.faces import is_drawn

_FACE = re.compile(r"/faces/\d+/\d+/([0-9a-f]{24})/(\d{3})\.webp$")


class Lanes:
    """Takes the place of waitress's one queue. A request that waits in a lane holds no thread."""

    def __init__(self, **threads: int) -> None:
        self._lanes = {name: ThreadedTaskDispatcher() for name in threads}
        self._last_visit = time.monotonic()
        for name, count in threads.items():
            self._lanes[name].set_thread_count(count)

    def add_task(self, channel: Any) -> None:
        path = getattr(channel.requests[0], "path", "")  # A malformed request has none.
        if path != "/healthz":
            self._last_visit = time.monotonic()
        self._lanes[_lane_of(path)].add_task(channel)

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


def _lane_of(path: str) -> str:
    face = _FACE.search(path)
    return "faces" if face and not is_drawn(face[1], int(face[2])) else "pages"
