"""The parts of a game that help its designer and players, and decide no verdict."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from rules.query.nodes import Query


@dataclass(frozen=True)
class Curve:
    """What the designer means the field `of` to average at each value of the field `by`."""

    by: str
    of: str
    expected: Mapping[int, float]
    cards: Query
    tolerance: float  # A card further off than this is an outlier.


@dataclass(frozen=True)
class Check:
    """Something that the designer wants of every card that `cards` selects."""

    id: str
    label: str
    cards: Query
    require: Query
    names: Mapping[str, str] = field(default_factory=dict)  # The label, by language.


@dataclass(frozen=True)
class Question:
    """Odds that the game's players care about."""

    id: str
    label: str
    names: Mapping[str, str]  # The label, by language.
    cards: Query
    at_least: int = 1
    turn: int = 0
    mulligans: int = 0
