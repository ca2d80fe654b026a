"""Headings, titles and tabs that are named after a term, and so set it for their rows."""

import re
from collections.abc import Iterator
from functools import cache

from cardbase.spreadsheets.card_rows.columns import Columns
from cardbase.spreadsheets.card_rows.footers import note_rows, sum_rows
from cardbase.spreadsheets.card_rows.headings import heading_lines
from cardbase.spreadsheets.reading.tables import Table, lone_cell
from rules import CardPool, Problem
from rules.folding import fold, singulars, squash

Terms = dict[str, tuple[str, ...]]  # By field.

_FIELDS = ("color", "type", "edition", "rarity", "tribe")
_TOTALS = ("total", "totals", "grandtotal", "totales")
_REMARK = re.compile(r"#+(?:\s|$|[^\W\d]+\b.* )|//|--|==|\*\*\*")  # And not `#1 Fan`.
_DECORATION = re.compile(r"^\d+[.)]\s|\(\d+[^()]*\)|\bcards?\b|\bcartas?\b", re.IGNORECASE)


class Sections:
    def __init__(self, pool: CardPool, notices: list[Problem], *, headings: bool) -> None:
        self._pool = pool
        self._notices = notices
        self._headings = headings
        self._terms: dict[str, Terms] = {}
        for name in _FIELDS:
            for term in pool.game.terms[name]:
                for spelling in filter(None, map(squash, term.spellings)):
                    self._terms.setdefault(spelling, {name: (term.name,)})

    def rows(self, table: Table, columns: Columns) -> Iterator[tuple[int, list[str], Terms]]:
        """The rows that are not headings, each with the terms of its section."""
        if table.keyed or not self._headings:
            titles = [(n, [t]) for n, t in table.titles.items() if n > table.header_line]
            self._notices += [self._skipped(table, line, text) for line, (text,) in titles]
            yield from ((line, cells, {}) for line, cells in table.rows)
            return
        if self._pool.game.keep_cells:
            yield from ((line, cells, {}) for line, cells in self._without_headings(table, columns))
            return
        lasting = self._find(table.tab or "")
        terms, latest = lasting, Terms()
        titles = [(line, [text]) for line, text in table.titles.items()]
        may_head = sum(map(bool, table.header)) > 1
        for line, cells in sorted([*titles, *table.rows], key=lambda row: row[0]):
            text = lone_cell(cells) if may_head or line in table.titles else None
            found = self._find(text) if text else {}
            if text and found and (line in table.titles or not self._is_card(text)):
                terms, latest = terms | found, found
                ((field, (name,)),) = found.items()
                values = {"name": name, "field": self._pool.game.fields[field].label}
                self._notices.append(Problem("heading_sets", values, file=table.file, line=line))
            elif may_head and self._is_total(table, line, cells):
                self._notices.append(Problem("total_skipped", file=table.file, line=line))
            elif line not in table.titles:
                yield line, cells, terms
            elif line > table.header_line:
                # A section under another title, such as that of the cards with no colour.
                terms = {name: each for name, each in terms.items() if name not in latest} | lasting
                self._notices.append(self._skipped(table, line, cells[0]))

    def _without_headings(self, table: Table, columns: Columns) -> Iterator[tuple[int, list[str]]]:
        """Leave out what is plainly no card. A heading sets nothing, so that no cell changes."""
        may_head = sum(map(bool, table.header)) > 1
        places = [columns.places[name] for name in _FIELDS if name in columns.places]
        terms = {squash(text) for at in places for text in {cells[at] for _, cells in table.rows}}
        styled = heading_lines(table, columns.places["name"]) if may_head else ()
        footers = self._footers(table, columns) if may_head else {}

        @cache
        def described() -> set[str]:
            """A card may be named as a heading is. Its own row says more than that name."""
            return {
                cells[columns.places["name"]] for _, cells in table.rows if not lone_cell(cells)
            }

        for line, cells in table.rows:
            text = lone_cell(cells) if may_head else None
            forms = singulars(_DECORATION.sub("", text)) if text else ()
            is_name = text == cells[columns.places["name"]]
            names_a_term = is_name and any(form and form in terms for form in forms)
            heads = text and (names_a_term or line in styled or _REMARK.match(text))
            if text and heads and (not self._is_card(text) or text in described()):
                self._notices.append(self._skipped(table, line, text))
            elif line in footers:
                self._notices.append(footers[line].at(file=table.file, line=line))
            else:
                yield line, cells

    def _footers(self, table: Table, columns: Columns) -> dict[int, Problem]:
        found = [(line, text, Problem("total_skipped")) for line, text in sum_rows(table)]
        found += [
            (line, text, Problem("note_skipped", {"name": text[:60]}))
            for line, text in note_rows(table, columns)
        ]
        last = (line for line, cells in table.rows[-1:] if self._is_total(table, line, cells))
        totals = dict.fromkeys(last, Problem("total_skipped"))
        return totals | {line: notice for line, text, notice in found if not self._is_card(text)}

    def _find(self, text: str) -> Terms:
        forms = (*singulars(text), *singulars(_DECORATION.sub("", text)))
        return next((self._terms[form] for form in forms if form in self._terms), {})

    def _is_total(self, table: Table, line: int, cells: list[str]) -> bool:
        if not table.rows or line != table.rows[-1][0]:
            return False
        label = next(filter(None, cells))
        return squash(label) in _TOTALS and not self._is_card(label)

    def _is_card(self, text: str) -> bool:
        return any(fold(card.name) == fold(text) for card in self._pool.names.find(text))

    def _skipped(self, table: Table, line: int, text: str) -> Problem:
        return Problem("heading_skipped", {"name": text[:60]}, file=table.file, line=line)
