"""The odds of a deck. The address holds the whole question."""

from fractions import Fraction
from typing import Any
from urllib.parse import urlencode

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

import rules
from cardbase.core.problems import point_at
from decks.odds.dealt import DealtDeck, find_dealt
from decks.odds.wording import declared_odds, fraction_text, percentage
from rules.play.dealing import MOST_MULLIGANS, MOST_TURNS
from rules.play.odds import MOST_WANTED

TURNS_CHARTED = 10
_USUAL = {"q": "", "at_least": 1, "turn": 0, "mulligans": 0}


class OddsForm(forms.Form):
    q = forms.CharField(required=False, strip=False)
    at_least = forms.IntegerField(
        label=gettext_lazy("At least"), min_value=0, max_value=MOST_WANTED
    )
    turn = forms.IntegerField(label=gettext_lazy("By turn"), min_value=0, max_value=MOST_TURNS)
    mulligans = forms.IntegerField(
        label=gettext_lazy("Mulligans"), min_value=0, max_value=MOST_MULLIGANS
    )


@require_safe
@never_cache
def show(request: HttpRequest, **address: str) -> HttpResponse:
    subject = find_dealt(request, **address)
    questions = _questions(subject)
    usual = questions[0] if questions and "q" not in request.GET else _USUAL
    form = OddsForm({name: request.GET.get(name) or usual[name] for name in _USUAL})
    context = subject.context() | {"form": form, "questions": questions}
    if form.is_valid() and form.cleaned_data["q"].strip():
        try:
            context |= _answer(subject, **form.cleaned_data)
        except rules.InputError as error:
            context["mistakes"] = [point_at(form.cleaned_data["q"], p) for p in error.problems]
    return render(request, "decks/odds/page.html", context)


@require_safe
@never_cache
def declared(request: HttpRequest, **address: str) -> HttpResponse:
    """Part of the deck's page and of the builder, loaded apart so that no edit waits for it."""
    questions = _questions(find_dealt(request, **address))
    return render(request, "decks/odds/declared.html", {"questions": questions})


def _questions(subject: DealtDeck) -> list[dict[str, Any]]:
    def link(question: dict[str, Any]) -> str:
        return f"{subject.odds_url}?{urlencode({name: question[name] for name in _USUAL})}"

    return [
        question | {"percentage": percentage(chance), "url": link(question)}
        for question, chance in declared_odds(subject.snapshot.pool, subject.contents, subject.on)
    ]


def _answer(subject: DealtDeck, q: str, turn: int, **numbers: int) -> dict[str, Any]:
    last = max(turn, TURNS_CHARTED)
    pool, deck = subject.snapshot.pool, subject.contents
    odds = rules.draw_odds(pool, deck, q, turn=last, on=subject.on, **numbers)
    bars = [_bar(step, odds.by_turn[step]) for step in range(last - TURNS_CHARTED, last + 1)]
    return {
        "odds": odds,
        "percentage": percentage(odds.by_turn[turn]),
        "fraction": fraction_text(odds.by_turn[turn]),
        "chart": {"id": "turns", "title": _("Turn by turn"), "bars": bars, "average": None},
    }


def _bar(turn: int, chance: Fraction) -> dict[str, object]:
    label = _("Turn %(number)s") % {"number": turn} if turn else _("Opening hand")
    return {"label": label, "count": percentage(chance), "percent": round(chance * 100)}
