"""The small deltas that a deck changes by.

A step speaks of one card or one setting and not of the whole deck, so two tabs merge.
"""

from datetime import date
from typing import Annotated, Literal, TypeVar

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from decks.models import KEY_LENGTH
from rules import InputError, Problem

LARGEST = 2**31 - 1  # What an integer column holds in every database.
_Whole = Annotated[int, Field(ge=0, le=LARGEST)]
_Text = Annotated[str, Field(pattern=r"^[^\x00]*$")]  # PostgreSQL cannot store a NUL.
_Named = Annotated[
    str | None,
    Field(description="The key of the change to take back. Refused if another has come after it."),
]
Reason = Literal["no_such_card", "ambiguous", "bad_count", "maybe_title"]


class _Strict(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, strict=True)


class Add(_Strict):
    """Add copies, or with a negative count remove as many of them as are there."""

    op: Literal["add"] = "add"
    card: int
    count: int = 1
    zone: str = ""  # Blank for the zone that takes the card. `CONSIDERING` is a zone to any step.
    printing: int | None = None


class SetCount(_Strict):
    op: Literal["set"] = "set"
    card: int
    count: _Whole
    zone: str = ""
    printing: int | None = None


class Reprint(_Strict):
    """Turn the copies in one printing into copies in another."""

    op: Literal["reprint"] = "reprint"
    card: int
    zone: str
    printing: int | None = None
    to: int | None


class Move(_Strict):
    op: Literal["move"] = "move"
    card: int
    zone: str
    to: str  # Blank for the zone that takes the card.
    count: _Whole = 1
    printing: int | None = None


class Lead(_Strict):
    """Put a card in a zone in place of all that is there."""

    op: Literal["lead"] = "lead"
    card: int
    zone: str


class KeepLine(_Strict):
    op: Literal["keep_line"] = "keep_line"
    line: _Whole
    text: _Text
    reason: Reason = "no_such_card"
    suggestions: Annotated[tuple[_Text, ...], Field(fail_fast=True)] = ()
    zone: Annotated[_Text, Field(max_length=50)] = ""
    count: _Whole = 1


class DropLine(_Strict):
    op: Literal["drop_line"] = "drop_line"
    line: _Whole


class MendLine(_Strict):
    """Put this card in place of an unknown line, with the line's count and in its zone."""

    op: Literal["mend_line"] = "mend_line"
    line: _Whole
    card: int


class SetNotes(_Strict):
    op: Literal["notes"] = "notes"
    notes: _Text


class Share(_Strict):
    op: Literal["share"] = "share"
    visibility: Literal["private", "unlisted", "public"]


class Undo(_Strict):
    op: Literal["undo"] = "undo"
    change: _Named = None


class Redo(_Strict):
    op: Literal["redo"] = "redo"
    change: _Named = None


class Restore(_Strict):
    op: Literal["restore"] = "restore"
    version: _Whole


class Rename(_Strict):
    op: Literal["rename"] = "rename"
    name: _Text


class SetFormat(_Strict):
    op: Literal["format"] = "format"
    format: str


class SetDate(_Strict):
    op: Literal["date"] = "date"
    on: date | None


class Bin(_Strict):
    op: Literal["bin"] = "bin"
    binned: bool = True


CardStep = Add | SetCount | Reprint | Move | Lead
LineStep = KeepLine | DropLine | MendLine
SettingStep = Rename | SetFormat | SetDate | SetNotes | Share | Bin
BackStep = Undo | Redo | Restore
Step = CardStep | LineStep | SettingStep | BackStep


class ChangeRequest(_Strict):
    key: Annotated[_Text, Field(min_length=1, max_length=KEY_LENGTH)]
    steps: Annotated[list[Annotated[Step, Field(discriminator="op")]], Field(min_length=1)]


_Request = TypeVar("_Request", bound=ChangeRequest)


def read_change(body: bytes) -> ChangeRequest:
    return read_as(ChangeRequest, body)


def read_as(kind: type[_Request], body: bytes) -> _Request:
    try:
        return kind.model_validate_json(body)
    except ValidationError as error:
        place = ".".join(map(str, error.errors()[0]["loc"])) or "JSON"
        raise InputError(Problem("change_unreadable", {"place": place})) from None
