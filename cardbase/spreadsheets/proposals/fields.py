"""The choices for a sheet's columns, written as the tables of a game file."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from typing import Any

from cardbase.spreadsheets.card_rows.headers import roles_of, words_of
from cardbase.spreadsheets.proposals.columns import (
    KNOWN_FIELDS,
    OWN,
    SHARED,
    SKIP,
    Column,
    Shown,
    shared_labels,
)
from cardbase.spreadsheets.proposals.kinds import Reading, flag_word, terms_in
from cardbase.spreadsheets.proposals.sheets import Sheet
from cardbase.spreadsheets.proposals.tallies import has_letters
from rules import Field, Kind
from rules.definition.vocabulary import RESERVED_FIELD_NAMES
from rules.folding import fold, singulars, squash
from rules.links import LINK_FIELDS
from rules.model.fields import BUILT_IN_FIELDS, DEFAULT_SYMBOLS, FIGURE

_LONGEST_FIELD_NAME = 40
_PROGRAMMERS_HEADER = re.compile(
    r"[a-z](?:[a-zA-Z0-9_ ]|\.[a-z]{2})*|[A-Z][a-z]+(?:\d|[A-Z_][a-z]+|_\d)+"
)
_UNDERSCORE = re.compile(r"(?<=[^\W_])_(?=[^\W_])")


@dataclass(frozen=True)
class Schema:
    tables: dict[str, Any]  # `identity` and `fields`.
    fields: dict[str, str]  # By header: blank to skip it, and `a/b` if two fields share it.
    terms: dict[str, list[str]]  # The sheet's types, colours and rarities, by field.


def write_schema(sheet: Sheet, columns: Sequence[Column], taken: Collection[str] = ()) -> Schema:
    """`taken` holds the names of the fields that the game has already."""
    names = _field_names(sheet, columns, taken)
    spellings = {*map(fold, (*taken, *sheet.cells, *names.values()))}
    fields = {
        name: table
        for column in columns
        for name, part in zip(names[column.header].split("/"), _parts(column), strict=True)
        if (part.use == OWN or part.use in BUILT_IN_FIELDS)
        and (table := _table(sheet, part, spellings))
    }
    if not taken and "name" not in names.values():
        fields["name"] = {"face": False}  # Each card is known by the first words of its text.
    telling = (names[column.header] for column in columns if column.identifies)
    identity = ["name", *(name for each in telling for name in each.split("/") if name != "name")]
    terms = {
        column.use: found
        for column in columns
        if column.use in ("type", "color", "rarity")
        and (found := terms_in(column.reading, sheet.tallies[column.header]))
    }
    for header, name in list(names.items()):
        for other in sheet.other_headers.get(header, ()):
            names.setdefault(other, name)
    return Schema({"identity": identity, "fields": fields}, names, terms)


def relabelling(field: Field, sheet: Sheet, header: str) -> dict[str, Any]:
    """Give the keys that label a field by another header. Its old label still finds it."""
    label = _label(sheet.plain_header(header))
    said = {squash(each) for each in (field.name, label, *field.aliases)}
    more = [each for each in (field.label, header) if squash(each) not in said]
    return {"label": label} | ({"aliases": [*field.aliases, *more]} if more else {})


def reading_keys(reading: Reading) -> dict[str, Any]:
    """Give the keys that say how a field's cells are read, where that is not the usual way."""
    if reading.kind is Kind.NUMBER and set(reading.symbols) != set(DEFAULT_SYMBOLS):
        return {"symbols": list(reading.symbols)}
    options = {"separator": reading.separator, "case_sensitive": reading.case_sensitive}
    return {name: v for name, v in options.items() if v} if reading.kind is Kind.TERMS else {}


def _parts(column: Column) -> list[Column]:
    if column.use != SHARED:
        return [column]
    labels = shared_labels(column.field_name or column.header)
    return [replace(column, header=label, use=OWN, field_name="") for label in labels]


def _field_names(
    sheet: Sheet, columns: Sequence[Column], existing: Collection[str]
) -> dict[str, str]:
    # A game that counts its `Tokens` may call that field so, and then has no such link.
    known = {*KNOWN_FIELDS} - ({*LINK_FIELDS} - {column.use for column in columns})
    taken = {*known, *RESERVED_FIELD_NAMES, *map(fold, existing)}

    def name_of(part: Column) -> str:
        if part.use == OWN:
            return _take_name(part.field_name or sheet.short_header(part.header), taken)
        return "" if part.use == SKIP else part.use

    return {column.header: "/".join(map(name_of, _parts(column))) for column in columns}


def _take_name(header: str, taken: set[str]) -> str:
    stem = "_".join(re.findall(r"[^\W_]+", fold(header)))[:_LONGEST_FIELD_NAME]
    if not stem[:1].isalpha():
        stem = f"field_{stem}".rstrip("_")
    name, number = stem, 1
    while name in taken:
        number += 1
        name = f"{stem}_{number}"
    taken.add(name)
    return name


def _label(header: str) -> str:
    """Write `skill_combat` or `retreatCost` as people do. Any other header keeps its spelling."""
    if not _PROGRAMMERS_HEADER.fullmatch(header):
        return _UNDERSCORE.sub(" ", header)
    words = [header] if len(header) <= 2 else words_of(header)  # `d6` is one word.
    words = words[1:] if words[1:] and words[0] == "card" else words
    label = " ".join(words[:-1] if words[1:] and words[-1] == "code" else words)
    return label.upper() if len(label) <= 2 else label.capitalize()


def _are_figures(sheet: Sheet, header: str) -> bool:
    return "name" not in roles_of(header) and not sheet.mostly(header, has_letters)


def _table(sheet: Sheet, column: Column, spellings: Collection[str]) -> dict[str, Any]:
    """The header becomes a label or an alias, so that the sheet needs no mapping next time."""
    header, reading = column.header, column.reading
    # What follows an unknown word may be a rule, as in `Bonus (if you hold the bridge)`.
    is_known = column.role or column.use != OWN
    label = _label(sheet.short_header(header) if is_known else sheet.plain_header(header))
    aliases = [*sheet.other_headers.get(header, ())]
    if column.use == OWN:
        table: dict[str, Any] = {"type": reading.kind.value}
        word = flag_word(header, sheet.tallies[header]) if reading.kind is Kind.FLAG else None
        table["label"] = label = word if word and fold(word) != fold(header) else label
        # The default layout knows these two by name.
        if column.role in ("cost", "subtitle") and column.role not in spellings:
            aliases.append(column.role)
        table |= {"printing": True} if column.on_printing else {}
    else:
        known = KNOWN_FIELDS[column.use]
        usual = {squash(name) for name in (*known.spellings, *known.usual_names)}
        says_more = column.use in roles_of(header) or not header.startswith("Column ")
        table = {"label": label} if usual.isdisjoint(singulars(label)) and says_more else {}
        label = table.get("label", known.name)
        if column.use == "name" and table and _are_figures(sheet, header):
            aliases.append(FIGURE)
    if squash(label) != squash(header):
        aliases.insert(0, header)
    table |= {"aliases": aliases} if aliases else {}
    if column.shown is not Shown.FACE:
        table |= {"private": True} if column.shown is Shown.PRIVATE else {"face": False}
    return table | reading_keys(reading)
