"""How much of a game a later sheet holds: a new version of its cards, or a further set."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Hashable, Mapping, Sequence, Set
from functools import cached_property
from itertools import groupby, product
from operator import attrgetter

from cardbase.spreadsheets.card_rows.file_editions import NEARLY_ALL
from cardbase.spreadsheets.card_rows.rows import CardRow
from cardbase.spreadsheets.matching.ids import KnownIds
from cardbase.spreadsheets.matching.likeness import comparable
from rules import Card, CardPool, Printing
from rules.folding import fold, unpadded
from rules.model.fields import Value

_FEWEST_REVISED = 2

_Entry = tuple[str, str | None, str]  # A folded name, an edition and an id.


class Coverage:
    def __init__(
        self,
        pool: CardPool,
        rows: Sequence[CardRow],
        names: Collection[str],
        renamed: Mapping[Card, str],
        ids: KnownIds,
        former_editions: Set[str],
    ) -> None:
        """`names` holds the rows' names, folded, and `former_editions` those of `CardTable`."""
        self._former_editions, self._renamed = former_editions, renamed
        self._pool, self._rows, self._names, self._ids = pool, rows, names, ids

    @cached_property
    def is_revision(self) -> bool:
        """Whether it names most cards of its editions."""
        names = {self._name(card) for card in self._cards_of_its_editions}
        return _is_most(len(names.intersection(self._names)), len(names))

    @cached_property
    def is_further_set(self) -> bool:
        """Whether its cards are mostly new, and it lacks most of the known ones."""
        rows, identity = self._rows, self._pool.game.identity[1:]
        fields = [n for n in identity if all(n in row.card or n in row.printing for row in rows)]

        def key(name: str, get: Callable[[str], Value | None]) -> Hashable:
            return fold(name), *(comparable(get(field)) for field in fields)

        in_sheet = {key(row.name, (row.card | row.printing).get): row for row in rows}
        own = {key(self._name(card), card.get) for card in self._cards_of_its_editions}
        held = len(own & in_sheet.keys())
        if _is_most(held, len(own)) or 0 < held == len(own):
            return False
        known = {key(self._name(card), card.get) for card in self._pool.cards}
        met = sum(each in known or bool(self._ids.card_of(row)) for each, row in in_sheet.items())
        return 2 * met < len(in_sheet)

    @cached_property
    def of_other_sheets(self) -> set[Printing]:
        """The printings that stand among cards which this sheet lacks."""
        # A retired card is in no sheet, and so is no sign of another one.
        listed = (c for c in self._pool.cards if not c.retired or self._name(c) in self._names)
        cards = {each: card for card in listed for each in card.printings}
        ordered = sorted(cards, key=attrgetter("sheet_order"))
        runs = [(card, [*run]) for card, run in groupby(ordered, cards.__getitem__)]
        named = [self._name(card) in self._names for card, _ in runs]
        return {
            printing
            for at, (_, run) in enumerate(runs)
            if (beside := named[max(at - 1, 0) : at] + named[at + 1 : at + 2]) and not any(beside)
            for printing in run
        }

    @cached_property
    def _named_editions(self) -> set[str]:
        """Those of which it names nearly all cards, under whichever edition."""
        return self._editions_within(self._names)

    def names(self, card: Card) -> bool:
        return self._name(card) in self._names

    def _name(self, card: Card) -> str:
        """What the sheet would call it, folded."""
        return fold(self._renamed.get(card, card.name))

    def has_moved(self, card: Card, rows: Sequence[CardRow]) -> bool:
        """Whether these rows may be a printing of the card, under a changed edition or id."""
        own = set(map(_entry, rows))
        return any(self.has_lost(p) and self._rows_for(card, p) <= own for p in card.printings)

    def has_lost(self, printing: Printing) -> bool:
        """Whether a printing that no row is was this sheet's, and not another's."""
        return printing.edition in self._own_editions and printing not in self.of_other_sheets

    def may_have_lost(self, printing: Printing) -> bool:
        """Whether it names nearly all of that edition, or gives the printing's id to another."""
        ids = ((edition, printing.key) for edition in (printing.edition, None))
        return printing.edition in self._named_editions or not self._given_ids.isdisjoint(ids)

    @cached_property
    def _given_ids(self) -> set[tuple[str | None, str]]:
        return {(row.edition, row.key) for row in self._rows if row.key}

    @cached_property
    def _names_by_edition(self) -> dict[str, list[str]]:
        """A folded name for each printing."""
        names = defaultdict(list)
        for card in self._pool.cards:
            for each in card.printings if not card.retired else ():
                names[each.edition].append(self._name(card))
        return names

    def _editions_within(self, names: Collection[str]) -> set[str]:
        return {
            edition
            for edition, own in self._names_by_edition.items()
            if sum(name in names for name in own) >= NEARLY_ALL * len(own)
        }

    @cached_property
    def _listed(self) -> set[_Entry]:
        return set(map(_entry, self._rows))

    def _rows_for(self, card: Card, printing: Printing) -> set[_Entry]:
        ways = product([self._name(card)], (printing.edition, None), (unpadded(printing.key), ""))
        return self._listed.intersection(ways)

    @cached_property
    def _own_editions(self) -> set[str]:
        """Those that it lists again, and beside them, those whose cards it has under another."""
        unmet, kept = set(self._listed), Counter[str]()
        for card in self._pool.cards:
            for each in card.printings if not card.retired else ():
                rows = self._rows_for(card, each)
                kept[each.edition] += bool(rows)
                unmet -= rows
        revised = {e for e, own in self._names_by_edition.items() if _is_most(kept[e], len(own))}
        renamed = {e for e in self._editions_within({name for name, _, _ in unmet}) if not kept[e]}
        return (revised and revised | renamed) | self._former_editions

    @cached_property
    def _cards_of_its_editions(self) -> list[Card]:
        editions = {row.edition for row in self._rows} | self._former_editions
        return [
            card
            for card in self._pool.cards
            if not card.retired
            and (None in editions or any(each.edition in editions for each in card.printings))
        ]


def _entry(row: CardRow) -> _Entry:
    return fold(row.name), row.edition, unpadded(row.key)


def _is_most(named: int, known: int) -> bool:
    return named >= _FEWEST_REVISED and 2 * named >= known
