"""The choices for a sheet's columns, written as the tables of a game file."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

from cardbase.spreadsheets.planning.cells import Cells
from cardbase.spreadsheets.proposals.columns import (
    KNOWN_FIELDS,
    OWN,
    SHARED,
    SKIP,
    Column,
    Sheet,
    shared_labels,
)
from cardbase.spreadsheets.proposals.kinds import flag_word
from rules import CardPool, InputError, Kind, parse_game
from rules.definition.vocabulary import RESERVED_FIELD_NAMES
from rules.folding import fold, singulars, squash
from rules.model.fields import BUILT_IN_FIELDS, DEFAULT_SYMBOLS
from rules.model.game import FORMAT_VERSION

_LONGEST_FIELD_NAME = 40


@dataclass(frozen=True)
class Schema:
    tables: dict[str, Any]  # `identity`, `fields` and `colors`.
    fields: dict[str, str]  # By header: blank to skip it, and `a/b` if two fields share it.
    terms: dict[str, list[str]]  # The sheet's types, colours and rarities, by field.


def write_schema(sheet: Sheet, columns: Sequence[Column]) -> Schema:
    names = _field_names(columns)
    fields = {
        name: table
        for column in columns
        for name, part in zip(names[column.header].split("/"), _parts(column), strict=True)
        if (part.use == OWN or part.use in BUILT_IN_FIELDS) and (table := _table(sheet, part))
    }
    identity = ["name", *(names[column.header] for column in columns if column.identifies)]
    tables: dict[str, Any] = {"identity": identity, "fields": fields}
    terms = _terms(sheet, columns, fields)
    colors = [_color(name) for name in terms.get("color", ())]
    # Declaring colours closes their list, which is only worth it for the hex codes.
    if any("hex" in color for color in colors):
        tables["colors"] = colors
    return Schema(tables, names, terms)


def _parts(column: Column) -> list[Column]:
    if column.use != SHARED:
        return [column]
    return [replace(column, header=label, use=OWN) for label in shared_labels(column.header)]


def _field_names(columns: Sequence[Column]) -> dict[str, str]:
    taken = {*BUILT_IN_FIELDS, *RESERVED_FIELD_NAMES}
    taken |= {column.use for column in columns if column.use in KNOWN_FIELDS}

    def name_of(part: Column) -> str:
        if part.use == OWN:
            return _take_name(part.header, taken)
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


def _table(sheet: Sheet, column: Column) -> dict[str, Any]:
    """The header becomes a label or an alias, so that the sheet needs no mapping next time."""
    header, reading = column.header, column.reading
    table: dict[str, Any] = {}
    if column.use == OWN:
        table = {"type": reading.kind.value, "label": header}
        word = flag_word(header, sheet.tallies[header]) if reading.kind is Kind.FLAG else None
        if word and fold(word) != fold(header):
            table |= {"label": word, "aliases": [header]}
    else:
        known = KNOWN_FIELDS[column.use]
        usual = {squash(name) for name in (*known.spellings, *known.usual_names)}
        if usual.isdisjoint(singulars(header)):
            table = {"label": header}
        elif squash(header) != known.name:
            table = {"aliases": [header]}
    if reading.kind is Kind.NUMBER and set(reading.symbols) != set(DEFAULT_SYMBOLS):
        table["symbols"] = list(reading.symbols)
    if reading.kind is Kind.TERMS:
        options = {"separator": reading.separator, "case_sensitive": reading.case_sensitive}
        table |= {name: value for name, value in options.items() if value}
    return table


def _terms(sheet: Sheet, columns: Sequence[Column], fields: dict[str, Any]) -> dict[str, list[str]]:
    header = {"format_version": FORMAT_VERSION, "slug": "new", "name": "New"}
    game = parse_game(header | {"fields": fields})
    cells = Cells(CardPool(game, []))
    for column in columns:
        if column.use in ("type", "color", "rarity"):
            read = cells.reader(game.fields[column.use])
            for text in sheet.tallies[column.header]:
                with suppress(InputError):  # The import reports these, with their rows.
                    read(text)
    return cells.new_terms()


def _color(name: str) -> dict[str, str]:
    from PIL import ImageColor

    if squash(name) not in ImageColor.colormap:
        return {"name": name}
    return {"name": name, "hex": "#" + bytes(ImageColor.getrgb(squash(name))).hex()}
