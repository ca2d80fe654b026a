"""Odds and sample hands, in words and as JSON."""

import secrets
from collections.abc import Iterable, Iterator
from datetime import date
from decimal import Decimal
from fractions import Fraction
from typing import Any

from django.utils.formats import number_format
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

import rules
from cardbase.catalogue.wording.labels import translated
from rules.play.dealing import draw_pile, setup_of

SEED_LENGTH = 100


def new_seed() -> str:
    return secrets.token_hex(4)


def fraction_text(chance: Fraction) -> str:
    # Through Decimal, because `str` refuses an integer of thousands of digits.
    return f"{Decimal(chance.numerator)}/{Decimal(chance.denominator)}"


def percentage(chance: Fraction) -> str:
    """Only what is certain reads as 100%, and only what is impossible as 0%."""
    exact = chance * 100
    if chance.denominator == 1:
        return f"{exact}%"
    shown = min(max(exact, Fraction(1, 10)), Fraction(999, 10))
    sign = "<" if exact < shown else ">" if exact > shown else ""
    return f"{sign}{number_format(round(float(shown), 1), 1)}%"


def chance_json(chance: Fraction) -> dict[str, Any]:
    return {"probability": float(chance), "fraction": fraction_text(chance)}


def odds_json(odds: rules.Odds) -> dict[str, Any]:
    return chance_json(odds.probability) | {
        "matches": odds.matches,
        "size": odds.size,
        "mulligans": odds.mulligans,
        "by_turn": list(map(chance_json, odds.by_turn)),
    }


def declared_odds(
    pool: rules.CardPool, deck: rules.Deck, on: date | None = None
) -> Iterator[tuple[dict[str, Any], Fraction]]:
    """Each question that the game declares, in the parameters that ask it, with its answer."""
    for each in pool.game.questions:
        numbers = {"at_least": each.at_least, "turn": each.turn, "mulligans": each.mulligans}
        odds = rules.draw_odds(pool, deck, each.cards, on=on, **numbers)
        label = translated(each.names) or each.label
        yield {"id": each.id, "label": label, "q": str(each.cards), **numbers}, odds.probability


def hand_json(pool: rules.CardPool, dealt: rules.Deal, seed: str) -> dict[str, Any]:
    def named(copies: Iterable[rules.Entry]) -> list[dict[str, Any]]:
        cards = (copy.card for copy in copies)
        return [{"id": c.id, "name": c.name, "label": pool.names.label(c)} for c in cards]

    return {
        "seed": seed,
        "mulligans": dealt.mulligans,
        "set_aside": named([dealt.set_aside])[0] if dealt.set_aside else None,
        "hand": named(dealt.hand),
        "draws": list(map(named, dealt.draws)),
        "discarded": named(dealt.discarded),
        "left": dealt.left,
    }


def left_out(deck: rules.Deck) -> list[rules.Problem]:
    """A notice for each line that names no card, and so cannot be drawn."""
    return [rules.Problem("not_dealt", {"text": u.text}, line=u.line) for u in deck.unknown]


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
