"""What somebody chose on an import's preview, and which of it the game remembers."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import rules
from cardbase.spreadsheets.planning.columns import SHEET_FIELDS
from cardbase.spreadsheets.planning.options import ImportOptions
from cardbase.spreadsheets.reading.tables import Source
from rules.folding import fold

SWITCHES = (
    "sort_tags",
    "hide_samples",
    "add_only",
    "skip_bad_rows",
    "retire_absent",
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
    tabs: dict[str, str] = field(default_factory=dict)  # By file.
    encodings: dict[str, str] = field(default_factory=dict)  # By file.
    skipped_tables: list[str] = field(default_factory=list)
    # How the sheet that made the game was read.
    file_editions: bool = False
    count_rows: bool = False
    headerless: bool = False

    def options(self, headers: Collection[str] | None = None) -> ImportOptions:
        """With `headers`, only the mappings of those columns."""
        present = set(map(fold, self.columns if headers is None else headers))
        return ImportOptions(
            columns={text: name for text, name in self.columns.items() if fold(text) in present},
            constants={name: value for name, value in self.constants.items() if value},
            terms=self.terms,
            blocks=self.blocks,
            apart=self.apart,
            skipped_tables=self.skipped_tables,
            file_editions=self.file_editions,
            count_rows=self.count_rows,
            **{name: name in self.switches for name in SWITCHES},
        )

    def sources(self, uploaded: Sequence[Source]) -> list[Source]:
        return [
            replace(each, tab=self.tabs.get(each.name), encoding=self.encodings.get(each.name))
            for each in uploaded
        ]

    def to_remember(self) -> dict[str, Any]:
        kept = {
            "columns": self.columns,
            "constants": self.options().constants,
            "terms": self.terms,
            "blocks": self.blocks,
            "apart": self.apart,
            "switches": [name for name in self.switches if name in _REMEMBERED_SWITCHES],
            "skipped_tables": self.skipped_tables,
            "file_editions": self.file_editions,
            "count_rows": self.count_rows,
            "headerless": self.headerless,
        }
        return {name: value for name, value in kept.items() if value}


def sheet_fields(game: rules.Game) -> dict[str, rules.Field]:
    return {**game.fields, **SHEET_FIELDS}


def recall(remembered: dict[str, Any], game: rules.Game) -> Choices:
    """The last import's choices, less those about fields that the game no longer has."""
    fields = sheet_fields(game)
    columns = remembered.get("columns", {})
    return Choices(
        columns={text: name for text, name in columns.items() if not name or name in fields},
        constants={n: v for n, v in remembered.get("constants", {}).items() if n in fields},
        terms={n: v for n, v in remembered.get("terms", {}).items() if n in fields},
        blocks=remembered.get("blocks", {}),
        apart=remembered.get("apart", []),
        switches=[name for name in _REMEMBERED_SWITCHES if name in remembered.get("switches", ())],
        skipped_tables=remembered.get("skipped_tables", []),
        file_editions=bool(remembered.get("file_editions")),
        count_rows=bool(remembered.get("count_rows")),
        headerless=bool(remembered.get("headerless")),
    )
