"""Decklists as CSV."""

import csv
import io
import re
from collections.abc import Sequence

import rules
from cardbase.core.limits import SiteLimits
from cardbase.spreadsheets.reading.tables import Source, read_table
from cardbase.spreadsheets.writing.escaping import escape_cell, unescape_cell
from decks.files.headers import fill_row, find_parts
from decks.files.rows import Listing, ListRow
from decks.files.zone_columns import find_zone_columns, rows_by_zone

_HEADER = ("Count", "Name", "Zone", "Edition", "Number", "Printing id", "Unknown", "Deck name")
_MORE_HEADER = ("Deck format", "Deck notes")
_SEPARATOR = re.compile(r"[,;\t|]")
_TEXT_LINE = re.compile(r"-?\d|//|#[^,;\t|]")  # A count or a comment; `#` alone heads a column.
_LINES_TO_FIND_HEADER = 30
_LONGEST_HEADER = 2_000


def write_csv(pool: rules.CardPool, listing: Listing) -> str:
    records = [
        [str(r.count), r.name, r.zone, r.edition, r.number, r.printing, r.unknown, ""]
        for r in listing.rows
    ]
    header: tuple[str, ...] = _HEADER
    if listing.title or listing.format or listing.notes:
        records = records or [[""] * len(_HEADER)]
        records[0][-1] = listing.title
    if listing.format or listing.notes:
        header += _MORE_HEADER
        for number, record in enumerate(records):
            record += ["", ""] if number else [listing.format, listing.notes]
    # Without the byte-order mark, Excel guesses the encoding, and guesses wrong.
    out = io.StringIO()
    out.write("\ufeff")
    csv.writer(out).writerows([header, *(map(escape_cell, record) for record in records)])
    return out.getvalue()


def is_csv(pool: rules.CardPool, text: str) -> bool:
    """Whether a line near the top is a header. Commas prove nothing: names hold them too."""
    lines = text.lstrip().split("\n", _LINES_TO_FIND_HEADER)[:_LINES_TO_FIND_HEADER]
    for number, line in enumerate(lines):
        cells = _SEPARATOR.split(line[:_LONGEST_HEADER])
        if len(cells) < 2 or _TEXT_LINE.match(line):
            continue
        parts = find_parts(cells)
        enough = len(parts) >= (2 if number else 1) and parts.keys() & {"name", "count", "id"}
        if enough and not pool.names.find(line, loosely=False):
            return True
    return False


def read_csv(pool: rules.CardPool, text: str) -> Listing:
    limits = SiteLimits(sheet_rows=pool.limits.decklist_lines)
    table = read_table(Source("", text.encode()), _score, limits)
    parts = find_parts(table.header)
    if not parts.keys() & {"name", "id"}:
        raise rules.InputError(rules.Problem("list_no_names", line=table.header_line))
    columns = find_zone_columns(pool.game, table, parts)
    listing = Listing([], notices=[column.notice() for column in columns if column.doubtful])
    if "count" not in parts and not any(column.holds_counts for column in columns):
        listing.notices.append(rules.Problem("list_no_counts", line=table.header_line))
    for line, record in table.rows:
        if problem := table.overflow(record):
            raise rules.InputError(problem.at(line=line))
        cells = {part: unescape_cell(record[place]) for part, place in parts.items()}
        title, format, notes = (cells.pop(part, "") for part in ("title", "format", "notes"))
        listing.title = listing.title or title
        listing.format = listing.format or format
        listing.notes = listing.notes or notes
        if any(cells.values()):
            row = fill_row(ListRow("", line=line), cells)
            listing.rows += rows_by_zone(row, record, columns, counted=bool(cells.get("count")))
    return listing


def _score(cells: Sequence[str]) -> int:
    parts = find_parts(list(cells))
    return len(parts) if parts.keys() & {"name", "id"} else 0
