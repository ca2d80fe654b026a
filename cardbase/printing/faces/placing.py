"""Puts a picture in its place, and continues it into the bleed."""

from collections.abc import Iterator
from itertools import product

from cardbase.printing.drawing.paths import rectangle
from cardbase.printing.drawing.steps import Group, Picture, Placed, Rect
from cardbase.printing.layout.resizing import bled

_MOST_CROPPED = 1.05
_OVERLAP = 0.1  # So that no hairline shows between a picture and its reflection.


def covering(picture: Picture, rect: Rect) -> Placed:
    return _scaled(picture, rect, max(rect.width / picture.width, rect.height / picture.height))


def contained(picture: Picture, rect: Rect) -> Placed:
    return _scaled(picture, rect, min(rect.width / picture.width, rect.height / picture.height))


def uncropped(picture: Picture, rect: Rect) -> Placed:
    """Fill the place with a finished card's image, unless that would cut off more than a sliver."""
    return covering(picture, rect) if has_shape(picture, rect) else contained(picture, rect)


def has_shape(picture: Picture, rect: Rect) -> bool:
    ratio = (picture.width / picture.height) / (rect.width / rect.height)
    return max(ratio, 1 / ratio) <= _MOST_CROPPED


def _scaled(picture: Picture, rect: Rect, scale: float) -> Placed:
    width, height = picture.width * scale, picture.height * scale
    return Placed(picture, rect.inset((rect.width - width) / 2, (rect.height - height) / 2))


def reflected(picture: Group, rect: Rect, card: Rect, bleed: float) -> Iterator[Group]:
    """Draw the picture in `rect` and mirror it into the bleed, as enlarging it would crop it."""
    return mirrored(picture, rect, bled(rect, card, bleed) if bleed else rect)


def mirrored(picture: Group, rect: Rect, outer: Rect) -> Iterator[Group]:
    """Draw the picture in `rect`, and fill the rest of `outer` with its reflections."""
    yield picture
    columns = _strips(outer.x, rect.x, rect.right, outer.right)
    rows = _strips(outer.y, rect.y, rect.bottom, outer.bottom)
    for (x, right, flip_x, dx), (y, bottom, flip_y, dy) in product(columns, rows):
        if -1 in (flip_x, flip_y):
            clip = rectangle(x, y, right - x, bottom - y)
            yield Group((picture,), clip, (flip_x, 0, 0, flip_y, dx, dy))


def whole_card(placed: Placed, card: Rect, bleed: float) -> Iterator[Group]:
    x, y = max(placed.rect.x, 0), max(placed.rect.y, 0)
    seen = card.inset(x, y)
    picture = Group((Group((placed,), clip=rectangle(*seen)),), shared=bleed > 0)
    return reflected(picture, seen, card, bleed)


def _strips(
    before: float, start: float, end: float, after: float
) -> list[tuple[float, float, int, float]]:
    """Along one axis: where each strip starts and ends, and the flip and shift that fill it."""
    strips = [(start, end, 1, 0.0)]
    if before < start:
        strips.append((before, start + _OVERLAP, -1, 2 * (start + _OVERLAP)))
    if after > end:
        strips.append((end - _OVERLAP, after, -1, 2 * (end - _OVERLAP)))
    return strips
