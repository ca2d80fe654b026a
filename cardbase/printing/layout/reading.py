"""Reads a layout.toml, which says where each part of a card goes."""

import hashlib
import re
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property

from cardbase.printing.art.figures import figures
from cardbase.printing.art.scenes import SCENES
from cardbase.printing.drawing.colors import SHADES
from cardbase.printing.drawing.shapes import PATTERNS, SHAPES
from cardbase.printing.drawing.steps import Rect
from cardbase.printing.layout.default import default_boxes
from cardbase.printing.layout.schema import (
    BackTable,
    BoxTable,
    FontTable,
    LayoutTable,
    LookTable,
    RoundelTable,
)
from cardbase.printing.layout.templates import Template, parse_template
from cardbase.printing.text.codes import Codes, Icon
from rules import Game, Query, parse_query
from rules.definition.tables import Mistakes, parse_toml
from rules.folding import suggest
from rules.model.terms import HEX
from rules.query.index import CardIndex

FORMAT_VERSION = 1
CARD_SYMBOL = "symbol"  # As an icon: whichever one the card's look gives it.
FAMILIES = ("sans", "serif")
_FINE_PRINT = 6  # In points. Type that a layout sets smaller is meant to be small.
_NEEDED = {"text": ["text"], "stats": ["text"], "pips": ["text", "icon"], "image": ["file"]}
_ICON_NAME = re.compile(r"[^\s{}]{1,30}")


@dataclass(frozen=True, eq=False)
class Box:
    table: BoxTable
    rect: Rect
    when: Query | None
    text: tuple[Template, ...]
    flavor: Template
    is_fine_print: bool = False
    bled: Rect | None = None  # How far it reaches when the card has a bleed.


@dataclass(frozen=True)
class Back:
    when: Query | None
    table: BackTable


@dataclass(frozen=True)
class Look:
    """Settings for the cards that match a query. The first look to give a setting wins."""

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
    backs: tuple[Back, ...]  # The last is for every card.
    codes: Codes
    fonts: Mapping[str, FontTable]
    landscape: Query | None = None  # Finds the cards that lie on their side.

    @property
    def landscape_size(self) -> tuple[float, float]:
        return max(self.width, self.height), min(self.width, self.height)

    def is_landscape(self, index: CardIndex) -> bool:
        """Tell whether the one card of this index has the landscape face."""
        return self.landscape is not None and matches(self.landscape, index)

    @cached_property
    def files(self) -> tuple[str, ...]:
        """The uploaded pictures and fonts that it names."""
        names = [box.table.file for box in self.boxes] + [back.table.file for back in self.backs]
        names += [icon.source for icon in self.codes.icons.values() if icon.source not in figures()]
        names += [file for f in self.fonts.values() for file in (f.regular, f.bold, f.italic)]
        return tuple(filter(None, dict.fromkeys(names)))


def matches(when: Query | None, index: CardIndex) -> bool:
    return when is None or bool(index.select(when.root, index.everything))


def parse_layout(text: str, game: Game) -> Layout:
    """Read a layout, or raise InputError with all its mistakes. No boxes means the default ones."""
    data = parse_toml(text) or {"format_version": FORMAT_VERSION}
    reader = _Reader(game)
    table = reader.mistakes.read(LayoutTable, data, "")
    if "format_version" in table.model_fields_set and table.format_version != FORMAT_VERSION:
        versions = {"found": table.format_version, "known": FORMAT_VERSION}
        reader.mistakes.add("format_version", "layout_version", None, **versions)
    reader.check_color(table.border, "border")
    reader.read_icons(table.icons)
    reader.read_fonts(table.fonts)
    backs = [reader.back(each, f"back.{n}") for n, each in enumerate([*table.back, {}], 1)]
    looks = [reader.look(each, f"look.{n}") for n, each in enumerate(table.look, 1)]
    landscape = reader.query(table.landscape, "landscape")
    box_tables = table.box
    if not has_upright_boxes(box_tables):
        box_tables = [*box_tables, *default_boxes(game, table.width, table.height)]
    boxes = [reader.box(each, f"box.{n}") for n, each in enumerate(box_tables, 1)]
    reader.mistakes.raise_if_any()
    digest = hashlib.sha256(repr((data, box_tables)).encode()).hexdigest()
    roundels = game.keep_cells if table.roundels is None else table.roundels
    return Layout(
        width=table.width,
        height=table.height,
        border=table.border,
        looks=tuple(looks),
        boxes=tuple(box for box in boxes if box),
        digest=digest,
        backs=tuple(backs),
        codes=Codes(reader.icons, bool(game.markup), roundels),
        fonts=reader.fonts,
        landscape=landscape,
    )


def has_upright_boxes(tables: Iterable[object]) -> bool:
    return not all(isinstance(each, dict) and each.get("landscape") is True for each in tables)


class _Reader:
    def __init__(self, game: Game) -> None:
        self.game = game
        self.mistakes = Mistakes()
        self.icons: dict[str, Icon] = {}
        self.fonts: dict[str, FontTable] = {}

    def read_icons(self, table: Mapping[str, object]) -> None:
        for name, source in table.items():
            key = f"icons.{name}"
            if not _ICON_NAME.fullmatch(name):
                self.mistakes.add(key, "layout_icon_name", name=name)
            self.icons[name.lower()] = self._icon(source, key)

    def _icon(self, source: object, key: str) -> Icon:
        if isinstance(source, dict):
            table = self.mistakes.read(RoundelTable, source, key)
            if table.color:
                self.check_color(table.color, f"{key}.color", shades=())
            return Icon(letters=getattr(table, "letters", ""), color=table.color)
        if not isinstance(source, str) or not source:
            self.mistakes.add(key, "expected_text")
        elif "." not in source:
            self._check_choice(source, figures(), key)
        return Icon(str(source))

    def read_fonts(self, table: Mapping[str, object]) -> None:
        for name, files in table.items():
            data = {"regular": files} if isinstance(files, str) else files
            self.fonts[name] = self.mistakes.read(FontTable, data, f"fonts.{name}")

    def back(self, data: object, key: str) -> Back:
        table = self.mistakes.read(BackTable, data, key)
        for name in ("tint", "color"):
            self.check_color(getattr(table, name), f"{key}.{name}", shades=())
        self._check_choice(table.symbol, figures(), f"{key}.symbol")
        self._check_choice(table.pattern, PATTERNS, f"{key}.pattern")
        return Back(self.query(table.when, f"{key}.when"), table)

    def look(self, data: object, key: str) -> Look:
        table = self.mistakes.read(LookTable, data, key)
        motifs, scenes = _listed(table.motif), _listed(table.scene)
        self.check_color(table.tint, f"{key}.tint", shades=())
        self._check_choice(table.symbol, figures(), f"{key}.symbol")
        for motif in motifs:
            self._check_choice(motif, figures(), f"{key}.motif")
        for scene in scenes:
            self._check_choice(scene, SCENES, f"{key}.scene")
        when = self.query(table.when, f"{key}.when")
        return Look(when, table.tint, table.symbol, motifs, scenes, table.language)

    def box(self, data: object, key: str) -> Box | None:
        table = self.mistakes.read(BoxTable, data, key)
        for name in ("fill", "stroke", "color"):
            self.check_color(getattr(table, name), f"{key}.{name}")
        self._check_choice(table.shape or "?", SHAPES, f"{key}.shape")
        self._check_choice(table.pattern, PATTERNS, f"{key}.pattern")
        if table.icon.lower() not in self.icons:
            self._check_choice(table.icon, [CARD_SYMBOL, *figures(), *self.icons], f"{key}.icon")
        if table.column and table.turn % 180 == 90:
            self.mistakes.add(f"{key}.turn", "layout_turned_column")
        self._check_choice(table.font or "?", [*FAMILIES, *self.fonts], f"{key}.font")
        when = self.query(table.when, f"{key}.when")
        text = tuple(self._template(part, f"{key}.text") for part in _listed(table.text))
        flavor = self._template(table.flavor, f"{key}.flavor")
        if not table.model_fields_set >= {"kind", "x", "y", "width", "height"}:
            return None
        for needed in _NEEDED.get(table.kind, ()):
            if isinstance(data, dict) and not data.get(needed):
                self.mistakes.add(f"{key}.{needed}", "missing_key", name=needed)
        rect = Rect(table.x, table.y, table.width, table.height)
        return Box(table, rect, when, text, flavor, is_fine_print=table.size < _FINE_PRINT)

    def check_color(self, name: str, key: str, shades: Collection[str] = SHADES) -> None:
        if name not in shades and not HEX.fullmatch(name) and (name or key.endswith(".color")):
            self.mistakes.add(key, "layout_color", suggest(name, shades), name=name)

    def _check_choice(self, name: str, choices: Collection[str], key: str) -> None:
        if name and name not in choices:
            suggestion = suggest(name, choices)
            self.mistakes.add(key, "not_a_choice", suggestion, name=name, choices=list(choices))

    def query(self, text: str, key: str) -> Query | None:
        with self.mistakes.under(key):
            return parse_query(text, self.game, scope="card") if text else None
        return None

    def _template(self, text: str, key: str) -> Template:
        with self.mistakes.under(key):
            return parse_template(text, self.game, self.icons)
        return ()


def _listed(value: str | list[str]) -> tuple[str, ...]:
    return tuple(filter(None, [value] if isinstance(value, str) else value))
