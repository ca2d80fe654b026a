"""What the columns of a sheet might mean, for a game that does not exist yet."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from cardbase.core.limits import SiteLimits
from cardbase.spreadsheets.planning.cells import Cells
from cardbase.spreadsheets.planning.columns import SHEET_FIELDS, ColumnMatcher
from cardbase.spreadsheets.planning.options import ImportOptions
from cardbase.spreadsheets.proposals.identity import telling_columns
from cardbase.spreadsheets.proposals.kinds import Reading, Tally, guess_reading, guess_terms
from cardbase.spreadsheets.reading.tables import Source, Table, read_tables
from rules import CardPool, Field, InputError, Kind, Problem, parse_game
from rules.folding import fold
from rules.model.fields import BUILT_IN_FIELDS
from rules.model.game import FORMAT_VERSION

KNOWN_FIELDS = {**BUILT_IN_FIELDS, **SHEET_FIELDS}
# A field of the game's own; several numbers in a cell, as under `Attack/Health`; nothing.
OWN, SHARED, SKIP = "own", "shared", "skip"
MOST_COLUMNS = 150
_LONGEST_HEADER = 200
_LONGEST_TELLING_TEXT = 40
_ID_HEADER = re.compile(r"(?i:(?:^|[\W_])(?:id|uuid|guid|identifier))$|[a-z]I[dD]$")


@dataclass(frozen=True)
class Column:
    """What is to become of one column."""

    header: str
    use: str  # A key of KNOWN_FIELDS, or OWN, SHARED or SKIP.
    reading: Reading
    identifies: bool = False  # Whether it tells apart cards of one name.


class Sheet:
    """The cells under each header, over all of a file's tables."""

    def __init__(self, source: Source, limits: SiteLimits) -> None:
        self.source = source
        game = parse_game({"format_version": FORMAT_VERSION, "slug": "new", "name": "New"})
        self.empty_pool = CardPool(game, [])
        self.reader = Cells(self.empty_pool)
        self.matcher = ColumnMatcher(game, ImportOptions())
        tables = self._card_tables(read_tables(source, self._score, limits))
        self.size = sum(len(table.rows) for table in tables)
        if not self.size:
            raise InputError(Problem("no_cards", file=source.name))
        headers: dict[str, str] = {}
        for header in (header for table in tables for header in table.header):
            if fold(header) and len(header) <= _LONGEST_HEADER:
                headers.setdefault(fold(header), header)
        if not headers:
            raise InputError(Problem("no_cards", file=source.name))
        if len(headers) > MOST_COLUMNS:
            raise InputError(Problem("many_columns", {"limit": MOST_COLUMNS}, file=source.name))
        self.cells = {header: _cells_under(header, tables) for header in headers.values()}

    @cached_property
    def tallies(self) -> dict[str, Tally]:
        return {header: Counter(filter(None, cells)) for header, cells in self.cells.items()}

    def _card_tables(self, tables: list[Table]) -> list[Table]:
        """A workbook's other tabs hold notes or lists."""
        named = [table for table in tables if self.matcher.has_names(table)]
        longest = set(map(fold, max(tables, key=lambda table: len(table.rows)).header)) - {""}
        return named or [table for table in tables if longest & set(map(fold, table.header))]

    def _score(self, cells: Sequence[str]) -> int:
        """A header names the name column, or else is the first row of several words."""
        words = sum(any(map(str.isalpha, cell)) for cell in cells[:MOST_COLUMNS])
        known = self.matcher.score(cells)
        return 2 * min(words, 3) + (known if known > len(self.matcher.fields) else 0)


def propose(sheet: Sheet) -> list[Column]:
    uses = _known_uses(sheet)
    columns = [_column(sheet, header, uses.get(header, OWN)) for header in sheet.cells]
    candidates = [column for column in columns if _may_identify(sheet, column)]
    telling = telling_columns(
        next(sheet.cells[column.header] for column in columns if column.use == "name"),
        {column.header: _comparable(sheet, column) for column in candidates},
        {column.header for column in candidates if column.reading.kind is Kind.NUMBER},
    )
    return [replace(column, identifies=column.header in telling) for column in columns]


def headers_met(matcher: ColumnMatcher, headers: Iterable[str]) -> dict[str, str]:
    """The field that an import would fill from each header."""
    names = list(headers)
    try:
        places = matcher.match(Table("", names, 1)).places
    except InputError:  # No header says "name", which must not hide what the others say.
        places = matcher.match(Table("", [*names, "name"], 1)).places
    return {
        header: "/".join(name for name, at in places.items() if at == place)
        for place, header in enumerate(names)
        if place in places.values()
    }


def shared_labels(header: str) -> list[str]:
    """The fields that a header such as `Attack/Health` names, or none."""
    labels = [label.strip() for label in header.split("/")]
    return labels if len(set(map(fold, labels)) - {""}) == len(labels) > 1 else []


def _cells_under(header: str, tables: Sequence[Table]) -> list[str]:
    cells: list[str] = []
    for table in tables:
        folded = [fold(each) for each in table.header]
        place = folded.index(fold(header)) if fold(header) in folded else None
        cells += ["" if place is None else row[place] for _, row in table.rows]
    return cells


def _known_uses(sheet: Sheet) -> dict[str, str]:
    uses = headers_met(sheet.matcher, sheet.cells)
    if "name" not in uses.values():
        uses[_likeliest_names(sheet, uses)] = "name"
    for header in sheet.cells:
        if uses.get(header) == "id" or (header not in uses and _ID_HEADER.search(header)):
            uses.pop(header, None)
            free = "id" not in uses.values()
            uses[header] = "id" if free and _are_keys(sheet, header, uses) else SKIP
    return uses


def _likeliest_names(sheet: Sheet, uses: dict[str, str]) -> str:
    """The first column of words that mostly differ."""

    def merit(header: str) -> tuple[bool, float]:
        words = sum(any(map(str.isalpha, text)) for text in sheet.tallies[header])
        return header not in uses and not _ID_HEADER.search(header), min(words / sheet.size, 0.5)

    return max(sheet.cells, key=merit)


def _are_keys(sheet: Sheet, header: str, uses: dict[str, str]) -> bool:
    """An id that two names share within an edition would make one card of them."""
    cells = {use: sheet.cells[each] for each, use in uses.items()}
    editions = cells.get("edition", [""] * sheet.size)
    rows = zip(sheet.cells[header], editions, map(fold, cells["name"]), strict=True)
    keyed = {row for row in rows if row[0]}
    return len(keyed) == len({row[:2] for row in keyed})


def _column(sheet: Sheet, header: str, use: str) -> Column:
    tally = sheet.tallies[header]
    known: Field | None = KNOWN_FIELDS.get(use)
    if use == OWN and (shared := _as_shared(sheet, header)):
        return Column(header, SHARED, shared)
    if known is None:
        return Column(header, use, guess_reading(header, tally, sheet.size, sheet.reader))
    is_list = known.kind is Kind.TERMS and not known.on_printing
    return Column(header, use, guess_terms(tally) if is_list else Reading(known.kind))


def _as_shared(sheet: Sheet, header: str) -> Reading | None:
    count, tally = len(shared_labels(header)), sheet.tallies[header]
    whole = [text for text in tally.elements() if text.count("/") + 1 == count]
    if len(whole) * 2 <= tally.total():
        return None
    parts = Counter(part.strip() for text in whole for part in text.split("/") if part.strip())
    reading = guess_reading(header, parts, parts.total(), sheet.reader)
    return reading if reading.kind is Kind.NUMBER else None


def _may_identify(sheet: Sheet, column: Column) -> bool:
    """Not what a reprint changes: its printing, its wording, or a running number."""
    if column.use != OWN:
        return column.use in ("type", "color", "tribe", "keyword")
    tally = sheet.tallies[column.header]
    if len(tally) == sheet.size and (sheet.size > 20 or _counts_rows(sheet.cells[column.header])):
        return False
    short = all(len(text) <= _LONGEST_TELLING_TEXT and text[-1] != "." for text in tally)
    return column.reading.kind is not Kind.TEXT or short


def _counts_rows(cells: Sequence[str]) -> bool:
    return len(cells) > 3 and all(cell == str(n) for n, cell in enumerate(cells, start=1))


def _comparable(sheet: Sheet, column: Column) -> list[str]:
    """The cells as the import will compare them, so that `3` is `3.0` and `A, B` is `B, A`."""
    reading = column.reading
    field = Field("compared", reading.kind, column.header, symbols=reading.symbols)
    read = Cells(sheet.empty_pool).reader(replace(field, separator=reading.separator))
    spelt = {"": ""}
    for text in sheet.tallies[column.header]:
        try:
            value = read(text)
        except InputError:
            value = text
        values = value if isinstance(value, tuple) else () if value is None else (value,)
        spelt[text] = " ".join(sorted(fold(str(each)) for each in values))
    return [spelt[text] for text in sheet.cells[column.header]]
