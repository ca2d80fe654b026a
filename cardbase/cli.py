"""The entry point of both `cardbase` and `manage.py`."""

import io
import os
import signal
import sys
from importlib.util import find_spec
from typing import NoReturn

from cardbase.core.collector import calm_collector

UNUSABLE = 2


def main() -> None:
    calm_collector()  # Before Django is imported, which makes many objects.
    from django.core.exceptions import ImproperlyConfigured
    from django.core.management import execute_from_command_line

    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "cardbase.settings")
    _write_utf8()
    # `kill` then unwinds as Ctrl+C does, which removes a partial file.
    signal.signal(signal.SIGTERM, lambda number, _frame: sys.exit(128 + number))
    if not _rules_package_is_ours():
        _stop(
            "Another package named 'rules' has replaced the one that Cardbase ships. Install "
            "Cardbase in an environment of its own, for example with 'uv tool install'."
        )
    try:
        _load_settings()
        execute_from_command_line(sys.argv)
    except ImproperlyConfigured as error:
        _stop(str(error))
    except BrokenPipeError:
        # The reader, such as `head`, has seen enough.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def _load_settings() -> None:
    """Django would put off a fault in the settings, and then report an unknown command."""
    from django.conf import settings

    _ = settings.INSTALLED_APPS


def _rules_package_is_ours() -> bool:
    if find_spec("rules") is None:
        return False
    import rules

    return hasattr(rules, "parse_game")


def _write_utf8() -> None:
    """Windows would write redirected output in a code page that lacks most card names."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")


def _stop(message: str) -> NoReturn:
    print(message, file=sys.stderr)
    sys.exit(UNUSABLE)
