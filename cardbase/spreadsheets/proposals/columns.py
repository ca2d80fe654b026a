"""What is to become of each column of a sheet, in a game that does not exist yet."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from cardbase.spreadsheets.card_rows.cells import is_yes_or_no
from cardbase.spreadsheets.card_rows.columns import ColumnMatcher
from cardbase.spreadsheets.card_rows.headers import roles_of, words_of
from cardbase.spreadsheets.proposals.identity import (
    Row,
    count_cards,
    namesake_lines,
    telling_columns,
)
from cardbase.spreadsheets.proposals.kinds import KNOWN_FIELDS as KNOWN_FIELDS
from cardbase.spreadsheets.proposals.kinds import (
    Reading,
    comparable_cells,
    guess_reading,
    guess_terms,
)
from cardbase.spreadsheets.proposals.sheets import Sheet
from cardbase.spreadsheets.proposals.tallies import has_letters
from cardbase.spreadsheets.proposals.visibility import Shown as Shown
from cardbase.spreadsheets.proposals.visibility import propose_showing
from rules import Kind
from rules.folding import fold

# A field of the game's own; several numbers in a cell, as under `Attack/Health`; nothing.
OWN, SHARED, SKIP = "own", "shared", "skip"
_ALWAYS_TELLING = ("subtitle", "level")
_GROUP = re.compile(r"[^/()]*\(([^()]*)\)")  # As `Stats (Attack/Health)`.


@dataclass(frozen=True)
class Column:
    """What is to become of one column."""

    header: str
    use: str  # A key of KNOWN_FIELDS, or OWN, SHARED or SKIP.
    reading: Reading
    identifies: bool = False  # Whether it tells apart cards of one name.
    shown: Shown = Shown.FACE
    on_printing: bool = False  # Of a field of the game's own.
    role: str = ""  # "subtitle", "level" or "cost", for a field of the game's own.
    field_name: str = ""  # Of a field of the game's own, in place of one made from the header.
    is_open: bool = False  # Whether it has no cell to show its kind, and nobody has said.

    @property
    def of_card(self) -> bool:
        """Whether rows that differ in it are different cards."""
        known = KNOWN_FIELDS.get(self.use)
        if known:
            return known.built_in and not known.on_printing
        return self.use != SKIP and not self.on_printing


def propose(sheet: Sheet) -> list[Column]:
    roles = {header: role for role, header in sheet.roles.items()}
    return with_identity(
        sheet, [propose_column(sheet, header, roles.get(header, "")) for header in sheet.cells]
    )


def propose_column(sheet: Sheet, header: str, role: str) -> Column:
    """Propose a column that has this role, or none."""
    tally = sheet.tallies[header]
    if known := KNOWN_FIELDS.get(role):
        is_list = known.kind is Kind.TERMS and not known.on_printing
        return Column(header, role, guess_terms(tally) if is_list else Reading(known.kind))
    if shared := _as_shared(sheet, header):
        return Column(header, SHARED, shared)
    shown, on_printing = propose_showing(sheet, header)
    if role in ("level", "cost"):
        shown, on_printing = Shown.FACE, False
    is_text = shown is Shown.PRIVATE or role == "subtitle" or _stands_in_for_text(sheet, header)
    rows = sheet.rows_with(header)
    reading = Reading(Kind.TEXT) if is_text else guess_reading(header, tally, rows)
    return Column(header, OWN, reading, False, shown, on_printing, role, is_open=not tally)


def _stands_in_for_text(sheet: Sheet, header: str) -> bool:
    """As `Passive effect` does where there is no `Text`. As terms it would print small."""
    words = [roles_of(word) for word in words_of(header)]
    says_so = any("text" in roles for roles in words) and not any("type" in r for r in words)
    are_words = sheet.mostly(header, lambda text: has_letters(text) and not is_yes_or_no(text))
    return says_so and "text" not in sheet.roles and are_words


def with_identity(sheet: Sheet, columns: Sequence[Column]) -> list[Column]:
    """Mark what tells namesakes apart. What is off the face makes no card of its own."""
    of_card = [column for column in columns if column.of_card]
    rows = _namesakes(sheet, of_card)
    playing = [column for column in of_card if column.shown is Shown.FACE]
    headers = [column.header for column in playing]
    cards = count_cards(rows, headers)
    splitting = {c.header for c in of_card if count_cards(rows, [*headers, c.header]) > cards}
    given = [c.header for c in playing if c.role in _ALWAYS_TELLING and c.use == OWN]
    names = [column.header for column in playing if column.use == "name"]
    candidates = sorted(filter(_may_identify, playing), key=lambda c: len(sheet.tallies[c.header]))
    more = telling_columns(rows, [*names, *given], [c.header for c in candidates], cards)
    return [
        replace(
            column,
            identifies=column.header in (*given, *more),
            on_printing=column.on_printing or column.header in splitting,
        )
        for column in columns
    ]


def headers_met(matcher: ColumnMatcher, headers: Iterable[str]) -> dict[str, str]:
    """Give the field that an import would fill from each header, or several as `a/b`."""
    return {header: "/".join(each.name for each in matcher.named(header)) for header in headers}


def shared_labels(header: str) -> list[str]:
    """Give the fields that a header such as `Attack/Health` names, or none."""
    grouped = _GROUP.fullmatch(header)
    labels = [label.strip() for label in (grouped[1] if grouped else header).split("/")]
    return labels if len(set(map(fold, labels)) - {""}) == len(labels) > 1 else []


def _as_shared(sheet: Sheet, header: str) -> Reading | None:
    """Read `3/2` as two numbers, if that keeps every cell."""
    count, tally = len(shared_labels(header)), sheet.tallies[header]
    if not tally or any(text.count("/") + 1 != count for text in tally):
        return None
    parts = Counter(part for text in tally.elements() for part in text.split("/"))
    reading = guess_reading(header, parts, parts.total())
    plain = (p in reading.symbols or (p.isdecimal() and p == str(int(p[:15]))) for p in parts)
    return reading if reading.kind is Kind.NUMBER and all(plain) else None


def _namesakes(sheet: Sheet, columns: Sequence[Column]) -> list[Row]:
    names = next((sheet.cells[column.header] for column in columns if column.use == "name"), ())
    lines = namesake_lines(names)
    cells = {
        column.header: comparable_cells(column.reading, [each[line] for line in lines])
        for column in columns
        for each in [sheet.cells[column.header]]
    }
    return [dict(zip(cells, row, strict=True)) for row in zip(*cells.values(), strict=True)]


def _may_identify(column: Column) -> bool:
    """Words may, but not the numbers that a designer changes daily."""
    if column.use != OWN:
        return column.use in ("type", "color", "tribe")
    return column.reading.kind in (Kind.TERMS, Kind.FLAG) or "variant" in roles_of(column.header)
