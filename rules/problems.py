"""What went wrong, as a code with values. Callers make the sentences, in any language."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any


@dataclass(frozen=True)
class Problem:
    code: str
    values: Mapping[str, Any] = field(default_factory=dict)
    suggestion: str | None = None
    file: str = ""
    key: str = ""  # A dotted TOML key.
    line: int | None = None  # A line of text or a row of a sheet, from 1.
    column: str = ""  # A sheet's header.
    position: int | None = None  # An offset into a query or a bound, from 0.

    def at(self, **place: Any) -> "Problem":
        return replace(self, **place)


class InputError(ValueError):
    """Input that cannot be used, with all that is wrong with it."""

    def __init__(self, problems: Problem | Iterable[Problem]) -> None:
        self.problems = (problems,) if isinstance(problems, Problem) else tuple(problems)
        super().__init__(self.problems)

    def at(self, **place: Any) -> "InputError":
        return InputError(problem.at(**place) for problem in self.problems)
