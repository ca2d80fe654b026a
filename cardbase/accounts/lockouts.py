"""Whom django-axes counts a wrong password against."""

from collections.abc import Mapping

from django.http import HttpRequest

from cardbase.accounts.models import caseless
from cardbase.core.rates import client_of


def username(request: HttpRequest, credentials: Mapping[str, str] | None) -> str:
    """Another letter case is the same account, and so earns no more tries."""
    return caseless((credentials or request.POST).get("username") or "")[:255]


def address(request: HttpRequest) -> str | None:
    return client_of(request.META.get("REMOTE_ADDR", "")).partition("/")[0] or None
