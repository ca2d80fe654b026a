"""The flags of `import_cards`, laid over the choices that a game remembers."""

import shlex
from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any

from django.utils.translation import gettext as _

import rules
from cardbase.spreadsheets.card_rows.columns import ColumnMatcher
from cardbase.spreadsheets.planning.options import ImportOptions
from cardbase.spreadsheets.reading.tables import table_name
from cardbase.workshop.imports.choices import SWITCHES, Choices
from cardbase.workshop.imports.previews import Preview
from rules import InputError, Problem
from rules.folding import fold


def read_flags(flags: Mapping[str, Any]) -> ImportOptions:
    return ImportOptions(
        # A header or a value may hold an equals sign, and a field's name never does.
        columns=_pairs([text.rpartition("=") for text in flags["map"]], "COLUMN=FIELD"),
        constants=_pairs([text.partition("=") for text in flags["set"]], "FIELD=VALUE"),
        terms=_terms(flags["map_term"]),
        blocks=_pairs([text.partition("=") for text in flags["block"]], "EDITION=BLOCK"),
        renames=_pairs([text.partition("=") for text in flags["rename"]], "OLD=NEW"),
        **{name: flags[name] for name in ("apart", "same", "distinct", "erase", *SWITCHES)},
    )


def not_overruled(remembered: Choices, given: ImportOptions, game: rules.Game) -> Choices:
    """Give the remembered choices about which the flags say nothing."""
    field = ColumnMatcher(game, ImportOptions()).require
    parts = (part for names in given.columns.values() if names for part in names.split("/"))
    filled = {field(name).name for name in (*parts, *given.constants)}
    headers, editions = set(map(fold, given.columns)), set(map(fold, given.blocks))
    return replace(
        remembered,
        # A column whose field the flags fill otherwise is skipped.
        columns={
            header: names if filled.isdisjoint(names.split("/")) else ""
            for header, names in remembered.columns.items()
            if fold(header) not in headers
        },
        constants={name: v for name, v in remembered.constants.items() if name not in filled},
        blocks={name: v for name, v in remembered.blocks.items() if fold(name) not in editions},
    )


def with_remembered(given: ImportOptions, remembered: Choices, game: rules.Game) -> ImportOptions:
    known, field = remembered.options(), ColumnMatcher(game, ImportOptions()).require
    terms = {name: dict(pairs) for name, pairs in known.terms.items()}
    for name, pairs in given.terms.items():
        terms.setdefault(field(name).name, {}).update(pairs)
    return replace(
        given,
        columns={**known.columns, **given.columns},
        constants={**known.constants, **given.constants},
        terms=terms,
        blocks={**known.blocks, **given.blocks},
        apart=[*known.apart, *given.apart],
        sort_tags=known.sort_tags or given.sort_tags,
        skipped_tables=known.skipped_tables,
        nameless_tables=known.nameless_tables,
        empty_columns=known.empty_columns,
        lists=known.lists,
        file_editions=known.file_editions,
        count_rows=known.count_rows,
    )


def describe_remembered(remembered: Choices, preview: Preview) -> Iterator[str]:
    """Name the remembered choices that bear on these sheets, as flags where there are some."""
    headers = {fold(header) for each in preview.plan.headers.values() for header in each}
    yield from (
        shlex.join(pair)
        for pair in (
            *(("--map", f"{h}={n}") for h, n in remembered.columns.items() if fold(h) in headers),
            *(("--set", f"{name}={value}") for name, value in remembered.constants.items()),
            *(
                ("--map-term", f"{name}:{old}={new}")
                for name, pairs in remembered.terms.items()
                for old, new in pairs.items()
            ),
            *(("--block", f"{edition}={block}") for edition, block in remembered.blocks.items()),
            *(("--apart", name) for name in remembered.apart),
        )
    )
    if "sort_tags" in remembered.switches:
        yield "--sort-tags"
    if remembered.plain:
        yield "--plain"
    for table in preview.tables:
        if table.file not in preview.plan.headers and table_name(table) not in preview.side_tables:
            yield _("“%(name)s” is skipped") % {"name": table_name(table)}
    if remembered.headerless and any(table.guessed_header for table in preview.tables):
        yield _("the sheet has no header")
    if any(table.lists for table in preview.tables):
        yield _("each column is a list of cards")
    if remembered.file_editions:
        yield _("each file or tab is an edition")


def _terms(texts: list[str]) -> dict[str, dict[str, str]]:
    terms: dict[str, dict[str, str]] = {}
    for text in texts:
        field, _colon, pair = text.partition(":")
        old, sign, new = pair.partition("=")
        if not (field.strip() and old.strip() and sign):
            raise InputError(Problem("bad_pair", {"name": text, "shape": "FIELD:TERM=TERM"}))
        terms.setdefault(field.strip(), {})[old.strip()] = new.strip()
    return terms


def _pairs(partitions: list[tuple[str, str, str]], shape: str) -> dict[str, str]:
    for parts in partitions:
        if not parts[0].strip() or not parts[1]:
            raise InputError(Problem("bad_pair", {"name": "".join(parts), "shape": shape}))
    return {left.strip(): right.strip() for left, _sign, right in partitions}
