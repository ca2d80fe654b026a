"""The guards of the designer's pages."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponseBase
from django.utils.translation import gettext as _

from cardbase.accounts.views.notices import notice
from cardbase.catalogue import access
from cardbase.workshop.new_game.creating import may_create_games

View = Callable[..., HttpResponseBase]


def editors_only(view: View) -> View:
    """Lets the game's editors and the site's owner through, and passes the game for its slug."""

    @wraps(view)
    def guarded(request: HttpRequest, slug: str, **parts: Any) -> HttpResponseBase:
        game = access.get_game(request.user, slug)
        if not request.user.is_authenticated:
            return redirect_to_login(request.get_full_path())
        if not access.can_edit(request.user, game):
            text = _("The site's owner can make you an editor of this game.")
            return notice(request, _("This page is for the game's editors"), text, 403)
        return view(request, game, **parts)

    return guarded


def creators_only(view: View) -> View:
    """Lets those through who may add a game to the site."""

    @wraps(view)
    def guarded(request: HttpRequest, **parts: Any) -> HttpResponseBase:
        if not request.user.is_authenticated:
            return redirect_to_login(request.get_full_path())
        if not may_create_games(request.user):
            text = _("The site's owner can add a game, and so can anyone who edits one.")
            return notice(request, _("This page is for editors"), text, 403)
        return view(request, **parts)

    return guarded


def owner_only(view: View) -> View:
    @wraps(view)
    def guarded(request: HttpRequest, *args: Any, **parts: Any) -> HttpResponseBase:
        if not request.user.is_superuser:
            text = _("Ask the site's owner to make this change.")
            return notice(request, _("Only the owner can do that"), text, 403)
        return view(request, *args, **parts)

    return editors_only(guarded)
