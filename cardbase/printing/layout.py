"""Reading a layout.toml: where each part of a card goes."""

import hashlib
from collections.abc import Collection
from dataclasses import dataclass

from cardbase.printing.art.figures import figures
from cardbase.printing.art.scenes import SCENES
from cardbase.printing.colors import HEX, SHADES
from cardbase.printing.default_layout import default_boxes
from cardbase.printing.schema import BoxTable, LayoutTable, LookTable
from cardbase.printing.shapes import PATTERNS, SHAPES
from cardbase.printing.steps import Rect
from cardbase.printing.templates import Template, parse_template
from rules import Game, Query, parse_query
from rules.folding import suggest
from rules.tables import Mistakes, parse_toml

FORMAT_VERSION = 1
CARD_SYMBOL = "symbol"  # As an icon: whichever one the card's look gives it.


@dataclass(frozen=True, eq=False)
class Box:
    table: BoxTable
    rect: Rect
    when: Query | None
    text: tuple[Template, ...]
    flavor: Template


@dataclass(frozen=True)
class Look:
    """What the cards that match a query get. For each setting, the first look to give it wins."""

    when: Query | None
    tint: str
    symbol: str
    motifs: tuple[str, ...]
    scenes: tuple[str, ...]
    language: str


@dataclass(frozen=True, eq=False)
class Layout:
    width: float
    height: float
    border: str
    looks: tuple[Look, ...]
    boxes: tuple[Box, ...]
    digest: str


def parse_layout(text: str, game: Game) -> Layout:
    """Read a layout, or raise InputError with all its mistakes. No boxes means the default ones."""
    data = parse_toml(text) or {"format_version": FORMAT_VERSION}
    reader = _Reader(game)
    table = reader.mistakes.read(LayoutTable, data, "")
    if "format_version" in table.model_fields_set and table.format_version != FORMAT_VERSION:
        versions = {"found": table.format_version, "known": FORMAT_VERSION}
        reader.mistakes.add("format_version", "layout_version", None, **versions)
    reader.check_color(table.border, "border")
    looks = [reader.look(each, f"look.{n}") for n, each in enumerate(table.look, 1)]
    box_tables = table.box or default_boxes(game, table.width, table.height)
    boxes = [reader.box(each, f"box.{n}") for n, each in enumerate(box_tables, 1)]
    reader.mistakes.raise_if_any()
    digest = hashlib.sha256(repr((data, box_tables)).encode()).hexdigest()
    sound = tuple(box for box in boxes if box)
    return Layout(table.width, table.height, table.border, tuple(looks), sound, digest)


class _Reader:
    def __init__(self, game: Game) -> None:
        self.game = game
        self.mistakes = Mistakes()

    def look(self, data: object, key: str) -> Look:
        table = self.mistakes.read(LookTable, data, key)
        motifs, scenes = _listed(table.motif), _listed(table.scene)
        self.check_color(table.tint, f"{key}.tint", shades=())
        self._check_choice(table.symbol, figures(), f"{key}.symbol")
        for motif in motifs:
            self._check_choice(motif, figures(), f"{key}.motif")
        for scene in scenes:
            self._check_choice(scene, SCENES, f"{key}.scene")
        when = self._query(table.when, key)
        return Look(when, table.tint, table.symbol, motifs, scenes, table.language)

    def box(self, data: object, key: str) -> Box | None:
        table = self.mistakes.read(BoxTable, data, key)
        for name in ("fill", "stroke", "color"):
            self.check_color(getattr(table, name), f"{key}.{name}")
        self._check_choice(table.shape or "?", SHAPES, f"{key}.shape")
        self._check_choice(table.pattern, PATTERNS, f"{key}.pattern")
        self._check_choice(table.icon, [CARD_SYMBOL, *figures()], f"{key}.icon")
        when = self._query(table.when, key)
        text = tuple(self._template(part, f"{key}.text") for part in _listed(table.text))
        flavor = self._template(table.flavor, f"{key}.flavor")
        if not table.model_fields_set >= {"kind", "x", "y", "width", "height"}:
            return None
        needed = {"text": "text", "image": "file"}.get(table.kind)
        if needed and isinstance(data, dict) and not data.get(needed):
            self.mistakes.add(f"{key}.{needed}", "missing_key", name=needed)
        return Box(table, Rect(table.x, table.y, table.width, table.height), when, text, flavor)

    def check_color(self, name: str, key: str, shades: Collection[str] = SHADES) -> None:
        if name not in shades and not HEX.fullmatch(name) and (name or key.endswith(".color")):
            self.mistakes.add(key, "layout_color", suggest(name, shades), name=name)

    def _check_choice(self, name: str, choices: Collection[str], key: str) -> None:
        if name and name not in choices:
            suggestion = suggest(name, choices)
            self.mistakes.add(key, "not_a_choice", suggestion, name=name, choices=list(choices))

    def _query(self, text: str, key: str) -> Query | None:
        with self.mistakes.under(f"{key}.when"):
            return parse_query(text, self.game, scope="card") if text else None
        return None

    def _template(self, text: str, key: str) -> Template:
        with self.mistakes.under(key):
            return parse_template(text, self.game)
        return ()


def _listed(value: str | list[str]) -> tuple[str, ...]:
    return tuple(filter(None, [value] if isinstance(value, str) else value))
