"""The cards that a sheet's rows make up, in a game where rows that differ are different cards."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass

from cardbase.spreadsheets.card_rows.rows import CardRow, Values
from cardbase.spreadsheets.matching.likeness import comparable, content
from rules import Card, Problem

MOST_COMPARED = 50  # Of the cards that share a name.


@dataclass(slots=True, eq=False)
class SheetCard:
    """Rows that share a name, and agree in all that belongs to the card."""

    rows: list[CardRow]
    values: Values
    card: Card | None = None
    name: str = ""  # What an id or an option renames the card to.


def sheet_cards(
    rows: Sequence[CardRow],
    identity: Sequence[str],
    spelling: Callable[[str], str],
    notices: list[Problem],
) -> list[SheetCard]:
    """`identity` holds the fields that tell namesakes apart, and `spelling` says what a name is."""
    cards: list[SheetCard] = []
    by_name: defaultdict[str, list[SheetCard]] = defaultdict(list)
    by_content: dict[Hashable, SheetCard] = {}
    for row in rows:
        name = spelling(row.name)
        told = {n: row.printing[n] for n in identity if n in row.printing}
        card = new = SheetCard([], row.card | told if told else row.card)
        # Most names occur once, and need no comparing.
        if namesakes := by_name[name]:
            by_content.setdefault((name, content(namesakes[0].values)), namesakes[0])
            card = by_content.get(key := (name, content(new.values))) or next(
                (each for each in namesakes[:MOST_COMPARED] if _completes(new, each)), new
            )
            by_content[key] = card
        if card is new:
            cards.append(new)
            namesakes.append(new)
        elif row.name != (first := card.rows[0]).name:
            values = {"name": row.name, "other": first.name, "row": first.line}
            notices.append(row.problem("two_spellings", **values))
        if card is not new and card.values.keys() != new.values.keys():
            card.values = new.values | card.values
        card.rows.append(row)
    return cards


def _completes(one: SheetCard, other: SheetCard) -> bool:
    """Whether they come from tables with different columns, and agree in those that both have."""
    shared = one.values.keys() & other.values.keys()
    return one.values.keys() != other.values.keys() and all(
        comparable(one.values[name]) == comparable(other.values[name]) for name in shared
    )
