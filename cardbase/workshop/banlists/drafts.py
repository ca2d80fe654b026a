"""An unsaved ban list: changing it by name, trying it on the game, and saving it."""

import hashlib
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from datetime import date

from django.conf import settings

import rules
from cardbase.catalogue.models import BanList, Game
from cardbase.core.files.decoding import decode
from cardbase.spreadsheets.banlists import read_banlists
from cardbase.spreadsheets.card_rows.cells import MOST_COPIES, whole_number
from cardbase.spreadsheets.reading.tables import Source, Table, read_tables
from cardbase.workshop.editing import editing
from cardbase.workshop.imports.importing import store_banlist
from cardbase.workshop.reviewing import ChangedMeanwhileError
from rules import CardPool, InputError, Problem
from rules.folding import fold, squash, tidy

LONGEST_NAME = 500
_NAME_HEADERS = ("card", "name", "cardname")
_LIMITED_LINES = (
    re.compile(r"(?P<max>\d+)x? (?P<name>.+)"),
    re.compile(r"(?P<name>.+?) ?[,;:=] ?(?P<max>\d+)"),
)


def with_entries(
    pool: CardPool, limits: Mapping[str, int], entries: Mapping[str, int]
) -> dict[str, int]:
    """Each entry replaces any other spelling of its name. Of its own twins, the lower holds."""
    added: dict[object, tuple[str, int]] = {}
    for name, most in entries.items():
        key = _same_for(pool, name)
        added[key] = (_spelling(pool, name), min(most, added.get(key, (name, most))[1]))
    kept = {name: most for name, most in limits.items() if _same_for(pool, name) not in added}
    return kept | dict(added.values())


def without_entry(pool: CardPool, limits: Mapping[str, int], name: str) -> dict[str, int]:
    key = _same_for(pool, name)
    return {other: most for other, most in limits.items() if _same_for(pool, other) != key}


def mended(pool: CardPool, limits: Mapping[str, int], old: str, new: str) -> dict[str, int]:
    """The entry under another name. If that is listed already, the lower limit holds."""
    keys = {_same_for(pool, old), _same_for(pool, new)}
    twins = [most for name, most in limits.items() if _same_for(pool, name) in keys]
    return with_entries(pool, without_entry(pool, limits, old), {new: min(twins, default=0)})


def carried_over(
    pool: CardPool, limits: Mapping[str, int], old: Mapping[str, int], new: Mapping[str, int]
) -> dict[str, int]:
    """Make the changes that turned the list `old` into `limits` to the list `new`."""
    before, after = ({_same_for(pool, n): most for n, most in e.items()} for e in (old, limits))
    lifted = before.keys() - after.keys()
    changed = {n: most for n, most in limits.items() if before.get(_same_for(pool, n)) != most}
    kept = {name: most for name, most in new.items() if _same_for(pool, name) not in lifted}
    return with_entries(pool, kept, changed)


def read_entries(pool: CardPool, source: Source, format_id: str, since: date) -> dict[str, int]:
    """From a sheet with a card column, or from lines such as `Imp`, `1 Imp` and `Imp, 1`."""
    table = None
    with suppress(InputError):
        tables = read_tables(source, _score, settings.LIMITS)
        table = max(tables, key=lambda each: _score(each.header))
    if table is None or not _score(table.header):
        return _checked(_from_lines(pool, decode(source.data)[0]), source.name)
    if not {"format", "from"} <= set(map(squash, table.header)):
        return _checked(_from_columns(table), source.name)
    lists = [e for e in read_banlists(pool, source, settings.LIMITS)[0] if e.format == format_id]
    chosen = lists if len(lists) == 1 else [each for each in lists if each.since == since]
    if not chosen:
        values = {"name": format_id, "date": since}
        raise InputError(Problem("no_such_banlist", values, file=source.name))
    return dict(chosen[0].limits)


def draft_pool(pool: CardPool, draft: rules.BanList | None, replaces: BanList | None) -> CardPool:
    """The game with the draft in place of a stored list. No draft stands for a deletion."""
    gone = {(each.format, each.since) for each in (draft, replaces) if each}
    lists = [each for each in pool.banlists if (each.format, each.since) not in gone]
    return CardPool(pool.game, pool.cards, lists + ([draft] if draft else []), limits=pool.limits)


def fingerprint(game: Game, format_id: str) -> str:
    """Of all the format's lists, since a new one is a copy of another."""
    lists = game.banlists.filter(format=format_id)
    rows = sorted(map(repr, lists.values_list("since", "entries__name", "entries__max")))
    return hashlib.sha256(repr(rows).encode()).hexdigest()


def apply_draft(game: Game, draft: rules.BanList, replaces: BanList | None, reviewed: str) -> None:
    with editing(game) as edit:
        if fingerprint(game, draft.format) != reviewed:
            raise ChangedMeanwhileError
        if replaces:
            edit.put(replaces, since=draft.since)
        store_banlist(edit, draft)


def delete_banlist(game: Game, row: BanList, reviewed: str) -> None:
    with editing(game) as edit:
        if fingerprint(game, row.format) != reviewed:
            raise ChangedMeanwhileError
        edit.remove(row)


def _same_for(pool: CardPool, name: str) -> object:
    return frozenset(pool.names.find(name)) or fold(name)


def _spelling(pool: CardPool, name: str) -> str:
    cards = pool.names.find(name)
    if len(cards) == 1:
        return pool.names.label(cards[0])
    return tidy(name)


def _score(cells: Sequence[str]) -> int:
    headers = set(map(squash, cells))
    return 0 if headers.isdisjoint(_NAME_HEADERS) else 1 + len(headers & {"max", "format", "from"})


def _from_columns(table: Table) -> Iterator[tuple[int, str, str]]:
    for line, cells in table.rows:
        if overflow := table.overflow(cells):
            raise InputError(overflow).at(file=table.file, line=line)
        row = dict(zip(map(squash, table.header), cells, strict=False))
        name = next(row[header] for header in _NAME_HEADERS if header in row)
        yield line, tidy(name), tidy(row.get("max", "")) or "0"


def _from_lines(pool: CardPool, text: str) -> Iterator[tuple[int, str, str]]:
    for number, raw in enumerate(text.split("\n"), start=1):
        line = tidy(re.sub(r"\t(?=\d+\s*$)", ",", raw))
        if line.startswith(("#", "//")):
            continue
        # A card's own name may start or end with a number.
        whole = len(line) > LONGEST_NAME or pool.names.find(line, loosely=False)
        found = None if whole else _LIMITED_LINES[1].fullmatch(line)
        found = found or (None if whole else _LIMITED_LINES[0].fullmatch(line))
        yield (number, found["name"], found["max"]) if found else (number, line, "0")


def _checked(rows: Iterator[tuple[int, str, str]], file: str) -> dict[str, int]:
    entries: dict[str, int] = {}
    problems: list[Problem] = []
    for line, name, text in rows:
        try:
            if len(name) > LONGEST_NAME:
                raise InputError(Problem("cell_too_long", {"limit": LONGEST_NAME}))
            if name:
                most = whole_number(text, most=MOST_COPIES)
                entries[name] = min(most, entries.get(name, most))
        except InputError as error:
            problems += error.at(file=file, line=line).problems
    if problems:
        raise InputError(problems)
    return entries
