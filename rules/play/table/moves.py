"""The moves that a player may ask for. A table's log holds them as plain data."""

from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field

LONGEST_WORD = 200

_Word = Annotated[str, Field(min_length=1, max_length=LONGEST_WORD, pattern=r"^[^\x00]*$")]
_Number = Annotated[int, Field(ge=-1_000_000, le=1_000_000)]
_Place = tuple[_Number, _Word]


class _Move(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, defer_build=True)


class Draw(_Move):
    """Take a pile's top cards. Without `to`, they go to the seat whose turn it is."""

    op: Literal["draw"]
    source: _Place
    to: _Place | None = None
    count: Annotated[_Number, Field(ge=1)] = 1


class Move(_Move):
    op: Literal["move"]
    piece: _Number
    to: _Place
    index: Annotated[_Number, Field(ge=0)] | None = None  # 0 is a pile's bottom.


class OnPiece(_Move):
    op: Literal["play", "copy", "remove"]
    piece: _Number


class Turn(_Move):
    op: Literal["tap", "face_down", "turn_over"]
    piece: _Number
    on: bool


class Attach(_Move):
    op: Literal["attach"]
    piece: _Number
    host: _Number


class Mark(_Move):
    op: Literal["mark"]
    piece: _Number
    marker: _Word
    by: _Number


class Count(_Move):
    op: Literal["count"]
    seat: _Number
    counter: _Word
    by: _Number


class Token(_Move):
    op: Literal["token"]
    name: _Word
    to: _Place | None = None  # Without it, where the seat that is to act would play the card.


class Shuffle(_Move):
    op: Literal["shuffle"]
    source: _Place


class Roll(_Move):
    op: Literal["roll"]
    dice: _Word


class OnSeat(_Move):
    op: Literal["pass", "mulligan", "untap", "skip"]
    seat: _Number


class AddSeat(_Move):
    op: Literal["seat"]
    deck: _Word | None = None


class OnTable(_Move):
    op: Literal["turn", "restart", "undo", "redo"]


AnyMove = Annotated[
    Draw
    | Move
    | OnPiece
    | Turn
    | Attach
    | Mark
    | Count
    | Token
    | Shuffle
    | Roll
    | OnSeat
    | AddSeat
    | OnTable,
    Field(discriminator="op"),
]
