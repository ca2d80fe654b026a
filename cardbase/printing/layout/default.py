"""Makes a layout for a game that has none, from its fields.

A value goes to the first box that it suits, and the last boxes take any, so that none is lost.
"""

import re
from typing import Any, NamedTuple

from rules import Field, Game, Kind, fold
from rules.model.fields import FIGURE
from rules.model.terms import HEX

BoxData = dict[str, Any]

_WIDTH, _HEIGHT = 63, 88  # What the figures below are for. Other sizes scale them.
_SMALLEST_TYPE = 3
_PAPER = "#ffffff"
_PANEL = {"fill": "card-pale", "stroke": "card-deep", "line": 0.3}
_BAR = _PANEL | {"fill": "card-light"}
_PLATE = {"fill": "card-deep", "stroke": "card-light", "line": 0.3, "color": _PAPER}
# In a game without `keep_cells`, fields that end in these words were never on the face.
_BOOKKEEPING = frozenset({"id", "uuid", "url", "legal", "legality", "keywords"})
_WHOLE_TYPE_LINES = ("type_line", "type_text")
_TYPES = ("supertype", "supertypes", "type", "subtype", "subtypes", "tribe")
_PART_OF_TEXT = re.compile(r"(line|text|column)_?\d+")  # Such a label would tell a player nothing.
_FOOTER = ("edition", "number", "rarity", "artist")

Fields = dict[str, Field]  # Those on the face, by name.


class Parts(NamedTuple):
    """The boxes of a card of 63 by 88 mm, in the order of their drawing."""

    frame: list[BoxData]
    title: list[BoxData]
    cost: list[BoxData]
    tags: list[BoxData]
    art: list[BoxData]
    types: list[BoxData]
    stats: list[BoxData]
    rules: list[BoxData]
    footer: list[BoxData]
    details: list[BoxData]


def default_boxes(game: Game, width: float, height: float) -> list[BoxData]:
    boxes = (box for part in default_parts(game) for box in part)
    return [scaled(box, width / _WIDTH, height / _HEIGHT) for box in boxes]


def default_parts(game: Game) -> Parts:
    fields = {name: each for name, each in game.fields.items() if _is_on_face(each, game)}
    own = [each for each in fields.values() if not each.built_in]
    cost, subtitle = (_own_field(name, game, own) for name in ("cost", "subtitle"))
    has_title = "name" in fields
    if not has_title:
        cost = subtitle = None
    top = 13 if subtitle else 11.4 if has_title else 4.2
    tags = [fields[name] for name in game.identity if _is_tag(fields.get(name), cost, subtitle)]
    stats = _stats(own)
    bottom = 73.4 if stats else 81.4
    details = _details(fields, game, bottom)
    return Parts(
        _frame(),
        _title(fields["name"], cost, subtitle, top) if has_title else [],
        _cost(cost, top),
        _tag(tags, top),
        [_row("art", top, 32 if has_title else 24, stroke="card-deep", line=0.3)],
        _type_lines(fields, game),
        stats,
        [_rules(fields, own, bottom - 4.4 if details else bottom) | {"reflow": game.keep_cells}],
        _footer(fields),
        details,
    )


def _is_on_face(field: Field, game: Game) -> bool:
    if not field.face or field.private:
        return False
    if field.name == "color" and (colors := game.terms["color"]):
        return not all(HEX.fullmatch(term.name) for term in colors)  # The frame shows those.
    is_bookkeeping = field.name.rpartition("_")[2] in _BOOKKEEPING
    return game.keep_cells or field.name in game.identity or not is_bookkeeping


def _own_field(name: str, game: Game, own: list[Field]) -> Field | None:
    found = game.find_field(name)
    return found if found in own and found.kind is not Kind.FLAG else None


def _is_tag(field: Field | None, *placed: Field | None) -> bool:
    if field is None or field in placed or field.name in (*_TYPES, *_FOOTER):
        return False
    return field.kind in (Kind.TERMS, Kind.FLAG)


def _box(kind: str, x: float, y: float, width: float, height: float, **rest: object) -> BoxData:
    return {"kind": kind, "x": x, "y": y, "width": width, "height": height, **rest}


def _row(kind: str, y: float, height: float, **rest: object) -> BoxData:
    return _box(kind, 4.2, y, 54.6, height, column=True, **rest)


def _frame() -> list[BoxData]:
    weave = {"pattern": "lattice", "color": "card", "line": 0.12}
    return [
        _box("shape", 2.2, 2.2, 58.6, 80.4, radius=2, fill="card-dark", **weave),
        _box("shape", 2.2, 2.2, 58.6, 80.4, radius=2, stroke="card", line=0.6),
    ]


def _title(field: Field, cost: Field | None, subtitle: Field | None, top: float) -> list[BoxData]:
    bar = _box("shape", 3.4, 3.5, 56.2, top - 4.2, radius=2, **_PANEL)
    width = 52.2 if cost is None else 45.4 if _is_plainly_a_cost(cost) else 40.6
    style = {"text": "{name}", "font": "serif", "style": "bold", "size": 10.5, "min_size": 4}
    name = _box("text", 5.4, 3.9, width, 8 if subtitle else 6.4, **style)
    if subtitle is None and FIGURE in field.aliases:
        # A sheet of nothing but figures names its cards by one of them, which needs its label.
        figure = {"text": "{name.label}: {name}", "numbers_only": True}
        return [bar, name | figure, name | {"once": True}]
    if subtitle is None:
        return [bar, name]
    under = {"text": _slot(subtitle), "style": "italic", "size": 7.5, "longest": 45}
    return [
        bar,
        name | {"when": f"-has:{subtitle.name}"},
        name | {"when": f"has:{subtitle.name}", "height": 4.8},
        _box("text", 5.4, 8.6, width, 3.2, **under, min_size=3),
    ]


def _is_plainly_a_cost(cost: Field) -> bool:
    return fold(cost.label) == "cost"


def _cost(cost: Field | None, top: float) -> list[BoxData]:
    if cost is None:
        return []
    value, y = {"text": _slot(cost), "longest": 5, "min_size": 3, **_PLATE}, top / 2 - 2.8
    if _is_plainly_a_cost(cost):
        return [_box("badge", 51.6, y, 8.4, 8.4, shape="circle", size=13, padding=0.8, **value)]
    return [_box("stats", 46.4, y, 13.6, 8.4, radius=1.6, size=11.5, align="right", **value)]


def _tag(fields: list[Field], top: float) -> list[BoxData]:
    """Place what tells cards of one name apart, where a fanned hand still shows it."""
    text = {"text": [*map(_labelled, fields)], "size": 7, "min_size": 3, "padding": 1}
    return [_row("badge", top, 3.8, radius=1.6, **text, **_PLATE)] if fields else []


def _type_lines(fields: Fields, game: Game) -> list[BoxData]:
    line = _row("text", 44, 4.8, radius=1.4, style="bold", size=8, min_size=3, padding=1.4, **_BAR)
    types = [_slot(fields[name]) for name in _TYPES if name in fields]
    terms = line | {"text": types} | ({} if game.keep_cells else {"join": " "})
    whole = next((fields[name] for name in _WHOLE_TYPE_LINES if name in fields), None)
    if whole is None or not {"type", "tribe"}.isdisjoint(game.identity):
        return [terms] if types else []
    stand_in = [terms | {"when": f"-has:{whole.name}"}] if types else []
    return [line | {"text": _slot(whole)}, *stand_in]


def _stats(own: list[Field]) -> list[BoxData]:
    # A column of numbers is text once it holds a `4(3)` or a `25%`.
    slots = [_slot(each) for each in own if each.kind in (Kind.NUMBER, Kind.TEXT)]
    choice = {"text": slots, "once": True, "numbers_only": True, "longest": 12}
    look = {"size": 11, "min_size": 5.5, "radius": 1.4, **_PLATE}
    return [_row("stats", 74, 7.4, **choice, **look)] if slots else []


def _rules(fields: Fields, own: list[Field], bottom: float) -> BoxData:
    texts = [each for each in own if each.kind is Kind.TEXT]
    main = "{text}" if "text" in fields else " "  # A box needs a template.
    text = {"text": [main, *map(_labelled, texts)], "separator": "\n", "once": True}
    size = 9 if "name" in fields else 16  # Without a title, the text is all there is to read.
    flavor = {"flavor": "{flavor}"} if "flavor" in fields else {}
    style = {"keywords": True, "bold": _labels(texts), "size": size, "min_size": 3, "padding": 1.6}
    return _row("text", 49.4, bottom - 49.4, radius=1, **text, **flavor, **style, **_PANEL)


def _footer(fields: Fields) -> list[BoxData]:
    parts = [_slot(fields[name]) for name in _FOOTER if name in fields]
    text = {"text": parts, "size": 5.5, "min_size": 3, "color": "#e4e0e8"}
    return [_box("text", 4, 83, 55, 3.6, **text)] if parts else []


def _details(fields: Fields, game: Game, bottom: float) -> list[BoxData]:
    """Label all that is left. The colour is here since a frame's is lost in black and white."""
    skipped = ("block", *_FOOTER) if game.keep_cells else ("block", "keyword", *_FOOTER, *_TYPES)
    rest = [f for f in fields.values() if f.kind is not Kind.TEXT and f.name not in skipped]
    text = {"text": [*map(_labelled, rest)], "once": True, "bold": _labels(rest), "align": "center"}
    look = {"size": 7, "min_size": 3, "padding": 1.2, "radius": 1, **_BAR}
    return [_row("text", bottom - 3.8, 3.8, **text, **look)] if rest else []


def _slot(field: Field) -> str:
    return f"{{{field.name}}}"


def _labelled(field: Field) -> str:
    is_part = field.kind is not Kind.NUMBER and _PART_OF_TEXT.fullmatch(field.name)
    is_bare = field.kind is Kind.FLAG or is_part
    colon = "" if field.label.endswith(":") else ":"
    return _slot(field) if is_bare else f"{{{field.name}.label}}{colon} {_slot(field)}"


def _labels(fields: list[Field]) -> list[str]:
    labels = ((each, label) for each in fields for label in (each.label, *each.names.values()))
    return [label if each.kind is Kind.FLAG else f"{label.rstrip(':')}:" for each, label in labels]


def scaled(box: BoxData, across: float, down: float) -> BoxData:
    factors = {"x": across, "width": across, "y": down, "height": down}
    lengths = {key: round(box[key] * factor, 2) for key, factor in factors.items()}
    sizes = {
        key: max(_SMALLEST_TYPE, round(box[key] * min(across, down), 2))
        for key in ("size", "min_size")
        if key in box
    }
    return box | lengths | sizes
