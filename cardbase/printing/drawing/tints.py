"""Chooses the colours of a card's frame, from its terms."""

import colorsys
import re
import tomllib
from functools import cache
from math import dist
from pathlib import Path
from typing import Any
from weakref import WeakKeyDictionary

from cardbase.printing.drawing.colors import NEUTRAL, Color, derived, from_hex
from rules import Card, Game, Term, fold
from rules.model.terms import HEX

_APART = 0.3  # Closer than this, two frames pass for one.
_MOST_KEPT_APART = 64
_SPARE: list[Color] = [
    colorsys.hls_to_rgb(step / 18, lightness, 0.5)
    for lightness in (0.4, 0.58, 0.27, 0.72)
    for step in range(18)
]
_by_game: WeakKeyDictionary[Game, dict[str, Color]] = WeakKeyDictionary()


def card_tints(card: Card, game: Game) -> tuple[Color, ...]:
    """The card's colours, else the hex of its tribes or type, else a tint from a term's name."""
    if colors := card.terms("color"):
        known = color_tints(game)
        return tuple(known.get(name) or _named(name) or derived(name) for name in colors[:5])
    for field, most in (("tribe", 2), ("type", 1)):
        terms = filter(None, map(game.terms[field].find, card.terms(field)))
        if found := [from_hex(term.hex) for term in terms if HEX.fullmatch(term.hex)]:
            return tuple(found[:most])
    # Where a game has colours, a made-up tint would pass for one of them.
    if len(game.terms["color"]):
        return (NEUTRAL,)
    kind = next(iter(card.terms("type") + card.terms("tribe")), "")
    # A card of the type Red, or one that is only called Red, must not be green.
    return (_tints_by_word().get(fold(kind or card.name)) or derived(kind or game.name),)


def color_tints(game: Game) -> dict[str, Color]:
    """Give each of a game's colours its hex, else what its name says, else a tint of its own."""
    if game not in _by_game:
        _by_game[game] = _kept_apart(list(game.terms["color"]))
    return _by_game[game]


def _kept_apart(terms: list[Term]) -> dict[str, Color]:
    codes = ((term.name, term.hex or term.name) for term in terms)
    tints = {name: from_hex(code) for name, code in codes if HEX.fullmatch(code)}
    # In the game's order, so that a colour that comes later leaves printed frames as they are.
    rest = [term.name for term in terms if term.name not in tints]
    spelt = {term.name: next(filter(None, map(_named, term.spellings)), None) for term in terms}
    spelt |= _by_initials(rest)
    for name in sorted(rest, key=lambda name: spelt[name] is None):
        tint, taken = spelt[name] or derived(name), list(tints.values())
        is_alike = tint in taken if spelt[name] else _room(tint, [*taken, NEUTRAL]) < _APART
        if is_alike and len(taken) < _MOST_KEPT_APART:
            tint = _nearest_free(tint, taken)
        tints[name] = tint
    return tints


def _nearest_free(wanted: Color, taken: list[Color]) -> Color:
    return max(_SPARE, key=lambda each: (min(_room(each, taken), _APART), -dist(each, wanted)))


def _room(tint: Color, taken: list[Color]) -> float:
    return min((dist(tint, other) for other in taken[:_MOST_KEPT_APART]), default=1)


def _named(name: str) -> Color | None:
    """The tint that a name asks for, as "Red", "Rojo", "Dark Red" and "#c00" all do."""
    if HEX.fullmatch(name):
        return from_hex(name)
    by_word = _tints_by_word()
    found = [by_word[word] for word in re.findall(r"\w+", fold(name)) if word in by_word]
    return max(found, key=lambda tint: max(tint) - min(tint), default=None)


def _by_initials(names: list[str]) -> dict[str, Color | None]:
    letters = {name.upper() for name in names}
    row = next((row for row in _color_words()["initials"] if letters <= row.keys()), None)
    return {name: _named(row[name.upper()]) for name in names} if row else {}


@cache
def _tints_by_word() -> dict[str, Color]:
    table = _color_words()["words"]
    return {fold(word): from_hex(code) for code, words in table.items() for word in words.split()}


@cache
def _color_words() -> dict[str, Any]:
    return tomllib.loads(Path(__file__).with_name("color_words.toml").read_text("utf-8"))
