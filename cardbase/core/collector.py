"""Python's garbage collector, set for a program that keeps many objects and makes few cycles."""

import atexit
import gc

_THRESHOLDS = (20_000, 25, 2)  # Python 3.11 collects after every 700 new objects.


def calm_collector() -> None:
    """A collection stops every thread, and a full one visits every card of every game."""
    gc.set_threshold(*_THRESHOLDS)
    # Otherwise Python searches all that is loaded for cycles again, only to end the process.
    atexit.register(gc.freeze)
