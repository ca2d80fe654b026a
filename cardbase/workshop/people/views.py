"""The page that says who can see and edit a game, and the changes that it offers."""

from typing import cast

from django import forms
from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_POST, require_safe

from cardbase.accounts.models import User
from cardbase.accounts.repeats import made_already
from cardbase.catalogue.models import Game
from cardbase.workshop.guard import editors_only, owner_only


class PersonForm(forms.Form):
    username = forms.CharField(
        label=gettext_lazy("Username"),
        max_length=150,
        widget=forms.TextInput({"autocomplete": "off", "autocapitalize": "none"}),
    )

    def clean_username(self) -> User:
        name = self.cleaned_data["username"]
        if user := User.objects.named(name).first():
            return user
        message = _("Nobody has the username “%(name)s”. Check its spelling.")
        raise forms.ValidationError(message, params={"name": name})


@editors_only
@require_safe
def people_page(request: HttpRequest, game: Game) -> HttpResponse:
    return _page(request, game)


@editors_only
@require_POST
def set_visibility(request: HttpRequest, game: Game) -> HttpResponse:
    chosen = {"private": "private" in request.POST}
    if request.user.is_superuser:
        chosen["hidden"] = "hidden" in request.POST
    Game.objects.filter(pk=game.pk).update(**chosen)
    return _done(request, game, _("Saved."))


@owner_only
@require_POST
def add_editor(request: HttpRequest, game: Game) -> HttpResponse:
    form = PersonForm(request.POST, auto_id="editor_%s")
    if not form.is_valid():
        return _page(request, game, editor_form=form)
    user = form.cleaned_data["username"]
    game.editors.add(user)
    return _done(request, game, _("%(name)s is now an editor.") % {"name": user})


@owner_only
@require_POST
def remove_editor(request: HttpRequest, game: Game, user_id: int) -> HttpResponse:
    user = get_object_or_404(game.editors, pk=user_id)
    with transaction.atomic():
        game.editors.remove(user)
        game.invitations.filter(created_by=user).delete()  # Or they could let themselves back in.
    return _done(request, game, _("%(name)s is no longer an editor.") % {"name": user})


@editors_only
@require_POST
def add_playtester(request: HttpRequest, game: Game) -> HttpResponse:
    form = PersonForm(request.POST, auto_id="playtester_%s")
    if not form.is_valid():
        return _page(request, game, playtester_form=form)
    user = form.cleaned_data["username"]
    game.playtesters.add(user)
    return _done(request, game, _("%(name)s is now a playtester.") % {"name": user})


@editors_only
@require_POST
def remove_playtester(request: HttpRequest, game: Game, user_id: int) -> HttpResponse:
    user = get_object_or_404(game.playtesters, pk=user_id)
    game.playtesters.remove(user)
    return _done(request, game, _("%(name)s is no longer a playtester.") % {"name": user})


@editors_only
@require_POST
def add_invitation(request: HttpRequest, game: Game) -> HttpResponse:
    user = cast(User, request.user)
    with transaction.atomic():
        if not made_already(request, game.invitations.filter(created_by=user)):
            game.invitations.create(created_by=user)
    return _done(request, game, _("The link is ready. Copy it and send it to your playtesters."))


@editors_only
@require_POST
def revoke_invitation(request: HttpRequest, game: Game, invitation_id: int) -> HttpResponse:
    game.invitations.filter(pk=invitation_id).delete()
    return _done(request, game, _("The link no longer works. Those who joined by it stay."))


def _page(request: HttpRequest, game: Game, **refused: PersonForm) -> HttpResponse:
    invitations = [
        (each, request.build_absolute_uri(reverse("workshop:invitation", args=[each.key])))
        for each in game.invitations.select_related("created_by")
    ]
    context = {
        "game": game,
        "editors": game.editors.order_by("caseless_name"),
        "playtesters": game.playtesters.order_by("caseless_name"),
        "invitations": invitations,
        "newest": max((each.pk for each, _address in invitations), default=0),
        "editor_form": PersonForm(auto_id="editor_%s"),
        "playtester_form": PersonForm(auto_id="playtester_%s"),
    }
    return render(request, "workshop/people/page.html", context | refused)


def _done(request: HttpRequest, game: Game, message: str) -> HttpResponse:
    messages.success(request, message)
    return redirect("workshop:people", game.slug)
