"""Python's garbage collector, set for a program that keeps many objects and makes few cycles."""

import atexit
import gc
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Lock

_THRESHOLDS = (20_000, 25, 2)  # Python 3.11 collects after every 700 new objects.
_NEVER = 2**30

_growing, _paused = Lock(), Lock()


def calm_collector() -> None:
    """A collection stops every thread, and a full one visits every card of every game."""
    gc.set_threshold(*_THRESHOLDS)
    # Otherwise Python searches all that is loaded for cycles again, only to end the process.
    atexit.register(gc.freeze)


@contextmanager
def growing() -> Iterator[None]:
    """For work that keeps what it makes. Each full collection would search it all, in vain.

    One that is due runs first, so a process that does nothing else still frees its cycles.
    """
    if not _growing.acquire(blocking=False):  # A caller or another thread has seen to it.
        yield
        return
    young, middle, old = gc.get_threshold()
    try:
        if gc.isenabled() and gc.get_count()[2] > old:
            gc.collect()
        gc.set_threshold(young, middle, _NEVER)
        yield
    finally:
        gc.set_threshold(young, middle, old)
        _growing.release()


@contextmanager
def paused() -> Iterator[None]:
    """For short work that pages wait for, and that keeps what it makes.

    If that is much, it joins the oldest objects unsearched. The next full collection sees it all.
    """
    if not (gc.isenabled() and _paused.acquire(blocking=False)):
        yield
        return
    gc.disable()
    try:
        yield
    finally:
        if gc.get_count()[0] > 2 * _THRESHOLDS[0]:
            gc.freeze()
            gc.unfreeze()
        gc.enable()
        _paused.release()
