"""What somebody chose for an import, and which of it the game remembers."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

import rules
from cardbase.spreadsheets.card_rows.columns import SHEET_FIELDS
from cardbase.spreadsheets.planning.options import ImportOptions
from cardbase.spreadsheets.reading.sources import Bundle

SWITCHES = (
    "sort_tags",
    "hide_samples",
    "add_only",
    "skip_bad_rows",
    "retire_absent",
    "replace_printings",
    "allow_renames",
    "ignore_ids",
)
# The others can lose or withhold data, so they are asked for each time.
_REMEMBERED_SWITCHES = ("sort_tags",)


@dataclass
class Choices:
    """The mappings are those of ImportOptions, but may name columns that a sheet lacks."""

    columns: dict[str, str] = field(default_factory=dict)
    constants: dict[str, str] = field(default_factory=dict)  # A blank one is yet to be filled in.
    terms: dict[str, dict[str, str]] = field(default_factory=dict)
    blocks: dict[str, str] = field(default_factory=dict)
    apart: list[str] = field(default_factory=list)
    switches: list[str] = field(default_factory=list)
    skipped_tables: list[str] = field(default_factory=list)
    # How the sheet that made the game was read.
    nameless_tables: list[str] = field(default_factory=list)
    empty_columns: list[str] = field(default_factory=list)
    lists: list[str] = field(default_factory=list)
    file_editions: bool = False
    count_rows: bool = False
    headerless: bool = False
    plain: bool = False
    # These hold for one import.
    encodings: dict[str, str] = field(default_factory=dict)  # By file.
    wanted_tables: list[str] = field(default_factory=list)  # Although they seem to hold no cards.
    renames: dict[str, str] = field(default_factory=dict)
    answers: dict[str, str] = field(default_factory=dict)  # "same" or "distinct", by a row's name.
    erasures: dict[str, str] = field(default_factory=dict)  # "yes", by field.
    additions: dict[str, str] = field(default_factory=dict)  # Answers, by an addition's key.

    def options(self) -> ImportOptions:
        switches: dict[str, Any] = {name: name in self.switches for name in SWITCHES}
        return ImportOptions(
            columns=self.columns,
            constants={name: value for name, value in self.constants.items() if value},
            terms=self.terms,
            blocks=self.blocks,
            apart=self.apart,
            skipped_tables=self.skipped_tables,
            nameless_tables=self.nameless_tables,
            empty_columns=self.empty_columns,
            lists=self.lists,
            file_editions=self.file_editions,
            count_rows=self.count_rows,
            renames=self.renames,
            erase=list(self.erasures),
            same=[name for name, answer in self.answers.items() if answer == "same"],
            distinct=[name for name, answer in self.answers.items() if answer == "distinct"],
            **switches,
        )

    def reading(self, bundle: Bundle) -> Bundle:
        """Give the bundle with each sheet set to be read as chosen."""
        sheets = [
            replace(each, encoding=self.encodings.get(each.name, each.encoding), plain=self.plain)
            for each in bundle.sheets
        ]
        if self.headerless or self.lists:  # A list's header looks like any of its cards.
            sheets = [replace(each, header=not self.headerless) for each in sheets]
        return replace(bundle, sheets=sheets)

    def to_remember(self) -> dict[str, Any]:
        kept = {
            "columns": self.columns,
            "constants": self.options().constants,
            "terms": self.terms,
            "blocks": self.blocks,
            "apart": self.apart,
            "switches": [name for name in self.switches if name in _REMEMBERED_SWITCHES],
            "skipped_tables": self.skipped_tables,
            "nameless_tables": self.nameless_tables,
            "empty_columns": self.empty_columns,
            "lists": self.lists,
            "file_editions": self.file_editions,
            "count_rows": self.count_rows,
            "headerless": self.headerless,
            "plain": self.plain,
        }
        return {name: value for name, value in kept.items() if value}


def sheet_fields(game: rules.Game) -> dict[str, rules.Field]:
    return {**game.fields, **{n: f for n, f in SHEET_FIELDS.items() if n not in game.fields}}


def recall(remembered: Mapping[str, Any], game: rules.Game) -> Choices:
    """Give the last import's choices, less those about fields that the game no longer has.

    They may have come in a game's zip or through the admin, so any that is misshapen is dropped.
    """
    fields = sheet_fields(game).keys()
    terms = kept if isinstance(kept := remembered.get("terms"), dict) else {}
    return Choices(
        columns={
            header: names
            for header, names in _pairs(remembered.get("columns")).items()
            if not names or fields >= set(names.split("/"))
        },
        constants={n: v for n, v in _pairs(remembered.get("constants")).items() if n in fields},
        terms={n: pairs for n in fields if (pairs := _pairs(terms.get(n)))},
        blocks=_pairs(remembered.get("blocks")),
        apart=sorted(set(_texts(remembered.get("apart")))),
        switches=[n for n in _texts(remembered.get("switches")) if n in _REMEMBERED_SWITCHES],
        skipped_tables=_texts(remembered.get("skipped_tables")),
        nameless_tables=_texts(remembered.get("nameless_tables")),
        empty_columns=[n for n in _texts(remembered.get("empty_columns")) if n in fields],
        lists=_texts(remembered.get("lists")),
        file_editions=bool(remembered.get("file_editions")),
        count_rows=bool(remembered.get("count_rows")),
        headerless=bool(remembered.get("headerless")),
        plain=bool(remembered.get("plain")),
    )


def _pairs(value: object) -> dict[str, str]:
    pairs = value.items() if isinstance(value, dict) else ()
    return {key: text for key, text in pairs if isinstance(text, str)}


def _texts(value: object) -> list[str]:
    return [text for text in value if isinstance(text, str)] if isinstance(value, list) else []
