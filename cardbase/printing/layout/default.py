"""Makes a layout for a game that has none, from its fields."""

from dataclasses import dataclass, field
from typing import Any

from rules import Field, Game, Kind

BoxData = dict[str, Any]

_WIDTH, _HEIGHT = 63, 88  # What the figures below are for. Other sizes scale them.
_SMALLEST_TYPE = 3
_MOST_PLATES = 6
_PAPER = "#ffffff"
_PANEL = {"fill": "card-pale", "stroke": "card-deep", "line": 0.3}
_PLATE = {"fill": "card-deep", "stroke": "card-light", "line": 0.3, "color": _PAPER}
# Fields that end in these words serve a database's search, and not the players at the table.
_BOOKKEEPING = frozenset({"id", "uuid", "url", "legal", "legality", "keywords"})
_WHOLE_TYPE_LINES = ("type_line", "type_text")
_ALWAYS_SHOWN = ("name", "text", "flavor", "type", "tribe", "edition", "number", "rarity", "artist")


@dataclass
class _Places:
    """The fields that go in each part of the card."""

    cost: Field | None = None
    type_line: Field | None = None
    types: list[Field] = field(default_factory=list)
    plates: list[Field] = field(default_factory=list)
    tag: list[Field] = field(default_factory=list)
    paragraphs: list[Field] = field(default_factory=list)
    details: list[Field] = field(default_factory=list)


def default_boxes(game: Game, width: float, height: float) -> list[BoxData]:
    places = _place_fields(game)
    strip = min(1.4 + 1.9 * ((len(places.details) + 1) // 2), 9) if places.details else 0
    boxes = [
        *_frame(),
        *_title(places.cost),
        *_tag(places.tag),
        *_type_lines(places),
        _rules(places.paragraphs, strip),
        *_details(places.details, strip),
        *_plates(places.plates),
        _footer(game),
    ]
    return [_scaled(box, width / _WIDTH, height / _HEIGHT) for box in boxes]


def _place_fields(game: Game) -> _Places:
    places = _Places()
    for each in game.fields.values():
        identifies, last_word = each.name in game.identity, each.name.rpartition("_")[2]
        if each.built_in:
            if identifies and each.name not in _ALWAYS_SHOWN:
                places.tag.append(each)
        elif last_word in _BOOKKEEPING and not identifies:
            continue
        elif each.kind is Kind.NUMBER and each == game.find_field("cost"):
            places.cost = each
        elif each.kind is Kind.NUMBER and len(places.plates) < _MOST_PLATES:
            places.plates.append(each)
        elif identifies:
            places.tag.append(each)
        elif each.name in _WHOLE_TYPE_LINES and {"type", "tribe"}.isdisjoint(game.identity):
            places.type_line = each
        elif each.kind is Kind.TERMS and each.name.endswith("type"):
            places.types.append(each)
        else:
            (places.paragraphs if each.kind is Kind.TEXT else places.details).append(each)
    return places


def _box(kind: str, x: float, y: float, width: float, height: float, **rest: object) -> BoxData:
    return {"kind": kind, "x": x, "y": y, "width": width, "height": height, **rest}


def _frame() -> list[BoxData]:
    weave = {"pattern": "lattice", "color": "card", "line": 0.12}
    return [
        _box("shape", 2.2, 2.2, 58.6, 80.4, radius=2, fill="card-dark", **weave),
        _box("shape", 2.2, 2.2, 58.6, 80.4, radius=2, stroke="card", line=0.6),
        _box("shape", 4.2, 45, 54.6, 36, radius=1, **_PANEL),
        _box("art", 4.2, 10, 54.6, 32, stroke="card-deep", line=0.3),
        _box("shape", 3.4, 3.5, 56.2, 7.2, radius=2, **_PANEL),
        _box("shape", 3.4, 41, 56.2, 5.2, radius=1.6, **_PANEL | {"fill": "card-light"}),
    ]


def _title(cost: Field | None) -> list[BoxData]:
    name = {"text": "{name}", "font": "serif", "style": "bold", "size": 10.5}
    boxes = [_box("text", 5.4, 3.9, 45.4 if cost else 52.2, 6.4, **name)]
    if cost:
        value = {"text": _slot(cost), "size": 13, "min_size": 4, "padding": 0.8}
        boxes.append(_box("badge", 51.6, 2.9, 8.4, 8.4, shape="circle", **value, **_PLATE))
    return boxes


def _tag(fields: list[Field]) -> list[BoxData]:
    """Place what tells cards of one name apart, where a fanned hand still shows it."""
    if not fields:
        return []
    parts = [_slot(each) if each.kind is Kind.TERMS else _labelled(each) for each in fields]
    text = {"text": parts, "size": 7, "min_size": 4, "padding": 1.6}
    width = 20 if len(fields) == 1 else 32
    return [
        _box("badge", (_WIDTH - width) / 2, 10.7, width, 4.2, shape="pointed", **text, **_PLATE)
    ]


def _type_lines(places: _Places) -> list[BoxData]:
    line = _box("text", 5.4, 41.3, 52.2, 4.6, style="bold", size=8, min_size=4.5)
    terms = line | {"text": [*map(_slot, places.types), "{type}", "{tribe}"], "join": " "}
    if whole := places.type_line:
        return [line | {"text": _slot(whole)}, terms | {"when": f"-has:{whole.name}"}]
    return [terms]


def _rules(paragraphs: list[Field], strip: float) -> BoxData:
    text = {"text": ["{text}", *map(_labelled, paragraphs)], "separator": "\n"}
    style = {"flavor": "{flavor}", "keywords": True, "bold": _labels(paragraphs)}
    return _box("text", 5.8, 47, 51.4, 33.2 - strip, **text, **style, size=9, min_size=4.5)


def _details(fields: list[Field], strip: float) -> list[BoxData]:
    if not fields:
        return []
    text = {"text": [*map(_labelled, fields)], "bold": _labels(fields), "align": "center"}
    look = {"size": 7, "min_size": 4, "padding": 1.2, "radius": 1, "fill": "card-light"}
    return [_box("text", 4.6, 80.6 - strip, 53.8, strip, **text, **look)]


def _plates(fields: list[Field]) -> list[BoxData]:
    """Place labelled numbers up the two sides of the art, where they can cover no text."""
    boxes = []
    label = {"size": 5, "min_size": 3, "color": _PAPER, "align": "center", "capitals": True}
    value = {"size": 13, "min_size": 4, "valign": "top", "padding": 0.6, "radius": 1.6}
    for place, each in enumerate(fields):
        x, y = 48.6 if place % 2 else 3.4, 32.6 - 8.4 * (place // 2)
        name = {"text": f"{{{each.name}.label}}", "when": f"has:{each.name}"}
        boxes += [
            _box("badge", x, y, 11, 7.6, text=_slot(each), **value, **_PLATE),
            _box("text", x + 0.5, y + 4.6, 10, 2.6, **name, **label),
        ]
    return boxes


def _footer(game: Game) -> BoxData:
    # The frame's colour is lost in black and white, and on some readers.
    color = [] if "color" in game.identity else ["{color}"]
    parts = [*color, "{edition}", "{number}", "{rarity}", "{artist}"]
    return _box("text", 4, 83.1, 55, 3, text=parts, size=5.5, min_size=3.5, color="#e4e0e8")


def _slot(field: Field) -> str:
    return f"{{{field.name}}}"


def _labelled(field: Field) -> str:
    return _slot(field) if field.kind is Kind.FLAG else f"{{{field.name}.label}}: {_slot(field)}"


def _labels(fields: list[Field]) -> list[str]:
    return [f"{each.label}:" for each in fields]


def _scaled(box: BoxData, across: float, down: float) -> BoxData:
    factors = {"x": across, "width": across, "y": down, "height": down}
    scaled = {key: round(box[key] * factor, 2) for key, factor in factors.items()}
    sizes = {
        key: max(_SMALLEST_TYPE, round(box[key] * min(across, down), 2))
        for key in ("size", "min_size")
        if key in box
    }
    return box | scaled | sizes
