"""Keeps the server within the files that a process may have open, which is 256 on macOS."""

import sys
from contextlib import suppress

# A browser keeps some six open. Windows can watch 512 at most.
_CONNECTIONS = 400
_FEWEST_CONNECTIONS = 16
_FILES_PER_CONNECTION = 2  # Its socket, and a body or a download on the disk.
_OTHER_FILES = 176  # The threads' databases, and the workers' pipes.
_WANTED_FILES = 4_096


def make_room_for_connections() -> int:
    """Raise the limit if that is allowed, and say how many connections fit. Others will wait."""
    if sys.platform == "win32":
        return _CONNECTIONS
    import resource

    allowed, ceiling = resource.getrlimit(resource.RLIMIT_NOFILE)
    if allowed == resource.RLIM_INFINITY:
        return _CONNECTIONS
    wanted = _WANTED_FILES if ceiling == resource.RLIM_INFINITY else min(_WANTED_FILES, ceiling)
    with suppress(ValueError, OSError):  # The system may have a lower ceiling than it tells.
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(allowed, wanted), ceiling))
        allowed = max(allowed, wanted)
    fitting = (allowed - _OTHER_FILES) // _FILES_PER_CONNECTION
    return max(_FEWEST_CONNECTIONS, min(fitting, _CONNECTIONS))
