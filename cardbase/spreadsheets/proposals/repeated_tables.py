"""Tabs and files that list the same cards: a copy, an export, an older version or a translation."""

import re
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from pathlib import PurePath
from typing import NamedTuple

from cardbase.spreadsheets.card_rows.headers import has_mark, without_language, words_of
from cardbase.spreadsheets.reading.grids import is_phrase
from cardbase.spreadsheets.reading.tables import Table, table_name, table_title, workbook_of
from rules import Problem
from rules.folding import fold

_FEWEST_NAMES = 3
_MOST = 0.8  # Of a table's names.
_MOST_OVERLAPS_NAMED = 5
_MOST_ROWS_COMPARED = 200
_FEW_SHARED = 0.25  # Of a translation's words.
# `v2`, `0.6.2` or a date. A bare number is that of a set or of a player.
_VERSION = re.compile(r"(?<![a-z])v ?\d[\d.]*|\d+\.\d[\d.]*|\d{4}-\d\d-\d\d")
_DOWNLOADED_AGAIN = re.compile(r"\(\d+\)$")
_COPIED_TAB = re.compile(r"(.+?)(?: ?\(\d+\)|_\d+)")  # By Excel, and by LibreOffice.


@dataclass(frozen=True)
class Repeat:
    table: Table
    of: Table
    names: set[str]  # Those that both have, folded.
    is_spare: bool  # Whether its title says so. Otherwise it may be a second deck, or a reprint.
    is_translation: bool = False


class _Listing(NamedTuple):
    table: Table
    names: set[str]
    standing: tuple[bool, list[int]]  # An original is above its copy, a version above older ones.


def find_repeats(named: Sequence[tuple[Table, set[str]]]) -> Iterator[Repeat]:
    """`named` holds each table with its cards' names, folded."""
    yield from (translations := list(_translations([table for table, _ in named])))
    translated = {id(each.table) for each in translations}
    named = [each for each in named if id(each[0]) not in translated]
    titles = {fold(table_title(table)) for table, _ in named}
    ranked = [_Listing(table, names - {""}, _standing(table, titles)) for table, names in named]
    ranked.sort(key=lambda each: (each.standing, bool(each.table.tab)), reverse=True)
    holders: dict[str, int] = {}  # By a name, the place of the first table that has it.
    for place, listing in enumerate(ranked):
        held = Counter(holders[name] for name in listing.names if name in holders)
        enough = max(_FEWEST_NAMES, _MOST * len(listing.names))
        if held.total() >= enough:
            other = ranked[max(sorted(held), key=held.__getitem__)]
            shared, is_spare = listing.names & other.names, _is_spare(listing, other)
            if is_spare or len(shared) >= enough:
                yield Repeat(listing.table, other.table, shared, is_spare)
            if is_spare:
                continue
        holders |= dict.fromkeys(listing.names.difference(holders), place)


def left_out_notice(table: Table, repeats: Sequence[Repeat]) -> Problem:
    """Say why a table was left out: it is one of these spares, or else holds no cards."""
    values = {"count": len(table.rows)}
    if spare := next((each for each in repeats if each.table is table and each.is_spare), None):
        code = "table_translates" if spare.is_translation else "table_repeats"
        return Problem(code, {"name": table_name(spare.of), **values}, file=table.file)
    return Problem("table_left_out", values, file=table.file)


def overlap_notices(repeats: Sequence[Repeat]) -> list[Problem]:
    overlaps = [each for each in repeats if not each.is_spare][:_MOST_OVERLAPS_NAMED]
    return [
        Problem(
            "tables_overlap",
            {"name": table_name(each.of), "count": len(each.names)},
            file=each.table.file,
        )
        for each in overlaps
    ]


def _translations(tables: Sequence[Table]) -> Iterator[Repeat]:
    """Titles that differ only by a language, over as many rows, are one deck. The first counts."""
    stems = [(table, without_language(table_title(table))) for table in tables]
    firsts: dict[tuple[str, int, int], Table] = {}
    for table, stem in sorted(stems, key=lambda each: each[1] is not None):
        words = " ".join(words_of(table_title(table))) if stem is None else stem
        first = firsts.setdefault((words, len(table.rows), len(table.header)), table)
        if stem is not None and first is not table and _has_other_words(table, first):
            yield Repeat(table, first, set(), is_spare=True, is_translation=True)


def _has_other_words(table: Table, of: Table) -> bool:
    """The decks of `French` and `Russian` armies are written in the same words."""

    def words(each: Table) -> list[str]:
        rows = each.rows[:_MOST_ROWS_COMPARED]
        return [w for _, cells in rows for text in filter(is_phrase, cells) for w in words_of(text)]

    own, known = [word for word in words(table) if word.isalpha()], set(words(of))
    return bool(known) and _FEW_SHARED * len(own) > sum(word in known for word in own)


def _is_spare(listing: _Listing, of: _Listing) -> bool:
    """Whatever it is called, a table is no copy of one that says much less."""
    if 3 * len(of.table.header) < 2 * len(listing.table.header):
        return False
    return listing.standing < of.standing or _is_export(listing.table, of.table)


def _standing(table: Table, titles: Collection[str]) -> tuple[bool, list[int]]:
    title = fold(table_title(table))
    numbered = _COPIED_TAB.fullmatch(title) if table.tab else None
    is_copy = has_mark(title, "copy") or has_mark(title, "side_table")
    return not (is_copy or (numbered and numbered[1] in titles)), _version(table, title)


def _version(table: Table, title: str) -> list[int]:
    if not has_mark(title, "revision"):
        found = _VERSION.search(title) or (not table.tab and _DOWNLOADED_AGAIN.search(title))
        title = found[0] if found else ""
    return [int(number) for number in re.findall(r"[0-9]{1,9}", title)]


def _is_export(table: Table, of: Table) -> bool:
    """Such a file is named after its workbook or its tab, as `Tides - Birds.csv` is."""
    if table.tab or not of.tab:
        return False
    title, book = fold(table_title(table)), PurePath(workbook_of(of) or of.file)
    return title == fold(book.stem) or title.endswith(fold(of.tab))
