"""Reading files as an import does, with a header score that knows a few words."""

from cardbase.core.limits import SiteLimits
from cardbase.spreadsheets.reading.sources import read_sheets
from cardbase.spreadsheets.reading.tables import Source

KNOWN = {"name", "cost", "text", "type", "power", "rarity", "artist", "count"}


def score(cells):
    return 10 * len(KNOWN & {cell.lower() for cell in cells})


def read(data, name="cards", limits=None, **options):
    source = Source(name, data.encode() if isinstance(data, str) else data, **options)
    return read_sheets([source], score, limits or SiteLimits())


def tables(data, name="cards", **options):
    found, errors = read(data, name, **options)
    assert errors == []
    return found


def refusal(data, name="cards", **limits):
    (error,) = read(data, name, SiteLimits(**limits))[1]
    return error.code, error.line


def rows(table):
    """Each row's cells that hold anything, by header."""
    return [
        {header: cell for header, cell in zip(table.header, cells, strict=False) if cell}
        for _, cells in table.rows
    ]


def cards(data, name="cards", **options):
    (table,) = tables(data, name, **options)
    return rows(table)


def codes(problems):
    return [problem.code for problem in problems]
