"""A later sheet's columns that hold what a field has, under another header."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import islice

from cardbase.spreadsheets.card_rows.card_tables import chosen_tables
from cardbase.spreadsheets.card_rows.columns import SHEET_FIELDS, ColumnMatcher
from cardbase.spreadsheets.card_rows.headers import roles_of, without_explanation
from cardbase.spreadsheets.card_rows.made_names import name_from
from cardbase.spreadsheets.later_sheets.known_rows import (
    MOST_ROWS_COMPARED,
    Matched,
    held_cells,
    is_used,
    known_rows,
    spelt,
)
from cardbase.spreadsheets.planning.options import ImportOptions, OptionName
from cardbase.spreadsheets.reading.tables import Table
from rules import CardPool, Field, Problem
from rules.folding import fold, squash

_FEWEST_ALIKE = 3
_OF_THE_SHEET = ("id", "art", "copies")
_MAP = OptionName("--map COLUMN=FIELD")
_ALIKE = 0.8  # Of the filled cells. Some may have been edited along with the header.


def renamed_columns(pool: CardPool, matched: Sequence[Matched]) -> dict[str, Field]:
    """Give, by header, the field that no column fills any more, and whose values stand there."""
    if not (free := _free_headers(pool, matched)):
        return {}
    filled = {name for _, places in matched for name in places}
    rows = list(islice(known_rows(pool, matched), MOST_ROWS_COMPARED))
    cards = {card for _, namesakes in rows for card in namesakes}
    fields = {**{name: SHEET_FIELDS[name] for name in _OF_THE_SHEET}, **pool.game.fields}
    lost = [f for f in fields.values() if f.name not in filled and is_used(f, cards)]
    # A sheet of corrections lacks most columns, and one of its own may be like them by chance.
    if sum(not field.on_printing for field in lost) > len(free) + 1:
        return {}
    columns = {header: [spelt(cells.get(header, "")) for cells, _ in rows] for header in free}
    pairs = []
    for field in lost:
        held = held_cells(field, rows)
        for header in free:
            least = _ALIKE if _only_explains(header, field) else 0
            pairs.append((max(least, _likeness(columns[header], held, field)), header, field))
    found: dict[str, Field] = {}
    for likeness, header, field in sorted(pairs, key=lambda pair: -pair[0]):
        if likeness >= _ALIKE and header not in found and field not in found.values():
            found[header] = field
    return found


def renamed_names(
    pool: CardPool, tables: Sequence[Table], options: ImportOptions
) -> dict[str, str]:
    """Map the column that has the known cards' names, where no header says which that is."""
    matcher, tables = ColumnMatcher(pool.game, options), chosen_tables(tables, options)
    if not pool.game.keep_cells or any(map(matcher.has_names, tables)):
        return {}
    found = {
        header: count
        for table in tables
        for at, header in enumerate(table.header)
        if header and not matcher.named(header) and fold(header) not in matcher.chosen
        if (count := _known_names(pool, table, at))
    }
    field = "name" if pool.game.fields["name"].face else "text"
    return {max(found, key=found.__getitem__): field} if found else {}


def moved_columns(pool: CardPool, tables: Sequence[Table], options: ImportOptions) -> list[Problem]:
    """Without a header, columns go by their places, so one that moves would fill another field."""
    matcher = ColumnMatcher(pool.game, options)
    headless = [t for t in chosen_tables(tables, options) if t.guessed_header]
    found = (_first_moved(pool, matcher, table) for table in headless if pool.game.keep_cells)
    return [problem for problem in found if problem]


def _first_moved(pool: CardPool, matcher: ColumnMatcher, table: Table) -> Problem | None:
    names = max(range(len(table.header)), key=lambda at: _known_names(pool, table, at))
    rows = list(known_rows(pool, [(table, {"name": names})]))
    columns = {h: [spelt(cells[h]) for cells, _ in rows] for h in table.header if h}
    fields = {**pool.game.fields, **{f.name: f for h in columns for f in matcher.named(h)}}
    held = {name: held_cells(field, rows) for name, field in fields.items()}

    def holds(header: str, field: Field) -> bool:
        return _likeness(columns[header], held[field.name], field) >= _ALIKE

    kept = {h: field for h in columns for field in matcher.named(h) if holds(h, field)}
    lost = [f for f in fields.values() if f not in kept.values() and f.name != "name"]
    for header in columns:
        if header not in kept and fold(header) not in matcher.chosen:
            for field in (each for each in lost if holds(header, each)):
                values = {"name": header, "other": field.label, "map": _MAP}
                return Problem("columns_moved", values, file=table.file)
    return None


def _known_names(pool: CardPool, table: Table, at: int) -> int:
    """Count the cards that a column names, if that is what most of its cells do."""
    names = {cells[at] for _, cells in table.rows[:MOST_ROWS_COMPARED]} - {""}
    names = names if pool.game.fields["name"].face else set(map(name_from, names))
    known = sum(bool(pool.names.find(name, loosely=False)) for name in names)
    return known if known >= max(_FEWEST_ALIKE, len(names) / 2) else 0


def _free_headers(pool: CardPool, matched: Sequence[Matched]) -> list[str]:
    """Those that fill no field, or a built-in one that the game has never used, as `Type` may."""
    fields: defaultdict[str, list[Field | None]] = defaultdict(list)
    for table, places in matched:
        for at, header in enumerate(table.header):
            fields[header] += [
                pool.game.fields.get(n) for n, place in places.items() if place == at
            ]
    return [
        header
        for header, each in fields.items()
        if header and all(f and f.built_in and not is_used(f, pool.cards) for f in each)
    ]


def _only_explains(header: str, field: Field) -> bool:
    """Whether the header still begins as the field's did, whatever its cells have become."""
    if (bare := without_explanation(header)) == header:
        return False
    known = {squash(without_explanation(each)) for each in field.spellings}
    return squash(bare) in known or (field.name in _OF_THE_SHEET and field.name in roles_of(bare))


def _likeness(cells: Sequence[str], held: Sequence[set[str]], field: Field) -> float:
    """Give the part of a column's cells that the cards of their rows have in this field."""
    compared = [(text, own) for text, own in zip(cells, held, strict=True) if text or "" not in own]
    alike = [text for text, own in compared if text in own]
    # Every printing has one copy, whether or not a column ever said so.
    varies = len(set(alike)) > 1 or not field.on_printing
    # Where few cards have a value, that the same few have it tells as much.
    is_sparse_twin = 0 < len(alike) == len(compared) <= len(cells) - _FEWEST_ALIKE
    is_telling = varies and (len(alike) >= _FEWEST_ALIKE or is_sparse_twin)
    return len(alike) / len(compared) if is_telling else 0
