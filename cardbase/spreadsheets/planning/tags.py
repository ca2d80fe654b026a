"""Terms that a sheet gives in passing: among its tags, or as a sentence of a card's text."""

import re
from collections.abc import Sequence
from functools import cache

from cardbase.spreadsheets.card_rows.rows import CardRow, Values
from rules import Card, Game, Kind
from rules.folding import fold

_SORTED_INTO = ("type", "color", "rarity", "tribe")
_SENTENCE_END = re.compile(r"[.!?()\n。]")


def sort_tags(game: Game, rows: Sequence[CardRow], *, move: bool) -> dict[str, str]:
    """By tag, the built-in field that knows it. With `move`, the rows get it there instead."""
    own = [field.name for field in game.own_fields if field.kind is Kind.TERMS]
    sortable: dict[str, str] = {}

    @cache
    def home(tag: str) -> tuple[str, str] | None:
        for name in _SORTED_INTO:
            if term := game.terms[name].find(tag):
                sortable[tag] = name
                return name, term.name
        return None

    def part(row: CardRow, name: str) -> Values:
        return row.printing if game.fields[name].on_printing else row.card

    for row in rows:
        for field in own:
            tags = _terms(row.card.get(field))
            if (homes := list(filter(None, map(home, tags)))) and move:
                row.card[field] = tuple(tag for tag in tags if not home(tag)) or None
                for name, term in homes:
                    values = part(row, name)
                    values[name] = tuple(dict.fromkeys((*_terms(values.get(name)), term)))
    # The tags then stand for that field's column, so that taking a tag away erases the term.
    for name in dict.fromkeys(sortable.values()) if move else ():
        for row in rows:
            part(row, name).setdefault(name, None)
    return sortable


class Phrases:
    def __init__(self, game: Game) -> None:
        self._phrases = [
            (term.name, _sentences(phrase))
            for keyword, phrases in game.phrases.items()
            if (term := game.terms["keyword"].find(keyword))
            for phrase in phrases
        ]

    def add_keywords(self, values: Values, card: Card | None) -> None:
        if not self._phrases or not (text := values.get("text")):
            return
        sentences = _sentences(str(text))
        if found := [keyword for keyword, phrase in self._phrases if phrase in sentences]:
            had = values.get("keyword", card.get("keyword") if card else None)
            values["keyword"] = tuple(dict.fromkeys((*_terms(had), *found)))


def _sentences(text: str) -> str:
    """Between stops, so that only whole sentences are found in it."""
    return f".{'.'.join(filter(None, map(fold, _SENTENCE_END.split(text))))}."


def _terms(value: object) -> tuple[str, ...]:
    return value if isinstance(value, tuple) else ()
