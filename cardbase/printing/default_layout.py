"""The layout of a game that has none, made from its fields."""

from typing import Any

from rules import Field, Game, Kind

BoxData = dict[str, Any]

_WIDTH, _HEIGHT = 63, 88  # What the figures below are for. Other sizes scale them.
_MOST_BADGES = 4
_PAPER = "#ffffff"


def default_boxes(game: Game, width: float, height: float) -> list[BoxData]:
    numbers = [field for field in game.own_fields if field.kind is Kind.NUMBER]
    cost = next((field for field in numbers if field == game.find_field("cost")), None)
    stats = [field for field in numbers if field != cost][:_MOST_BADGES]
    others = [field for field in game.own_fields if field != cost and field not in stats]
    boxes = [
        *_frame(),
        *_title(cost),
        _type_line(others),
        _rules(others),
        *_stats(stats),
        *_footer(),
    ]
    return [_scaled(box, width / _WIDTH, height / _HEIGHT) for box in boxes]


def _box(kind: str, x: float, y: float, width: float, height: float, **rest: object) -> BoxData:
    return {"kind": kind, "x": x, "y": y, "width": width, "height": height, **rest}


def _frame() -> list[BoxData]:
    panel = {"fill": "card-pale", "stroke": "card-deep", "line": 0.3}
    return [
        _box("shape", 2.2, 2.2, 58.6, 80.4, radius=2, fill="card"),
        _box(
            "shape", 2.2, 2.2, 58.6, 80.4, radius=2, pattern="stripes", color="card-dark", line=0.1
        ),
        _box("shape", 4.2, 47, 54.6, 34, radius=1, **panel),
        _box("art", 4.2, 10, 54.6, 34, stroke="card-deep", line=0.3),
        _box("shape", 3.4, 3.5, 56.2, 7.2, radius=2, **panel),
        _box("shape", 3.4, 43, 56.2, 5.2, radius=1.6, **panel | {"fill": "card-dark"}),
    ]


def _title(cost: Field | None) -> list[BoxData]:
    name = {"text": "{name}", "font": "serif", "style": "bold", "size": 10.5}
    boxes = [_box("text", 5.4, 3.9, 45.4 if cost else 52.2, 6.4, **name)]
    if cost:
        coin = {"shape": "circle", "fill": "card-deep", "stroke": "card-light", "line": 0.4}
        value = {"text": f"{{{cost.name}}}", "size": 13, "color": _PAPER, "padding": 0.8}
        boxes.append(_box("badge", 51.6, 2.9, 8.4, 8.4, **coin, **value))
    return boxes


def _is_kind_of_type(field: Field) -> bool:
    return field.kind is Kind.TERMS and field.name.endswith("type")


def _type_line(others: list[Field]) -> BoxData:
    parts = [f"{{{field.name}}}" for field in others if _is_kind_of_type(field)]
    text = {"text": [*parts, "{type}", "{tribe}"], "join": " ", "style": "bold"}
    return _box("text", 5.4, 43.3, 52.2, 4.6, color=_PAPER, min_size=4.5, **text)


def _rules(others: list[Field]) -> BoxData:
    """The card's text, then a line for each field that has no other place."""
    listed = [field for field in others if not _is_kind_of_type(field)]
    text = {"text": ["{text}", *map(_labelled, listed)], "separator": "\n", "flavor": "{flavor}"}
    bold = {"keywords": True, "bold": [f"{field.label}:" for field in listed]}
    return _box("text", 5.8, 49, 51.4, 27.6, size=8.5, min_size=4.5, **text, **bold)


def _labelled(field: Field) -> str:
    value = f"{{{field.name}}}"
    return value if field.kind is Kind.FLAG else f"{{{field.name}.label}}: {value}"


def _stats(stats: list[Field]) -> list[BoxData]:
    """A row of labelled plates, flush right."""
    boxes = []
    plate = {"radius": 1.4, "fill": "card-deep", "stroke": "card-light", "line": 0.3}
    label = {"size": 4.5, "min_size": 3, "color": "card-light", "align": "center", "capitals": True}
    value = {"size": 10, "min_size": 4, "color": _PAPER}
    for place, field in enumerate(stats):
        x, when = 60.4 - 13.4 * (len(stats) - place), f"has:{field.name}"
        boxes += [
            _box("shape", x, 76.9, 12.6, 6.2, when=when, **plate),
            _box("badge", x + 0.5, 77.1, 11.6, 3.9, text=f"{{{field.name}}}", **value),
            _box(
                "text", x + 0.5, 80.7, 11.6, 2, when=when, text=f"{{{field.name}.label}}", **label
            ),
        ]
    return boxes


def _footer() -> list[BoxData]:
    parts = ["{edition}", "{number}", "{rarity}", "{artist}"]
    return [_box("text", 4, 83.4, 55, 2.6, text=parts, size=5.5, min_size=3.5, color="#e4e0e8")]


def _scaled(box: BoxData, across: float, down: float) -> BoxData:
    place = {"x": across, "width": across, "y": down, "height": down}
    scaled = {key: box[key] * factor for key, factor in place.items()}
    return box | scaled | {"size": max(3, box.get("size", 8) * min(across, down))}
