"""Layouts to start from. Each rearranges the default one's parts, so each shows every field."""

from collections.abc import Callable, Iterable
from statistics import quantiles
from typing import Any, NamedTuple

import tomlkit

from cardbase.printing.layout.default import BoxData, Parts, default_parts, scaled
from cardbase.printing.layout.reading import FORMAT_VERSION
from rules import Game

CLASSIC = "classic"
EVERY_CARD = "has:name"
_INK, _PAPER, _NIGHT = "#1b1820", "#ffffff", "#16141a"
_LOOKS = ("fill", "stroke", "line", "radius", "color", "pattern")


class _Design(NamedTuple):
    boxes: list[BoxData]
    border: str = _NIGHT
    lying: list[BoxData] | None = None


def starter_tables(
    name: str, game: Game, texts: Iterable[str], size: tuple[float, float] = (63, 88)
) -> dict[str, Any]:
    """The `border`, `box` and any `landscape` of a starter. `texts` are those of the cards."""
    lengths = [0, 0, *map(len, texts)]
    design = STARTERS[name](default_parts(game), quantiles(lengths, n=20)[-1])
    boxes = [scaled(box, size[0] / 63, size[1] / 88) for box in design.boxes]
    if not design.lying:
        return {"border": design.border, "box": boxes}
    lying = (scaled(box, max(size) / 88, min(size) / 63) for box in design.lying)
    boxes += [box | {"landscape": True} for box in lying]
    return {"border": design.border, "landscape": EVERY_CARD, "box": boxes}


def starter_text(name: str, game: Game, texts: Iterable[str]) -> str:
    """A new game's layout.toml. The classic one is the default, which is not stored."""
    if name == CLASSIC:
        return ""
    tables = starter_tables(name, game, texts)
    boxes = (f"[[box]]\n{tomlkit.dumps(box)}" for box in tables.pop("box"))
    return "\n".join([tomlkit.dumps({"format_version": FORMAT_VERSION, **tables}), *boxes])


def _classic(parts: Parts, _letters: float) -> _Design:
    return _Design([box for boxes in parts for box in boxes])


def _full_art(parts: Parts, letters: float) -> _Design:
    top = round(min(max(60 - letters / 14 - 8 * len(parts.stats), 24), 54), 1)
    dark = {"fill": "card-deep", "stroke": "card-light", "line": 0.2, "radius": 2.4}
    light = {"color": _PAPER}
    title = [box | (dark if box["kind"] == "shape" else light) for box in parts.title]
    column = _restacked([*parts.types, *parts.stats, *parts.rules, *parts.details], top, 82)
    return _Design(
        [
            _at(0, 0, 63, 88, kind="art"),
            *title,
            *parts.cost,
            *(_without(box, "column") | {"x": 16, "width": 31} for box in parts.tags),
            *(box | dark | light for box in column),
            _at(0, 83, 63, 5, kind="shape", fill=_NIGHT),
            *(box | {"y": 83.3} for box in parts.footer),
        ]
    )


def _text_only(parts: Parts, _letters: float) -> _Design:
    top = parts.art[0]["y"]
    centred = {"align": "center", "font": "serif"}
    title = [_without(box, *_LOOKS) | {"color": _PAPER} for box in parts.title if "text" in box]
    rules = [
        _without(box, *_LOOKS) | centred | {"size": max(box["size"], 13)} for box in parts.rules
    ]
    lines = [_without(box, *_LOOKS) | centred for box in (*parts.types, *parts.details)]
    types = [box | {"capitals": True, "color": "card-deep"} for box in lines[: len(parts.types)]]
    column = [*parts.tags, *types, *parts.stats, *rules, *lines[len(types) :]]
    return _Design(
        [
            _at(0, 0, 63, 88, kind="shape", fill="card-pale"),
            _at(0, 0, 63, top, kind="shape", fill="card-dark"),
            _at(0, 82.4, 63, 5.6, kind="shape", fill="card-dark"),
            _at(3, top + 1.2, 57, 80 - top, kind="shape", shape="scooped", stroke="card"),
            *title,
            *parts.cost,
            *_restacked(column, top + 3, 79.6),
            *parts.footer,
        ]
    )


def _prototype(parts: Parts, _letters: float) -> _Design:
    def bare(boxes: list[BoxData], **more: object) -> list[BoxData]:
        return [_without(box, *_LOOKS, "font", "shape") | more for box in boxes]

    ruled = {"stroke": _INK, "line": 0.2}
    return _Design(
        [
            _at(2.5, 2.5, 58, 83, kind="shape", stroke=_INK, line=0.4),
            *bare([box for box in parts.title if "text" in box]),
            *bare([*parts.cost, *parts.tags], **ruled),
            *bare(parts.types, **ruled, y=parts.art[0]["y"] + 0.1),
            *bare(parts.stats, **ruled),
            *bare(parts.rules, valign="top", size=max(parts.rules[0]["size"], 11)),
            *bare(parts.details, **ruled),
            *bare(parts.footer, y=81.6),
        ],
        _PAPER,
    )


def _landscape(parts: Parts, letters: float) -> _Design:
    top, art = parts.art[0]["y"], 26 if letters > 200 else 34
    column = [*parts.tags, *parts.types, *parts.stats, *parts.rules, *parts.details]
    beside = {"x": art + 5.2, "width": 78.6 - art}
    lying = [
        *(box | {"width": 83.6, "height": 55.4} for box in parts.frame),
        *(box | {"width": box["width"] + 25} for box in parts.title),
        *(box | {"x": box["x"] + 25} for box in parts.cost),
        _without(parts.art[0], "column") | {"width": art, "height": 56.4 - top},
        *(box | beside for box in _restacked(column, top, 56.4)),
        *(box | {"y": 58, "width": 80} for box in parts.footer),
    ]
    return _Design(_classic(parts, letters).boxes, lying=lying)


def _restacked(column: list[BoxData], top: float, bottom: float) -> list[BoxData]:
    """Lay a column's boxes between two heights, in their order. The tallest takes the slack."""
    main = max(column, key=lambda box: box["height"])
    slack = bottom - top - sum(box["height"] + 0.6 for box in column) + 0.6
    heights = {id(box): box["height"] for box in column}
    heights[id(main)] = max(main["height"] + slack, 8)
    places = {}
    for box in sorted(column, key=lambda box: box["y"]):
        height = heights[id(box)]
        places[id(box)] = {"y": round(min(top, bottom - height), 2), "height": round(height, 2)}
        top += height + 0.6
    return [box | places[id(box)] for box in column]


def _at(x: float, y: float, width: float, height: float, kind: str, **rest: object) -> BoxData:
    return {"kind": kind, "x": x, "y": y, "width": width, "height": height, **rest}


def _without(box: BoxData, *keys: str) -> BoxData:
    return {key: value for key, value in box.items() if key not in keys}


STARTERS: dict[str, Callable[[Parts, float], _Design]] = {
    CLASSIC: _classic,
    "full-art": _full_art,
    "text-only": _text_only,
    "prototype": _prototype,
    "landscape": _landscape,
}
