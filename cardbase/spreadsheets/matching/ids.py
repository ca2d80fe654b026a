"""The known cards, by the ids that a sheet gave their printings."""

from collections import defaultdict

from cardbase.spreadsheets.card_rows.rows import CardRow
from rules import Card, CardPool


class KnownIds:
    def __init__(self, pool: CardPool) -> None:
        self._cards: defaultdict[str, dict[str, Card]] = defaultdict(dict)
        for card in sorted(pool.cards, key=lambda card: card.retired):
            for printing in card.printings:
                if printing.key:
                    self._cards[printing.key].setdefault(printing.edition, card)

    def __bool__(self) -> bool:
        return bool(self._cards)

    def card_of(self, row: CardRow) -> Card | None:
        """Without an edition column, an id counts in any edition, if that leaves no doubt."""
        by_edition = self._cards.get(row.key, {})
        if row.edition is not None or "" in by_edition:
            return by_edition.get(row.edition or "")
        cards = set(by_edition.values())
        return cards.pop() if len(cards) == 1 else None
