"""The cells that a column's choice cannot read."""

from collections.abc import Iterator
from dataclasses import dataclass

from cardbase.core.problems import describe_problem
from cardbase.spreadsheets.card_rows.cells import Cells, split_cell
from cardbase.spreadsheets.proposals.columns import KNOWN_FIELDS
from cardbase.spreadsheets.proposals.sheets import Sheet
from cardbase.spreadsheets.reading.sources import at_real_places
from cardbase.workshop.new_game.creating import Blueprint
from rules import CardPool, Game, InputError


@dataclass(frozen=True)
class Misfit:
    sentence: str  # On the first such cell.
    count: int


def find_misfit(blueprint: Blueprint, game: Game, header: str) -> Misfit | None:
    """Try each different cell of a column once, which is much quicker than planning its rows."""
    names = filter(None, blueprint.schema.fields[header].split("/"))
    fields = [game.fields.get(name) or KNOWN_FIELDS[name] for name in names]
    readers = list(map(Cells(CardPool(game, [])).reader, fields))
    tally, problems = blueprint.sheet.tallies[header], {}
    for text in tally if fields else ():
        try:
            parts = split_cell(text, fields) if fields[1:] else [text]
            for read, part in zip(readers, parts, strict=True):
                read(part)
        except InputError as error:
            problems[text] = error.problems[0]
    for (file, line), text in _cells(blueprint.sheet, header) if problems else ():
        if text in problems:
            placed = problems[text].at(file=file, line=line, column=header)
            (first,) = at_real_places([placed], blueprint.sheet.tables)
            return Misfit(describe_problem(first), sum(tally[each] for each in problems))
    return None


def _cells(sheet: Sheet, header: str) -> Iterator[tuple[tuple[str, int], str]]:
    places = ((table.file, line) for table in sheet.tables for line, _cells in table.rows)
    return zip(places, sheet.cells[header], strict=True)
