"""Signing in to the API with a token."""

from typing import Any

from django.utils.translation import gettext as _
from drf_spectacular.extensions import OpenApiAuthenticationExtension
from rest_framework.authentication import BaseAuthentication
from rest_framework.exceptions import AuthenticationFailed
from rest_framework.request import Request

from cardbase.accounts.models import ApiToken, User
from cardbase.accounts.tokens import use_token


class TokenAuthentication(BaseAuthentication):
    def authenticate(self, request: Request) -> tuple[User, ApiToken] | None:
        scheme, *words = request.headers.get("Authorization", "").split() or [""]
        if scheme.lower() not in ("bearer", "token"):
            return None  # Any other scheme is meant for a proxy in front of us.
        token = use_token(" ".join(words))
        if token is None:
            raise AuthenticationFailed(_("This token is wrong, or has been revoked."), "bad_token")
        return token.user, token

    def authenticate_header(self, request: Request) -> str:
        return "Bearer"


class TokenScheme(OpenApiAuthenticationExtension):  # type: ignore[no-untyped-call]
    """Being defined is what puts it in the schema."""

    target_class = TokenAuthentication
    name = "token"

    def get_security_definition(self, auto_schema: Any) -> dict[str, Any]:
        return {"type": "http", "scheme": "bearer"}
