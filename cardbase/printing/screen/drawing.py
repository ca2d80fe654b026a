"""Draws an ordered face, in the site's own process or in a worker."""

import pickle
from collections.abc import Callable, Mapping
from functools import lru_cache
from math import ceil
from pathlib import Path

from cardbase.printing.faces.fronts import lay_out
from cardbase.printing.faces.game_files import GameFiles
from cardbase.printing.layout.reading import Layout, parse_layout
from cardbase.printing.press import Press
from cardbase.printing.screen.orders import Design, FaceImage, FaceOrder
from cardbase.printing.screen.scaled_art import read_scaled
from cardbase.printing.screen.webp import webp_of
from rules import Game


def draw(order: FaceOrder) -> FaceImage:
    game, layout = _unpacked(order.design)
    # A picture of any shape can fill the card at this size.
    side = round(order.width * max(layout.height / layout.width, 1))
    paths = {**dict(order.design.files), **order.pictures}
    files = _layout_files(order.design, side).reading(_reader(paths, side, order))
    style = Press(game, layout, lambda name: None).reading_style(order.card)
    face = lay_out(order.card, game, layout, files, style)
    left_out = (p for p in face.problems if p.code in ("art_missing", "art_unreadable"))
    if lost := any(problem.values["file"] in paths for problem in left_out):
        _layout_files.cache_clear()
    return FaceImage(webp_of(face, style.bounds, order.width), lasting=not lost)


@lru_cache(maxsize=8)
def _unpacked(design: Design) -> tuple[Game, Layout]:
    game = pickle.loads(design.game)
    return game, parse_layout(design.layout_text, game)


@lru_cache(maxsize=16)
def _layout_files(design: Design, side: int) -> GameFiles:
    """Holds what has been read of this design's files, at this size."""
    return GameFiles(lambda name: None)


def _reader(
    paths: Mapping[str, Path], side: int, order: FaceOrder
) -> Callable[[str], bytes | None]:
    """Art that is zoomed into needs a larger copy, to stay sharp."""
    zooms = {p.art: ceil(p.framing.zoom / 100) for p in order.card.printings if p.framing}

    def read(name: str) -> bytes | None:
        path = paths.get(name)
        return read_scaled(path, side * zooms.get(name, 1), order.scaled_art) if path else None

    return read
