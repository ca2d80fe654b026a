"""People who build decks without an account."""

import secrets

from django.http import HttpRequest

_SESSION_KEY = "visitor_key"


def visitor_key(request: HttpRequest) -> str:
    """The key of this browser's decks, or "" while it has none."""
    return str(request.session.get(_SESSION_KEY, ""))


def ensure_visitor_key(request: HttpRequest) -> str:
    """Call this only to store something, so that mere readers get no session."""
    return str(request.session.setdefault(_SESSION_KEY, secrets.token_urlsafe(24)))


def take_visitor_key(request: HttpRequest) -> str:
    """The key, which the browser then has no longer."""
    return str(request.session.pop(_SESSION_KEY, ""))
