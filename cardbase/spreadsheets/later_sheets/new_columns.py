"""The columns of a later sheet that fill no field, proposed as those of a new game are."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import islice

from cardbase.spreadsheets.later_sheets.additions import MOST_EXAMPLES, Addition
from cardbase.spreadsheets.later_sheets.known_rows import Matched, matched_tables
from cardbase.spreadsheets.later_sheets.renamed_columns import renamed_columns
from cardbase.spreadsheets.matching.printings import printing_values
from cardbase.spreadsheets.planning.options import ImportOptions
from cardbase.spreadsheets.proposals.columns import KNOWN_FIELDS, Column, propose, propose_column
from cardbase.spreadsheets.proposals.fields import relabelling, write_schema
from cardbase.spreadsheets.proposals.sheets import Sheet
from cardbase.spreadsheets.reading.tables import Table
from rules import CardPool, Game, InputError
from rules.folding import fold


def new_columns(pool: CardPool, tables: Sequence[Table], options: ImportOptions) -> list[Addition]:
    matched = list(matched_tables(pool.game, tables, options))
    settled = {fold(table.header[at]) for table, places in matched for at in places.values()}
    if pool.game.keep_cells:
        settled -= set(_outranked(matched))
    renamed = renamed_columns(pool, matched) if pool.game.keep_cells else {}
    was = {fold(header): field for header, field in renamed.items()}
    settled = (settled - was.keys()) | {"", *map(fold, options.columns)}
    new = {
        fold(header)
        for table, _ in matched
        for at, header in enumerate(table.header)
        if fold(header) not in settled and any(cells[at] for _, cells in table.rows)
    }
    if not new:
        return []
    try:
        sheet = Sheet.of_tables([table for table, _ in matched])
    except InputError:  # It has more columns than a game can be made from.
        return []
    columns = [
        column
        if column.use not in KNOWN_FIELDS
        or (fold(column.header) not in was and _is_free(column, pool, matched, options))
        else propose_column(sheet, column.header, "")
        for column in propose(sheet)
        if fold(column.header) in new
    ]
    schema = write_schema(sheet, columns, taken=pool.game.fields)
    found = []
    for column in columns:
        names = schema.fields[column.header]
        own = {
            name: {key: v for key, v in table.items() if key not in ("face", "private")}
            for name, table in schema.tables["fields"].items()
            if name in names.split("/") and column.use not in KNOWN_FIELDS
        }
        examples = tuple(islice(sheet.tallies[column.header], MOST_EXAMPLES))
        place = column.shown.value if own else ""
        addition = Addition("column", names, column.header, examples, tables=own, place=place)
        if known := was.get(fold(column.header)):
            has_label = known.name in pool.game.fields
            relabelled = {known.name: relabelling(known, sheet, column.header)} if has_label else {}
            same = replace(addition, field_name=known.name, tables=relabelled, place="")
            addition = replace(same, otherwise=addition, old_label=known.label)
        found.append(addition)
    filled = {fold(each.name): each.field_name for each in found} | {
        fold(table.header[at]): name for table, places in matched for name, at in places.items()
    }
    unplaced = new - {fold(each.name) for each in found}
    return [*found, *(each for each in _synonyms(sheet, filled) if fold(each.name) in unplaced)]


def _outranked(matched: Sequence[Matched]) -> Iterator[str]:
    """`Title` may give the names in one tab, and in another stand beside them and fill nothing."""
    naming = {fold(table.header[places["name"]]) for table, places in matched}
    for table, places in matched:
        for at, header in enumerate(map(fold, table.header)):
            if header in naming and at not in places.values() and any(c[at] for _, c in table.rows):
                yield header


def _synonyms(sheet: Sheet, filled: Mapping[str, str]) -> Iterator[Addition]:
    """Give the headers that are one tab's word for another's column, as `Effect` for `Text`."""
    for joined, others in sheet.other_headers.items():
        if name := filled.get(fold(joined)):
            yield from (Addition("column", name, header) for header in others)


def mappings_for(
    columns: Collection[Addition],
    before: Game,
    after: Game,
    tables: Sequence[Table],
    options: ImportOptions,
) -> dict[str, str]:
    """Map the new columns that their headers would not place, and those that they would oust."""
    if not columns:
        return {}
    wanted = _fields_by_header(before, tables, options) | {c.name: c.field_name for c in columns}
    mapped: dict[str, str] = {}
    while True:
        met = _fields_by_header(
            after, tables, replace(options, columns={**options.columns, **mapped})
        )
        astray = {h: n for h, n in wanted.items() if met.get(h) != n and h not in mapped}
        if not astray:
            return mapped
        mapped |= astray


def _fields_by_header(
    game: Game, tables: Sequence[Table], options: ImportOptions
) -> dict[str, str]:
    return {
        table.header[place]: "/".join(name for name, at in places.items() if at == place)
        for table, places in matched_tables(game, tables, options)
        for place in places.values()
    }


def _is_free(
    column: Column, pool: CardPool, matched: Sequence[Matched], options: ImportOptions
) -> bool:
    """Whether a column may fill the field that it seems to be. A guess overwrites nothing."""
    for table, places in matched:
        if fold(column.header) not in map(fold, table.header):
            continue
        if column.use in places:
            return False
        if column.use == "copies" and options.count_rows:
            continue  # It takes the place of repeated rows.
        names = {cells[places["name"]] for _, cells in table.rows}
        for card in (card for name in names for card in pool.names.find(name, loosely=False)):
            held = (card.values, *map(printing_values, card.printings))
            # One copy is what a printing has until a sheet says otherwise.
            if any(values.get(column.use) not in (None, 1) for values in held):
                return False
    return True
