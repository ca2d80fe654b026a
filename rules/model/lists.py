"""What a game's `[lists]` table says about the way its players write decklists."""

import fnmatch
import re
from dataclasses import dataclass
from functools import cached_property

from rules.folding import fold


@dataclass(frozen=True)
class Patterns:
    """Shell-style patterns, matched against a whole line as names are: folded."""

    written: tuple[str, ...] = ()

    def __bool__(self) -> bool:
        return bool(self.written)

    def match(self, line: str) -> bool:
        return bool(self.written and self._expression.match(fold(line)))

    @cached_property
    def _expression(self) -> re.Pattern[str]:
        # `translate` never backtracks into a star, so many stars cost no more than one.
        return re.compile("|".join(fnmatch.translate(fold(each)) for each in self.written))


@dataclass(frozen=True)
class ListForm:
    start: Patterns = Patterns()  # All above the first line that matches is preamble.
    ignore: Patterns = Patterns()
