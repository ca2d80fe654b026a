"""A table's cells by column, and the questions that proposals ask of any column."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from cardbase.spreadsheets.card_rows.cells import is_yes_or_no
from cardbase.spreadsheets.card_rows.headers import has_mark, means_name, without_remark
from cardbase.spreadsheets.proposals import tallies as cell
from cardbase.spreadsheets.proposals.tallies import Tally, share, tally_of

SOME, MOST = 0.3, 0.7
FEW_ROWS = 8  # Too few to tell what repeats.

_UNNAMED = re.compile(r"Column \d+|Unnamed: \d+")  # By our reader, or by pandas.


@dataclass(eq=False)
class CellColumns:
    """The cells under each header, all of one length."""

    cells: Mapping[str, Sequence[str]]
    size: int

    @cached_property
    def tallies(self) -> dict[str, Tally]:
        return {header: tally_of(cells) for header, cells in self.cells.items()}

    @cached_property
    def account_headers(self) -> list[str]:
        """Those of a table of people, as `Email` and `Password` are together."""
        found = [header for header in self.cells if has_mark(header, "account")]
        return found if found[1:] else []

    def before(self, header: str) -> list[str]:
        """The headers to the left of this one, in order."""
        headers = list(self.cells)
        return headers[: headers.index(header)]

    def mostly(self, header: str, test: Callable[[str], object], if_empty: bool = False) -> bool:
        tally = self.tallies[header]
        return share(tally, test) >= MOST if tally else if_empty

    def variety(self, header: str) -> float:
        """The number of its different cells, for each row."""
        return len(self.tallies[header]) / self.size

    def is_filled(self, header: str | None) -> bool:
        return bool(header and 2 * self.tallies[header].total() >= self.size)

    def awaits_names(self, header: str) -> bool:
        return means_name(header) and not self.tallies[header]

    def is_one_of_the_letters(self, header: str) -> bool:
        """As `N` is, beside `E`, `S` and `W`."""
        letters = [each for each in self.cells if len(each) == 1 and each.isalpha()]
        return header in letters and len(letters) > 2

    def needs_its_remark(self, header: str) -> bool:
        """As `Effect (day)` does, beside `Effect` or `Effect (night)`."""
        bare = without_remark(header)
        others = (each for each in self.cells if each != header)
        return bare != header and bare in map(without_remark, others)

    def are_ticks(self, header: str) -> bool:
        return self.mostly(header, is_yes_or_no)

    def are_words(self, header: str) -> bool:
        return self.mostly(header, cell.has_letters, if_empty=True) and not self.mostly(
            header,
            lambda text: cell.is_file(text) or cell.is_hex_color(text) or cell.is_error(text),
        )

    def are_labels(self, header: str) -> bool:
        return self.are_words(header) and share(self.tallies[header], cell.is_prose) < 0.5


def is_unnamed(header: str) -> bool:
    """Whether a program numbered this column, for want of a header."""
    return bool(_UNNAMED.fullmatch(header))
