"""What the views of stored decks share: who may write, and that nothing is cached."""

from typing import Any

from django.http import HttpRequest, HttpResponseBase
from django.utils.cache import add_never_cache_headers
from django.utils.translation import gettext as _
from rest_framework.authentication import SessionAuthentication
from rest_framework.exceptions import NotAuthenticated
from rest_framework.parsers import BaseParser, JSONParser
from rest_framework.permissions import SAFE_METHODS
from rest_framework.request import Request

from cardbase.accounts.visitors import visitor_key
from decks.api.decklists import DecklistView


class DeckView(DecklistView):
    parser_classes: tuple[type[BaseParser], ...] = (JSONParser,)

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        response = super().dispatch(request, *args, **kwargs)
        add_never_cache_headers(response)
        return response

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        super().initial(request, *args, **kwargs)
        if request.method not in SAFE_METHODS and not request.user.is_authenticated:
            self.check_visitor(request)

    def check_visitor(self, request: Request) -> None:
        require_keeper(request)
        # The framework checks only the sessions of those who have signed in.
        SessionAuthentication().enforce_csrf(request)


def require_keeper(request: Request) -> None:
    """Refuse a client with no token or session, whose decks nobody could reach again."""
    if not request.user.is_authenticated and not visitor_key(request):
        raise NotAuthenticated(_("Send a token, in the header “Authorization: Bearer …”."))
