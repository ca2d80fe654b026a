"""Odds and sample hands in words, and a chance as JSON."""

import secrets
from collections.abc import Iterator
from datetime import date
from decimal import Decimal
from fractions import Fraction
from typing import Any, Self

from django.utils.formats import number_format
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from pydantic import Field

import rules
from cardbase.catalogue.wording.labels import translated
from cardbase.core.api.answers import Answer, Json
from rules.play.dealing import draw_pile, setup_of

SEED_LENGTH = 100


def new_seed() -> str:
    return secrets.token_hex(4)


def fraction_text(chance: Fraction) -> str:
    # Through Decimal, because `str` refuses an integer of thousands of digits.
    return f"{Decimal(chance.numerator)}/{Decimal(chance.denominator)}"


def percentage(chance: Fraction) -> str:
    """Write a chance, as 100% only if it is certain and as 0% only if it is impossible."""
    exact = chance * 100
    if chance.denominator == 1:
        return f"{exact}%"
    shown = min(max(exact, Fraction(1, 10)), Fraction(999, 10))
    sign = "<" if exact < shown else ">" if exact > shown else ""
    return f"{sign}{number_format(round(float(shown), 1), 1)}%"


class ChanceJson(Answer):
    probability: float
    fraction: str = Field(description="Exact, and always as `n/d`.")

    @classmethod
    def of(cls, chance: Fraction, source: object = None, **more: Any) -> Self:
        return cls.read(source, probability=float(chance), fraction=fraction_text(chance), **more)


def chance_json(chance: Fraction) -> Json:
    return ChanceJson.of(chance).as_json()


def declared_odds(
    pool: rules.CardPool, deck: rules.Deck, on: date | None = None
) -> Iterator[tuple[dict[str, Any], Fraction]]:
    """Each question that the game declares, in the parameters that ask it, with its answer."""
    for each in pool.game.questions:
        numbers: dict[str, Any] = {
            "at_least": each.at_least,
            "turn": each.turn,
            "mulligans": each.mulligans,
        }
        odds = rules.draw_odds(pool, deck, each.cards, on=on, **numbers)
        label = translated(each.names) or each.label
        yield {"id": each.id, "label": label, "q": str(each.cards), **numbers}, odds.probability


def left_out(deck: rules.Deck) -> list[rules.Problem]:
    """A notice for each line that names no card, and so cannot be drawn."""
    lines = deck.unknown_in_zones
    return [rules.Problem("not_dealt", {"text": line.text}, line=line.line) for line in lines]


def describe_setup(pool: rules.CardPool, deck: rules.Deck) -> str:
    setup = setup_of(pool)
    hand = ngettext(
        "The opening hand is %(count)s card.", "The opening hand is %(count)s cards.", setup.hand
    )
    draw = ngettext(
        "Each turn draws %(count)s card.", "Each turn draws %(count)s cards.", setup.draw
    )
    mulligans = {
        "none": _("This game has no mulligan."),
        "same": _("A mulligan shuffles the hand back and draws as many cards."),
        "one-fewer": _("A mulligan shuffles the hand back and draws one card fewer."),
        "discard": _("A mulligan discards the hand and draws another, without shuffling."),
    }
    sentences = [hand % {"count": setup.hand}, draw % {"count": setup.draw}]
    sentences.append(mulligans[setup.mulligan])
    if aside := draw_pile(pool, deck)[1]:
        pattern = _("One copy of %(name)s starts in play, and is never drawn.")
        sentences.append(pattern % {"name": pool.names.label(aside.card)})
    return " ".join(sentences)
