"""Says all that a process needs to draw one face, which is far less than the whole game."""

import pickle
from collections.abc import Mapping
from dataclasses import fields, is_dataclass
from io import BytesIO
from pathlib import Path
from typing import Any, NamedTuple

from cardbase.core.files.cache import FileCache
from rules import Card, Game


class Design(NamedTuple):
    """What all the faces of a game share."""

    game: bytes  # From `packed`. A process unpacks it once, however many orders bring it.
    layout_text: str
    files: tuple[tuple[str, Path], ...]  # The layout's pictures and fonts, by name.


class FaceOrder(NamedTuple):
    design: Design
    card: Card  # With the one printing to show, if it has any.
    pictures: Mapping[str, Path]  # That printing's, by name.
    width: int
    scaled_art: FileCache


class FaceImage(NamedTuple):
    data: bytes
    lasting: bool = True  # False if it lacks an upload that the disk has lost, and may get back.


def packed(game: Game) -> bytes:
    out = BytesIO()
    _WithoutCaches(out).dump(game)
    return out.getvalue()


class _WithoutCaches(pickle.Pickler):
    """Leaves out cached properties, which other threads may be filling meanwhile."""

    def reducer_override(self, obj: Any) -> Any:
        if isinstance(obj, type) or not is_dataclass(obj) or not hasattr(obj, "__dict__"):
            return NotImplemented
        return _blank, (type(obj),), {each.name: getattr(obj, each.name) for each in fields(obj)}


def _blank(kind: type) -> object:
    return object.__new__(kind)
