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
from decks.labels.words import words_in
from decks.odds.conditions import Condition, read_conditions
from decks.odds.dealt import DealtDeck, find_dealt
from decks.odds.wording import declared_odds, fraction_text, percentage
from rules.play.dealing import MOST_MULLIGANS, MOST_TURNS, draw_pile
from rules.play.odds import MOST_CONDITIONS

TURNS_CHARTED = 10
_MOST_PICKS = 300
_USUAL = {"q": "", "at_least": 1, "turn": 0, "mulligans": 0}


class OddsForm(forms.Form):
    turn = forms.IntegerField(label=gettext_lazy("By turn"), min_value=0, max_value=MOST_TURNS)
    mulligans = forms.IntegerField(
        label=gettext_lazy("Mulligans"), min_value=0, max_value=MOST_MULLIGANS
    )


@require_safe
@never_cache
def show(request: HttpRequest, **address: str) -> HttpResponse:
    subject = find_dealt(request, **address)
    questions = _questions(subject)
    usual = questions[0] if questions and not request.GET.keys() & {"q", "pick"} else _USUAL
    form = OddsForm({name: request.GET.get(name) or usual[name] for name in OddsForm.base_fields})
    conditions, pool = read_conditions(request.GET, usual), subject.snapshot.pool
    drawn = dict.fromkeys(copy.card for copy in draw_pile(pool, subject.contents)[0])
    context = subject.context() | {
        "form": form,
        "questions": questions,
        "conditions": conditions,
        "may_add": len(conditions) < MOST_CONDITIONS,
        "picks": [
            *((f"label:{word}", word, True) for word in words_in(subject.labels)),
            *((str(card.id), pool.names.label(card), False) for card in drawn),
        ][:_MOST_PICKS],
    }
    filled = [each for each in conditions if not each.is_blank]
    if filled and form.is_valid() and all(each.form.is_valid() for each in filled):
        context |= _answer(subject, filled, **form.cleaned_data)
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


def _answer(
    subject: DealtDeck, conditions: list[Condition], turn: int, mulligans: int
) -> dict[str, Any]:
    last, pool, deck = max(turn, TURNS_CHARTED), subject.snapshot.pool, subject.contents
    wanted: list[rules.Wanted] = []
    try:
        wanted.extend(each.wanted(subject) for each in conditions)
        (cards, at_least), *also = wanted
        odds = rules.draw_odds(
            pool, deck, cards, at_least=at_least, turn=last, mulligans=mulligans, also=also
        )
    except rules.InputError as error:
        text = conditions[min(len(wanted), len(conditions) - 1)].form.cleaned_data["q"]
        return {"mistakes": [point_at(text, problem) for problem in error.problems]}
    bars = [_bar(step, odds.by_turn[step]) for step in range(last - TURNS_CHARTED, last + 1)]
    return {
        "odds": odds,
        "counted": [
            (
                each.at_least,
                sum(found.values()),
                [f"{n} × {pool.names.label(c)}" for c, n in found.items()],
            )
            for each, found in zip(wanted, odds.counted, strict=True)
        ],
        "percentage": percentage(odds.by_turn[turn]),
        "fraction": fraction_text(odds.by_turn[turn]),
        "chart": {"id": "turns", "title": _("Turn by turn"), "bars": bars, "average": None},
    }


def _bar(turn: int, chance: Fraction) -> dict[str, object]:
    label = _("Turn %(number)s") % {"number": turn} if turn else _("Opening hand")
    return {"label": label, "count": percentage(chance), "percent": round(chance * 100)}
