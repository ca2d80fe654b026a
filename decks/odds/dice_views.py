"""The odds of dice: of any roll, and of a board's attack on each defence."""

from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

import rules
from cardbase.catalogue.wording.labels import translated
from cardbase.core.problems import describe_problem
from decks.odds.dealt import DealtDeck, find_deck
from decks.odds.wording import fraction_text, percentage
from rules.model.table import Attack
from rules.play.dice import Dice, attack_dice, parse_dice

_MOST_BARS = 60


class DiceForm(forms.Form):
    dice = forms.CharField(label=_("Dice"), widget=forms.TextInput({"placeholder": "1d8+1d12+4"}))
    over = forms.IntegerField(label=_("Has to beat"))

    def clean_dice(self) -> Dice:
        try:
            return parse_dice(self.cleaned_data["dice"])
        except rules.InputError as error:
            raise forms.ValidationError(describe_problem(error.problems[0])) from None


@require_safe
@never_cache
def show(request: HttpRequest, **address: str) -> HttpResponse:
    subject = find_deck(request, **address)
    form = DiceForm(request.GET if "dice" in request.GET else None)
    context = {"game": subject.game, "subject": subject, "form": form}
    if form.is_valid():
        chance = rules.dice_odds(**form.cleaned_data)
        context |= {"percentage": percentage(chance), "fraction": fraction_text(chance)}
    if attack := subject.snapshot.game.attack:
        context |= _attack(subject, attack, request)
    return render(request, "decks/odds/dice.html", context)


def _attack(subject: DealtDeck, attack: Attack, request: HttpRequest) -> dict[str, Any]:
    """`chosen` says that `card` lists those that count, and not the game."""
    pool, entries = subject.snapshot.pool, subject.contents.entries
    useful = [e for e in entries if any(e.card.number(f) for f in (attack.add, attack.die) if f)]
    counted = pool.matching(attack.cards, (entry.card for entry in useful))
    if "chosen" in request.GET:
        counted = {e.card for e in useful if str(e.card.id) in request.GET.getlist("card")}
    dice = attack_dice(attack, (entry for entry in useful if entry.card in counted))
    chances = list(dice.chances_over().items())
    shown = chances[:: len(chances) // _MOST_BARS + 1]
    bars = [{"label": n, "count": percentage(p), "percent": round(p * 100)} for n, p in shown]
    beaten = ((each, rules.dice_odds(dice, each.value)) for each in attack.defences)
    return {
        "attack": dice,
        "choices": [(e, pool.names.label(e.card), e.card in counted) for e in useful],
        "defences": [
            (translated(each.names) or each.label, each.value, percentage(p), fraction_text(p))
            for each, p in beaten
        ],
        "chart": {"id": "turns", "title": _("Against each defence"), "bars": bars, "average": None},
    }
