"""The time limit, which covers building a program as well as solving it."""

from dataclasses import dataclass
from time import monotonic


class OutOfTime(Exception):
    """The deadline came before an answer, or before the proof that there is none."""


@dataclass(frozen=True)
class Deadline:
    moment: float

    @classmethod
    def after(cls, seconds: float) -> "Deadline":
        return cls(monotonic() + seconds)

    @property
    def seconds_left(self) -> float:
        return max(self.moment - monotonic(), 0.0)

    def check(self) -> None:
        if monotonic() >= self.moment:
            raise OutOfTime
