"""Reports the cells under `reverse` and `tokens` that name no card."""

from collections.abc import Sequence
from itertools import islice

from cardbase.spreadsheets.card_rows.rows import CardRow
from rules import Card, CardPool, Printing, Problem
from rules.folding import fold
from rules.links import Links, link_fields
from rules.names import Names

_MOST_NOTICES = 50


def unknown_links(pool: CardPool, rows: Sequence[CardRow]) -> list[Problem]:
    """Report the cells that name a card which is neither in the game nor in the sheets."""
    columns = link_fields(pool.game)
    if not any(row.card.get(column) for column in columns for row in rows):
        return []
    cards = {_as_card(row): row for row in rows}
    names = {fold(row.name) for row in rows}
    others = [card for card in pool.cards if fold(card.name) not in names]
    # The game alone knows its cards' aliases and labels, and the sheets alone the new cards.
    known, coming = pool.links, Links(Names(pool.game, [*others, *cards]))
    found = (
        row.problem("link_unknown", name=text).at(column=column)
        for card, row in cards.items()
        for column in columns
        if row.card.get(column)
        for text in coming.unknown(card, column)
        if text in known.unknown(card, column)
    )
    return list(islice(found, _MOST_NOTICES))


def _as_card(row: CardRow) -> Card:
    values = {name: value for name, value in row.card.items() if value is not None}
    return Card(0, row.name, values, printings=(Printing(0, key=row.key),))
