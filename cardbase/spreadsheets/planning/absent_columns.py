"""Fields that known cards have values in, and that the sheet has no column for."""

from collections import Counter
from collections.abc import Iterable, Mapping
from shlex import quote

from cardbase.spreadsheets.card_rows.rows import Values
from cardbase.spreadsheets.matching.by_identity import Match
from cardbase.spreadsheets.planning.options import OptionName
from cardbase.spreadsheets.planning.plans import Plan
from rules import Field, Game, Problem
from rules.folding import squash
from rules.model.fields import Value

# These come from elsewhere than a column, too.
NEVER_ABSENT = ("name", "edition", "block")


def erase(fields: Iterable[Field], matches: Iterable[Match]) -> None:
    """Give rows a blank cell where they have none. Done after matching, it sways no match."""
    if fields := list(fields):
        for row in (row for match in matches if match.card for row in match.rows):
            for field in fields:
                (row.printing if field.on_printing else row.card).setdefault(field.name, None)


class AbsentColumns:
    """Deleting a column changes no card, so an import has to say that the old values stay."""

    def __init__(self, game: Game) -> None:
        self._fields = {n: f for n, f in game.fields.items() if n not in NEVER_ABSENT}
        self._cards: Counter[str] = Counter()  # By field.

    def count(self, compared: Iterable[tuple[Mapping[str, Value], Values]]) -> None:
        """Take what one card and its printings have, each beside what the sheet gives for it."""
        if absent := {name for known, given in compared for name in known if name not in given}:
            self._cards.update(absent & self._fields.keys())

    def report(self, plan: Plan) -> None:
        given = {name for each in plan.columns.values() for name in each}
        skipped = {
            squash(header)
            for file, headers in plan.headers.items()
            for header in {*headers} - {*plan.columns.get(file, {}).values()}
        }
        absent = [
            field
            for name, field in self._fields.items()
            if self._cards[name] and skipped.isdisjoint(map(squash, field.spellings))
        ]
        if len(absent) >= len(given):
            return  # A sheet of corrections lacks most columns.
        for field in absent:
            plan.absent_columns[field.name] = count = self._cards[field.name]
            option = OptionName(f"--erase {quote(field.name)}")
            values = {"name": field.label, "count": count, "erase": option}
            plan.notices.append(Problem("column_absent", values))
