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

    def sources(
        self, card: Card, lost: Sequence[Printing], *, to_known: bool = False
    ) -> dict[Printing, CardRow]:
        """Give those of a card's lost printings whose rows have gone to another card.

        With `to_known`, that must be a card of the same name which the game has already.
        """
        if not lost:
            return {}
        ids = [("id", each.key) for each in lost if each.key and self._by_id]
        near = (row for key in (*ids, ("name", fold(card.name))) for row in self._new.get(key, ()))
        rows = [row for row in dict.fromkeys(near) if row not in self._explained]
        if to_known:
            rows = [r for r in rows if self._gained[r] and fold(r.name) == fold(card.name)]
        pairs = self._paired(rows, lost)
        self._explained.update(rows[place] for place in pairs)
        return {printing: rows[place] for place, printing in pairs.items()}

    @cached_property
    def _new(self) -> dict[tuple[str, str], list[CardRow]]:
        """Those rows, by their names and by their ids."""
        found = defaultdict(list)
        for row in self._gained:
            found["name", fold(row.name)].append(row)
            found["id", row.key].append(row)
        return found

    @cached_property
    def _gained(self) -> dict[CardRow, Card | None]:
        """The rows that give a card a printing or a copy, each with that card if it is known."""
        return {row: each.card for each in self._matches if each.rows for row in self._added(each)}

    def _added(self, match: Match) -> Iterator[CardRow]:
        groups = group_repeats(match.rows)
        known = [each for each in match.card.printings if each.copies] if match.card else []
        pairs = self._paired([first for first, *_ in groups], known)
        for place, rows in enumerate(groups):
            added = rows[pairs[place].copies :] if place in pairs else rows[:1]
            yield from (row for row in added if row.printing.get("copies") != 0)

    def _paired(self, rows: Sequence[CardRow], known: Sequence[Printing]) -> dict[int, Printing]:
        wanted = [row.printing for row in rows]
        return pair_printings(wanted, known, add_only=False, by_id=self._by_id)
