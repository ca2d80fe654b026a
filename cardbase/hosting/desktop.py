"""Opening a page for someone who sits at this computer."""

import os
import sys
import threading
import webbrowser

_NOT_IN_PERSON = ("CI", "PYTEST_CURRENT_TEST", "SSH_CONNECTION", "SSH_CLIENT", "SSH_TTY")
_SCREENS = ("DISPLAY", "WAYLAND_DISPLAY")


def is_at_desktop() -> bool:
    at_terminal = all(stream and stream.isatty() for stream in (sys.stdin, sys.stdout))
    has_screen = sys.platform in ("win32", "darwin") or any(map(os.environ.get, _SCREENS))
    return at_terminal and has_screen and not any(map(os.environ.get, _NOT_IN_PERSON))


def open_in_browser(address: str) -> None:
    # Some browsers hold their caller until they are closed.
    threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
