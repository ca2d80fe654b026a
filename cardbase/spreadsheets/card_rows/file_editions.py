"""The edition of a tab's or a file's cards, in a game where no column gives it."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import chain

from rapidfuzz import fuzz

from cardbase.spreadsheets.reading.tables import Table, table_title
from rules import Card, CardPool
from rules.folding import fold, tidy

NEARLY_ALL = 0.8  # Of an edition's cards.
_LONGEST_EDITION = 200


def edition_name(table: Table) -> str:
    return tidy(table.edition or table_title(table))[:_LONGEST_EDITION]


class FileEditions:
    def __init__(self, pool: CardPool, tables: Iterable[Table]) -> None:
        self._pool = pool
        self._taken = {fold(edition_name(table)) for table in tables}

    def of(self, table: Table, names: Sequence[str]) -> str:
        """A table that mostly holds the cards of one edition is that edition under a new name.

        One that has taken in several editions says nothing of them, so its cards keep theirs.
        """
        name, pool = edition_name(table), self._pool
        if table.edition or not pool.cards or pool.game.terms["edition"].find(name):
            return name
        named = [pool.names.find(each) for each in set(names)]
        held = Counter(self._free_editions(chain.from_iterable(named)))
        whole = [self._sizes[e] for e, n in held.items() if n >= NEARLY_ALL * self._sizes[e]]
        if whole[1:] and NEARLY_ALL * sum(whole) <= len(names) and 2 * sum(whole) > len(named):
            return ""
        counts = Counter(e for cards in named for e in dict.fromkeys(self._free_editions(cards)))

        def fit(known: str) -> tuple[float, float]:
            """Several editions may have all of its cards. It is the one with the fewest others."""
            shared = counts[known]
            return shared / (len(named) + self._sizes[known] - shared), fuzz.ratio(known, name)

        likely = (known for known, count in counts.items() if 2 * count > len(named))
        return max(likely, key=fit, default=name)

    @cached_property
    def _sizes(self) -> Counter[str]:
        return Counter(self._free_editions(card for card in self._pool.cards if not card.retired))

    def _free_editions(self, cards: Iterable[Card]) -> list[str]:
        """Give these cards' editions, other than those that a table is named after."""
        return [e for card in cards for e in card.terms("edition") if fold(e) not in self._taken]
