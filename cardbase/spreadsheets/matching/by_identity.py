"""Matching rows to cards in a game without `keep_cells`: by id, else by identity."""

from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass, field

from cardbase.spreadsheets.card_rows.rows import CardRow
from cardbase.spreadsheets.matching.names import SheetNames
from cardbase.spreadsheets.planning.options import OPTION_NAMES, ImportOptions
from rules import Card, CardPool, Problem
from rules.folding import fold, tidy
from rules.model.fields import Value


@dataclass(slots=True, eq=False)
class Match:
    """A card, new or known, and the rows that are it."""

    card: Card | None
    name: str  # What the card is called once the import is done.
    rows: list[CardRow] = field(default_factory=list)

    def value(self, name: str) -> Value | None:
        """What an identity field holds once the import is done."""
        for row in self.rows[:1]:
            for values in (row.card, row.printing):
                if name in values:
                    return values[name]
        return self.card.get(name) if self.card else None


class _Identities:
    """Cards by their name and the values of some fields, exactly and folded."""

    def __init__(self, fields: tuple[str, ...], matches: Iterable[Match]) -> None:
        self.fields = fields
        self._exact: dict[Hashable, list[Match]] = {}
        self._folded: dict[Hashable, list[Match]] = {}
        for match in matches:
            self.add(match)

    def add(self, match: Match) -> None:
        self._exact.setdefault(self._key(match, folded=False), []).append(match)
        self._folded.setdefault(self._key(match, folded=True), []).append(match)

    def exact(self, match: Match) -> Sequence[Match]:
        return self._exact.get(self._key(match, folded=False), ())

    def folded(self, match: Match) -> Sequence[Match]:
        return self._folded.get(self._key(match, folded=True), ())

    def _key(self, match: Match, *, folded: bool) -> Hashable:
        spell = fold if folded else str
        if not self.fields:
            return spell(match.name)
        values = (match.value(name) for name in self.fields)
        each = (value if isinstance(value, tuple) else (value,) for value in values)
        return spell(match.name), *(frozenset(spell(str(v)) for v in one) for one in each)


class IdentityMatcher:
    def __init__(self, pool: CardPool, options: ImportOptions, names: SheetNames) -> None:
        self._names = names
        self.notices: list[Problem] = []
        self.bad_rows: list[Problem] = []
        self.conflicts: list[Problem] = []
        self._options = options
        self._apart = set(map(tidy, options.apart))
        self._identity = pool.game.identity[1:]
        # Cards in use come first, so that they win over retired ones of the same name.
        cards = sorted(pool.cards, key=lambda card: card.retired)
        self._matches = [Match(card, names.renamed.get(card, card.name)) for card in cards]
        self._indexes: dict[tuple[str, ...], _Identities] = {}
        self._first_with_id: dict[tuple[str, str], tuple[CardRow, Match]] = {}
        self._names_in_sheet: set[str] = set()

    def match(self, rows: Sequence[CardRow]) -> list[Match]:
        """Every known card, with or without rows, then the new ones."""
        self._names_in_sheet = {row.name for row in rows}
        # Ids go first, so that the other rows meet the cards under their new names.
        others = self._match_by_id(rows)
        moved = [match for match in self._matches if self._changes_identity(match)]
        for row in others:
            self._match_by_identity(row)
        for match in moved:
            if len(self._index(self._identity).exact(match)) > 1 and not self._options.add_only:
                self.conflicts.append(
                    match.rows[0].problem("name_taken", name=match.name, **OPTION_NAMES)
                )
        return self._matches

    def _match_by_id(self, rows: Sequence[CardRow]) -> list[CardRow]:
        known = {match.card: match for match in self._matches}
        others = []
        for row in rows:
            card = None if self._names.ids_shifted else self._names.ids.card_of(row)
            found = known[card] if card else None
            if found is None:
                others.append(row)
            elif not self._repeats_id(row):
                if not found.rows and not self._options.add_only:
                    self._rename(found, row)
                self._join(found, row)
        return others

    def _match_by_identity(self, row: CardRow) -> None:
        if self._repeats_id(row):
            return
        new = Match(None, row.name, [row])
        given = tuple(n for n in self._identity if n in row.card or n in row.printing)
        index = self._index(given)
        found = index.exact(new) or self._respelt(index.folded(new), row)
        if len(found) > 1 and given != self._identity:
            missing = [name for name in self._identity if name not in given]
            self.bad_rows.append(row.problem("ambiguous_card", name=row.name, fields=missing))
        elif found:
            self._join(found[0], row)
        else:
            self._matches.append(new)
            self._remember_id(new, row)
            for each in self._indexes.values():
                each.add(new)

    def _respelt(self, folded: Sequence[Match], row: CardRow) -> Sequence[Match]:
        if self._apart:
            folded = [
                match
                for match in folded
                if match.name == row.name or self._apart.isdisjoint((match.name, row.name))
            ]
        if not self._options.exact_names:
            return folded
        # An exact sheet corrects a card's spelling, unless it has the old spelling too.
        for match in folded:
            if match.name == row.name:
                return [match]
            if not match.rows and match.name not in self._names_in_sheet:
                match.name = row.name
                return [match]
        return ()

    def _rename(self, match: Match, row: CardRow) -> None:
        if row.name != match.name and (
            self._options.exact_names or fold(row.name) != fold(match.name)
        ):
            match.name = row.name

    def _join(self, match: Match, row: CardRow) -> None:
        if match.rows and row.name != (first := match.rows[0]).name:
            same = fold(row.name) == fold(first.name)
            code = "two_spellings" if same else "two_names"
            self.notices.append(row.problem(code, name=row.name, other=first.name, row=first.line))
        match.rows.append(row)
        self._remember_id(match, row)

    def _remember_id(self, match: Match, row: CardRow) -> None:
        if key := row.key:
            self._first_with_id.setdefault((row.edition or "", key), (row, match))

    def _repeats_id(self, row: CardRow) -> bool:
        """Deal with a row whose id an earlier row has, and say whether it is one."""
        earlier = self._first_with_id.get((row.edition or "", row.key))
        if earlier is None:
            return False
        first, match = earlier
        if first.file != row.file and fold(first.name) != fold(row.name):
            values = {"id": row.key, "name": row.name, "other": first.name, "file": first.file}
            self.conflicts.append(row.problem("id_in_two_files", **values, **OPTION_NAMES))
        else:
            self._join(match, row)
        return True

    def _changes_identity(self, match: Match) -> bool:
        if not match.card or not match.rows:
            return False
        before = Match(match.card, match.card.name)
        changed = (match.value(name) != before.value(name) for name in self._identity)
        return match.name != before.name or any(changed)

    def _index(self, fields: tuple[str, ...]) -> _Identities:
        if fields not in self._indexes:
            self._indexes[fields] = _Identities(fields, self._matches)
        return self._indexes[fields]
