"""A sample hand. The address holds the seed, so anyone who opens it sees the same cards."""

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

import rules
from decks.odds.dealt import find_dealt
from decks.odds.wording import SEED_LENGTH, new_seed
from rules.play.dealing import MOST_MULLIGANS, MOST_TURNS, setup_of


class HandForm(forms.Form):
    seed = forms.CharField(label=gettext_lazy("Seed"), max_length=SEED_LENGTH, strip=False)
    mulligans = forms.IntegerField(
        label=gettext_lazy("Mulligans"), required=False, min_value=0, max_value=MOST_MULLIGANS
    )
    turn = forms.IntegerField(
        label=gettext_lazy("Turn"), required=False, min_value=0, max_value=MOST_TURNS
    )


@require_safe
@never_cache
def show(request: HttpRequest, **address: str) -> HttpResponse:
    subject = find_dealt(request, **address)
    if not request.GET.get("seed"):
        return redirect(f"{subject.hand_url}?seed={new_seed()}")
    form, pool = HandForm(request.GET), subject.snapshot.pool
    context = subject.context() | {"form": form}
    if form.is_valid():
        asked, setup = form.cleaned_data, setup_of(pool)
        turn, mulligans = asked["turn"] or 0, asked["mulligans"] or 0
        dealt = rules.deal(pool, subject.contents, asked["seed"], mulligans=mulligans, turns=turn)
        replaceable = len(dealt.hand) > 1 if setup.mulligan == "one-fewer" else bool(dealt.hand)
        if setup.mulligan == "discard" and not dealt.left:
            replaceable = False
        context |= {
            "dealt": dealt,
            "turn": turn,
            "can_mulligan": replaceable and not turn and mulligans < MOST_MULLIGANS,
            "can_draw": dealt.left and setup.draw and turn < MOST_TURNS,
        }
    return render(request, "decks/odds/hand.html", context)
