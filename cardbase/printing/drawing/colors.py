"""Reads colours, and makes the shades that a layout derives from a card's own."""

import colorsys
from collections.abc import Callable
from functools import lru_cache
from zlib import crc32

Color = tuple[float, float, float]

WHITE: Color = (1, 1, 1)
BLACK: Color = (0, 0, 0)
NEUTRAL: Color = (0.45, 0.5, 0.56)


def from_hex(text: str) -> Color:
    digits = text[1:] if len(text) == 7 else "".join(digit * 2 for digit in text[1:])
    red, green, blue = bytes.fromhex(digits)
    return red / 255, green / 255, blue / 255


def mix(a: Color, b: Color, share: float) -> Color:
    return a[0] + (b[0] - a[0]) * share, a[1] + (b[1] - a[1]) * share, a[2] + (b[2] - a[2]) * share


def shade(color: Color, lightness: float, turn: float = 0, vivid: float = 1) -> Color:
    """Give the colour a fixed lightness, keeping its hue or turning it a little."""
    hue, _, saturation = colorsys.rgb_to_hls(*color)
    hue += turn
    if 0.1 < hue < 0.2 and lightness < 0.55:  # A dark yellow looks olive unless it leans to amber.
        hue = 0.075 + lightness * 0.08
    return colorsys.hls_to_rgb(hue % 1, lightness, min(saturation * vivid, 0.85))


def brightness(color: Color) -> float:
    return 0.3 * color[0] + 0.59 * color[1] + 0.11 * color[2]


def _dark(color: Color) -> Color:
    """Darken a colour enough for white text, even if it is a yellow."""
    return mix(color, BLACK, max(0.32, 1 - 0.33 / max(brightness(color), 0.01)))


SHADES: dict[str, Callable[[Color], Color]] = {
    "card": lambda color: color,
    "card-deep": lambda color: shade(color, 0.11),
    "card-dark": _dark,
    "card-light": lambda color: shade(color, 0.76),
    "card-pale": lambda color: mix(shade(color, 0.92), (1, 0.98, 0.93), 0.5),
}


@lru_cache(maxsize=1024)
def resolve(name: str, tints: tuple[Color, ...]) -> tuple[Color, ...]:
    """Turn a layout's colour into one colour if it is a hex code, or else one for each tint."""
    if name in SHADES:
        return tuple(map(SHADES[name], tints))
    return (from_hex(name),) if name else ()


def derived(name: str) -> Color:
    return colorsys.hls_to_rgb(crc32(name.encode()) % 360 / 360, 0.4, 0.45)
