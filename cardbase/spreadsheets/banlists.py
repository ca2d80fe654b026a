"""Reading dated ban lists from a sheet."""

import unicodedata
from collections.abc import Callable, Sequence
from datetime import date
from functools import partial
from typing import Any

from cardbase.core.limits import SiteLimits
from cardbase.spreadsheets.card_rows.cells import MOST_COPIES, whole_number
from cardbase.spreadsheets.dates import read_written_date
from cardbase.spreadsheets.reading.grids import unformatted
from cardbase.spreadsheets.reading.tables import Source, Table, read_tables
from rules import BanList, CardPool, Game, InputError, Problem
from rules.folding import squash, tidy

_COLUMNS = ("format", "from", "card", "max")
_LONGEST_NAME = 500


def read_banlists(
    pool: CardPool, source: Source, limits: SiteLimits
) -> tuple[list[BanList], list[Problem]]:
    """The sheet's lists, and notices about them. Raises InputError with every bad cell."""
    table = max(read_tables(source, _score, limits), key=lambda each: _score(each.header))
    places = _places(table)
    lists: dict[tuple[str, date], dict[str, int]] = {}
    first_lines: dict[str, int] = {}
    problems: list[Problem] = []
    for line, cells in table.rows:
        try:
            row = _read_row(pool.game, table, places, list(map(unformatted, cells)))
        except InputError as error:
            problems += error.at(file=table.file, line=line).problems
            continue
        entries = lists.setdefault((row["format"], row["from"]), {})
        if name := row["card"]:
            entries[name] = min(row["max"], entries.get(name, row["max"]))
            first_lines.setdefault(name, line)
    if problems:
        raise InputError(problems)
    notices = [
        _unmatched(pool, name).at(file=table.file, line=line)
        for name, line in first_lines.items()
        if not pool.names.find(name)
    ]
    return [BanList(*key, entries) for key, entries in lists.items()], table.notices + notices


def _score(cells: Sequence[str]) -> int:
    return len(set(_COLUMNS).intersection(map(squash, cells)))


def _places(table: Table) -> dict[str, int]:
    headers = [squash(header) for header in table.header]
    if missing := [name for name in _COLUMNS if name not in headers]:
        values = {"names": missing, "choices": list(_COLUMNS)}
        raise InputError(
            Problem("missing_columns", values, file=table.file, line=table.header_line)
        )
    return {name: headers.index(name) for name in _COLUMNS}


def _read_row(game: Game, table: Table, places: dict[str, int], cells: list[str]) -> dict[str, Any]:
    if overflow := table.overflow(cells):
        raise InputError(overflow)
    readers: dict[str, Callable[[str], object]] = {
        "format": partial(_format, game),
        "from": read_written_date,
        "card": _name,
    }
    if cells[places["card"]]:
        readers["max"] = _most_copies
    row = {}
    problems: list[Problem] = []
    for name, read in readers.items():
        try:
            text = tidy(cells[places[name]])
            if not text and name != "card":
                raise InputError(Problem("blank_cell"))
            row[name] = read(text)
        except InputError as error:
            problems += error.at(column=table.header[places[name]]).problems
    if problems:
        raise InputError(problems)
    return row


def _format(game: Game, text: str) -> str:
    return game.get_format(text).id


def _most_copies(text: str) -> int:
    return whole_number(unicodedata.normalize("NFKC", text), MOST_COPIES)


def _name(text: str) -> str:
    if len(text) > _LONGEST_NAME:
        raise InputError(Problem("cell_too_long", {"limit": _LONGEST_NAME}))
    return text


def _unmatched(pool: CardPool, name: str) -> Problem:
    hint = next((pool.names.label(card) for card in pool.names.suggest(name, 1)), None)
    return Problem("ban_matches_no_card", {"name": name}, hint)
