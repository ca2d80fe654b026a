"""A game's table: where its cards lie in play, and what its set-up and its turns do."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from rules.query.nodes import Query, ZoneRef

DECK, HAND, SET_ASIDE = "deck", "hand", "set_aside"


@dataclass(frozen=True)
class Area:
    id: str
    label: str = ""  # Blank where the game gives none.
    names: Mapping[str, str] = field(default_factory=dict)
    slots: int = 0
    pile: bool = False
    discard: bool = False
    face_down: bool = False
    taps: bool = False  # Whether a click on a card there taps it.
    send: str = ""  # Or the area that a click sends it to.
    zone: str = ""  # The deck's zone whose cards start there.
    takes: Query | None = None
    attach: Query | None = None
    deal: Query | None = None  # The cards of a pile that all seats share.


@dataclass(frozen=True)
class Counter:
    id: str
    label: str = ""
    names: Mapping[str, str] = field(default_factory=dict)
    start: int | ZoneRef = 0
    goal: int | None = None


@dataclass(frozen=True)
class Marker:
    name: str
    names: Mapping[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class PlayTable:
    rows: tuple[tuple[str, ...], ...]
    areas: Mapping[str, Area]
    counters: Mapping[str, Counter]
    markers: tuple[Marker, ...]
    dice: tuple[int, ...]
    start: tuple[Mapping[str, Any], ...]
    turn: tuple[Mapping[str, Any], ...]
    seats: int
    rounds: int  # After which the game ends, or 0.
    together: bool  # Whether all seats take the turn's steps at once.
    first_turn: bool  # Whether a seat takes them in its first turn too.
    from_box: bool


@dataclass(frozen=True)
class Defence:
    label: str
    names: Mapping[str, str]
    value: int


@dataclass(frozen=True)
class Attack:
    """A roll of dice, to which a player's cards add, and which has to be above a defence."""

    dice: tuple[int, ...]  # Those that every player has. As many are rolled.
    die: str  # The field by which a card brings a better die.
    add: str
    cards: Query  # Those that always count.
    defences: tuple[Defence, ...]
