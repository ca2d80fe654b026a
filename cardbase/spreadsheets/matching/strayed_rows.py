"""Rows that were a printing of one card, and are now another card's, as when one copy is edited."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property

from cardbase.spreadsheets.card_rows.rows import CardRow
from cardbase.spreadsheets.matching.by_identity import Match
from cardbase.spreadsheets.matching.printings import group_repeats, pair_printings
from rules import Card, Printing
from rules.folding import fold


class StrayedRows:
    def __init__(self, matches: Sequence[Match], *, by_id: bool) -> None:
        self._matches, self._by_id = matches, by_id
        self._explained: set[CardRow] = set()

    def sources(self, card: Card, lost: Sequence[Printing]) -> dict[Printing, CardRow]:
        """Give those of a card's lost printings whose rows have gone to another card."""
        if not lost:
            return {}
        ids = [("id", each.key) for each in lost if each.key and self._by_id]
        near = (row for key in (*ids, ("name", fold(card.name))) for row in self._new.get(key, ()))
        rows = [row for row in dict.fromkeys(near) if row not in self._explained]
        pairs = self._paired(rows, lost)
        self._explained.update(rows[place] for place in pairs)
        return {printing: rows[place] for place, printing in pairs.items()}

    @cached_property
    def _new(self) -> dict[tuple[str, str], list[CardRow]]:
        """The first row of each new printing, by its name and by its id."""
        found = defaultdict(list)
        for row in self._rows_of_new_printings():
            found["name", fold(row.name)].append(row)
            found["id", row.key].append(row)
        return found

    def _rows_of_new_printings(self) -> Iterator[CardRow]:
        for match in self._matches:
            rows = [first for first, *_ in group_repeats(match.rows)] if match.rows else []
            known = [each for each in match.card.printings if each.copies] if match.card else []
            pairs = self._paired(rows, known)
            new = (row for place, row in enumerate(rows) if place not in pairs)
            yield from (row for row in new if row.printing.get("copies") != 0)

    def _paired(self, rows: Sequence[CardRow], known: Sequence[Printing]) -> dict[int, Printing]:
        wanted = [row.printing for row in rows]
        return pair_printings(wanted, known, add_only=False, by_id=self._by_id)
