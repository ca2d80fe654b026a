"""CSV that was typed by hand, with quotation marks that belong to the text."""

import re
from collections.abc import Iterator

from rules import InputError, Problem

_MOST_LOOSE = 3  # In one row. Each takes a search along its line.


class StrayQuotes:
    """Takes a cell as quoted only if it is quoted properly. Any other is kept as typed."""

    def __init__(self, text: str, separator: str, width: int) -> None:
        self._text, self._width = text, width
        mark = re.escape(separator)
        end = rf"(?P<end>{mark}|\n|\Z)"
        quoted = r'"(?P<quoted>(?:[^"]++|"")*+)" *+'
        bare = rf"(?P<bare>[^{mark}\n]*+)"
        self._cell = re.compile(rf" *+(?:{quoted}|{bare}){end}")
        # Quoted, by someone who did not double the marks inside. A separator and a space go on.
        loose = rf'"(?P<loose>[^\n]{{0,2000}}?)"(?!{mark} )'
        self._loose_cell = re.compile(rf" *+(?:{quoted}(?!{mark} )|{loose}|{bare}){end}")

    def rows(self) -> Iterator[list[str]]:
        at = line = 0
        while at < len(self._text):
            line += 1
            cells, strays, end = self._row(self._cell, at)
            if 0 < len(strays) <= _MOST_LOOSE and len(cells) > self._width:
                other = self._row(self._loose_cell, at)
                cells, strays, end = other if len(other[0]) == self._width else (cells, strays, end)
            # Its cell may have been meant to go on, over the lines below.
            if any(cell.count('"') == 1 for cell in strays):
                raise InputError(Problem("bad_quotes", line=line))
            yield cells
            at = end

    def _row(self, pattern: re.Pattern[str], at: int) -> tuple[list[str], list[str], int]:
        """Give a row's cells, those of them that start with a stray mark, and where it ends."""
        cells, strays = [], []
        while found := pattern.match(self._text, at):
            at, bare = found.end(), found["bare"]
            if bare is not None:
                cells.append(bare)
                strays += [bare] if bare.startswith('"') else []
            elif found["quoted"] is not None:
                cells.append(found["quoted"].replace('""', '"'))
            else:
                cells.append(found["loose"])
            if found["end"] in ("\n", ""):
                break
        return cells, strays, at
