"""What a sheet's names and ids say about the known cards, before any row is matched."""

from collections import defaultdict
from collections.abc import Sequence, Set
from functools import cached_property

from cardbase.spreadsheets.card_rows.rows import CardRow
from cardbase.spreadsheets.matching.coverage import Coverage
from cardbase.spreadsheets.matching.ids import KnownIds
from cardbase.spreadsheets.matching.likeness import content, resemblance
from cardbase.spreadsheets.planning.options import OPTION_NAMES, ImportOptions
from cardbase.spreadsheets.planning.plans import Plan
from rules import Card, CardPool, Problem
from rules.folding import fold, tidy

_ALIKE = 0.5


class SheetNames:
    def __init__(
        self,
        pool: CardPool,
        rows: Sequence[CardRow],
        options: ImportOptions,
        plan: Plan,
        former_editions: Set[str],
    ) -> None:
        self._pool, self._options, self._plan = pool, options, plan
        self._known = {fold(card.name) for card in pool.cards}
        self._in_sheet = {fold(row.name) for row in rows} if pool.cards else set()
        self.ids = KnownIds(pool)
        self.renamed = self._asked_renames(rows)  # New names, by card.
        self.rows = list(rows) if options.exact_names else self._under_todays_names(rows)
        self.ids_shifted = self._ids_have_shifted()
        self.coverage = Coverage(
            pool, self.rows, self._in_sheet, self.renamed, self.ids, former_editions
        )

    def _asked_renames(self, rows: Sequence[CardRow]) -> dict[Card, str]:
        renamed = {}
        for old, new in self._options.renames.items():
            cards = self._pool.names.find(old, loosely=False)
            if len(cards) != 1:
                hint = next(map(self._pool.names.label, self._pool.names.suggest(old, 1)), None)
                self._plan.errors.append(Problem("rename_of_no_card", {"name": old}, hint))
            elif fold(new) not in self._in_sheet:
                self._plan.errors.append(Problem("rename_to_no_row", {"name": new}))
            elif double := self._double_of(cards[0], fold(new), rows):
                self._plan.merges.append((cards[0], double))
                self._plan.followed.append(cards[0])
                self._plan.notices.append(Problem("rename_merges", {"name": old, "other": new}))
            else:
                renamed[cards[0]] = tidy(new)
        return renamed

    def _double_of(self, card: Card, name: str, rows: Sequence[CardRow]) -> Card | None:
        """Give the card that an earlier import added, for want of being told of this rename."""
        if name not in self._known or fold(card.name) in self._in_sheet or self._options.add_only:
            return None
        double, *others = (each for each in self._pool.cards if fold(each.name) == name)
        named = {content(row.card) for row in rows if fold(row.name) == name}
        alike = resemblance({n: double.get(n) for n in card.values}, card, double.name) >= _ALIKE
        return double if alike and double.id > card.id and len(named) == 1 and not others else None

    def _under_todays_names(self, rows: Sequence[CardRow]) -> list[CardRow]:
        """Follow renames and merges: a row under a card's earlier name is still that card."""
        earlier = {fold(alias): card for card in self._pool.cards for alias in card.aliases}
        merged = {fold(name): card for card in self._pool.cards for name in card.merged_names}
        if not earlier and not merged:
            return list(rows)
        settled = self._known | set(map(fold, (*self._options.distinct, *self.renamed.values())))
        kept = []
        for row in rows:
            name = fold(row.name)
            if name not in settled and (card := merged.get(name)):
                self._plan.notices.append(row.problem("merged_row", name=row.name, other=card.name))
                self._plan.followed.append(card)
                continue
            card = None if name in settled else earlier.get(name)
            if card and fold(card.name) not in self._in_sheet:
                values = {"name": row.name, "other": card.name, **OPTION_NAMES}
                self._plan.notices.append(row.problem("earlier_name", **values))
                row.name = card.name
                row.written.pop("name", None)
            kept.append(row)
        self._in_sheet = {fold(row.name) for row in kept}
        return kept

    def _ids_have_shifted(self) -> bool:
        """Ids that count rows move on when one is added or removed, while the names stay."""
        if self._options.allow_renames or self._options.exact_names or not self.ids:
            return False
        moved = [
            (row, card)
            for row in self.rows
            if (card := self.ids.card_of(row))
            and card not in self.renamed
            and fold(card.name) != fold(row.name)
        ]
        signs = [
            row
            for row, card in moved
            if fold(card.name) in self._in_sheet and not self._keeps_its_id(card)
        ]
        if not signs and (self._pool.game.keep_cells or len(moved) > 1):
            signs = [r for r, _ in moved if fold(r.name) in self._known and self._left_its_id(r)]
        if not signs or 2 * len(signs) < len(moved) - 1:
            return False
        self._plan.notices.append(signs[0].problem("ids_shifted", **OPTION_NAMES))
        return True

    @cached_property
    def _ids_in_sheet(self) -> dict[str, set[str]]:
        ids = defaultdict(set)
        for row in self.rows:
            ids[fold(row.name)].add(row.key)
        return ids

    def _keeps_its_id(self, card: Card) -> bool:
        return not self._ids_in_sheet[fold(card.name)].isdisjoint(p.key for p in card.printings)

    def _left_its_id(self, row: CardRow) -> bool:
        cards = self._pool.names.find(row.name, loosely=False)
        had_ids = any(printing.key for card in cards for printing in card.printings)
        return had_ids and not any(map(self._keeps_its_id, cards))
