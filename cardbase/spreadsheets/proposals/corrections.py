"""What somebody says about a sheet's columns, in place of the proposals."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field, replace

from cardbase.spreadsheets.planning.options import OPTION_NAMES
from cardbase.spreadsheets.proposals.columns import (
    KNOWN_FIELDS,
    OWN,
    SHARED,
    SKIP,
    Column,
    Shown,
    propose_column,
    shared_labels,
    with_identity,
)
from cardbase.spreadsheets.proposals.fields import write_schema
from cardbase.spreadsheets.proposals.kinds import Reading, reading_as
from cardbase.spreadsheets.proposals.sheets import Sheet
from rules import InputError, Kind, Problem
from rules.folding import fold, suggest


@dataclass(frozen=True)
class Corrections:
    """Each mapping is by header."""

    fields: Mapping[str, str] = field(default_factory=dict)  # A blank one skips the column.
    kinds: Mapping[str, str] = field(default_factory=dict)
    shown: Mapping[str, str] = field(default_factory=dict)
    on_printing: Collection[str] = ()
    identity: Collection[str] = ()  # Headers, or the names of fields.


def corrected_columns(sheet: Sheet, said: Corrections) -> list[Column]:
    mapped = _by_header(sheet, said.fields)
    uses = {header: _use(name) for header, name in mapped.items()}
    roles = {h: role for role, h in sheet.roles.items() if role not in uses.values()}
    columns = {
        header: _mapped(sheet, header, mapped[header])
        if header in mapped
        else propose_column(sheet, header, roles.get(header, ""))
        for header in sheet.cells
    }
    for header, text in _by_header(sheet, said.kinds).items():
        column = _with_kind(sheet, columns[header], Kind(_choice(text, Kind)))
        columns[header] = replace(column, is_open=False)
    for header, text in _by_header(sheet, said.shown).items():
        shown = Shown(_choice(text, Shown))
        column = columns[header] if shown is Shown.FACE else _as_own(sheet, columns[header])
        columns[header] = replace(column, shown=shown)
    for header in _by_header(sheet, dict.fromkeys(said.on_printing, "")):
        if columns[header].of_card:
            columns[header] = replace(_as_own(sheet, columns[header]), on_printing=True)
    _check_uses(columns.values())
    found = with_identity(sheet, list(columns.values()))
    return _with_given_identity(sheet, found, said.identity) if said.identity else found


def _by_header(sheet: Sheet, said: Mapping[str, str]) -> dict[str, str]:
    headers = {fold(other): h for h, others in sheet.other_headers.items() for other in others}
    headers |= {fold(header): header for header in sheet.cells}
    for text in said:
        if fold(text) not in headers:
            raise InputError(Problem("no_such_column", {"name": text}, suggest(text, sheet.cells)))
    return {headers[fold(text)]: value for text, value in said.items()}


def _choice(text: str, choices: Iterable[str]) -> str:
    names = [str(each) for each in choices]
    if fold(text) not in names:
        raise InputError(Problem("bad_choice", {"name": text, "choices": names}))
    return fold(text)


def _use(name: str) -> str:
    """Give the known field that this names, if any."""
    labels = {
        fold(text): key
        for key, known in KNOWN_FIELDS.items()
        for text in (*known.spellings, *(known.usual_names if key == "copies" else ()))
    }
    return labels.get(fold(name), "")


def _mapped(sheet: Sheet, header: str, name: str) -> Column:
    if not name:
        return Column(header, SKIP, Reading(Kind.TEXT))
    if use := _use(name):
        return propose_column(sheet, header, use)
    if shared_labels(name):
        parts = [part.strip() for text in sheet.tallies[header] for part in text.split("/")]
        return Column(header, SHARED, reading_as(Kind.NUMBER, parts), field_name=name)
    role = next((each for each in ("cost", "subtitle", "level") if fold(name) == each), "")
    column = propose_column(sheet, header, role)
    return replace(column, field_name=name, shown=Shown.FACE, on_printing=False)


def _as_own(sheet: Sheet, column: Column) -> Column:
    is_own = column.use in (OWN, SHARED, SKIP, "name")
    return column if is_own else propose_column(sheet, column.header, "")


def _with_kind(sheet: Sheet, column: Column, kind: Kind) -> Column:
    if column.use == "name" or (
        column.reading.kind is kind and column.use not in (SHARED, "copies")
    ):
        return column
    reading = reading_as(kind, sheet.tallies[column.header].elements())
    return replace(column, use=OWN, reading=reading)


def _check_uses(columns: Collection[Column]) -> None:
    for use in KNOWN_FIELDS:
        if len(headers := [column.header for column in columns if column.use == use]) > 1:
            raise InputError(Problem("field_twice", {"name": use, "choices": headers}))
    if not any(column.use in ("name", "text") for column in columns):
        values = {"choices": [column.header for column in columns], **OPTION_NAMES}
        raise InputError(Problem("no_name_column", values))


def _with_given_identity(
    sheet: Sheet, columns: list[Column], identity: Collection[str]
) -> list[Column]:
    headers = {fold(name): h for h, name in write_schema(sheet, columns).fields.items() if name}
    headers = {fold(column.header): column.header for column in columns} | headers
    for text in identity:
        if fold(text) not in headers:
            raise InputError(Problem("unknown_field", {"name": text}, suggest(text, headers)))
    chosen = {headers[fold(text)] for text in identity}
    return [
        replace(column, identifies=True, on_printing=False)
        if column.header in chosen
        else replace(column, identifies=False)
        for column in columns
    ]
