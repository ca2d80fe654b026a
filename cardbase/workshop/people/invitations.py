"""Becoming a playtester by a link, with or without an account."""

from typing import Any

from django.http import HttpRequest, HttpResponse, HttpResponseBase, HttpResponseRedirect
from django.urls import reverse
from django.utils.translation import gettext as _

from cardbase.accounts.models import User
from cardbase.accounts.views.joining import NewAccount
from cardbase.accounts.views.notices import notice
from cardbase.catalogue import access
from cardbase.catalogue.models import Game


class AcceptInvitation(NewAccount):
    """Opening the link changes nothing, since chat programs open links to preview them."""

    template_name = "workshop/people/invitation.html"
    game: Game

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        game = access.invited_game(kwargs["invitation_key"])
        if game is None:
            text = _("It was withdrawn, or the link is mistyped. Ask its sender for a new one.")
            return notice(request, _("This invitation does not work"), text, 404)
        self.game = game
        return super().dispatch(request, *args, **kwargs)

    def get_context_data(self, **more: Any) -> dict[str, Any]:
        # Not as `game`, which would bring links and a stylesheet that are still closed.
        return super().get_context_data(game_name=self.game.name, **more)

    def post(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        if isinstance(request.user, User):
            self.game.playtesters.add(request.user)
            return HttpResponseRedirect(self.get_success_url())
        return super().post(request, *args, **kwargs)

    def admit(self, user: User) -> None:
        user.save()
        self.game.playtesters.add(user)

    def get_default_redirect_url(self) -> str:
        return reverse("catalogue:game", args=[self.game.slug])
