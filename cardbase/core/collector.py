"""Python's garbage collector, set for a program that keeps many objects and makes few cycles."""

import atexit
import gc

_NEW_OBJECTS = 20_000  # Between two collections. Python 3.11 has 700.


def calm_collector() -> None:
    """A collection stops every thread, and a full one visits every card of every game."""
    gc.set_threshold(_NEW_OBJECTS)
    # Otherwise Python searches all that is loaded for cycles again, only to end the process.
    atexit.register(gc.freeze)
