"""API tokens. Only a digest is stored, so a copy of the database signs nobody in."""

import hashlib
import secrets
from datetime import timedelta

from django.utils import timezone

from cardbase.accounts.models import ApiToken, User

_PREFIX = "cardbase_"  # So that one found in a file or a log can be recognised.
_USE_NOTED_EVERY = timedelta(minutes=1)  # Or else every read would be a write.


def issue_token(user: User, name: str) -> str:
    """The new token's secret, which cannot be had again."""
    secret = _PREFIX + secrets.token_urlsafe(32)
    ApiToken.objects.create(user=user, name=name, digest=_digest(secret))
    return secret


def use_token(secret: str) -> ApiToken | None:
    """The token with this secret, unless it was revoked or its account is closed."""
    matching = ApiToken.objects.filter(digest=_digest(secret))
    token, now = (
        matching.filter(user__is_active=True).select_related("user").first(),
        timezone.now(),
    )
    if token and (token.last_used_at is None or now - token.last_used_at > _USE_NOTED_EVERY):
        matching.update(last_used_at=now)
    return token


def _digest(secret: str) -> str:
    """A secret is 256 random bits, so it needs neither a salt nor a slow hash."""
    return hashlib.sha256(secret.encode()).hexdigest()
