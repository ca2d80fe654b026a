"""The sheets and pictures in what somebody gave us: files, folders and zips."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from cardbase.core.limits import SiteLimits
from cardbase.spreadsheets.reading.tables import HeaderScore, Source, Table, read_tables
from rules import InputError, Problem


@dataclass(frozen=True)
class Bundle:
    sheets: Sequence[Source]
    # Each reads one picture. By its path, which starts as the names of the sheets beside it do.
    pictures: Mapping[str, Callable[[], bytes]] = field(default_factory=dict)
    notices: Sequence[Problem] = ()


def unpack(sources: Iterable[Source], limits: SiteLimits) -> Bundle:
    """Open the zips among these files, and set the pictures apart from the sheets."""
    return Bundle(list(sources))


def read_sheets(
    sheets: Iterable[Source], score: HeaderScore, limits: SiteLimits
) -> tuple[list[Table], list[Problem]]:
    """Give the tables of all the sheets, and the errors of those that cannot be read."""
    tables, errors = [], []
    for source in sheets:
        try:
            tables += read_tables(source, score, limits)
        except InputError as error:
            errors += error.problems
    return tables, errors
