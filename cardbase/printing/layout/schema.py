"""The tables of a layout.toml, as docs/designers/layouts.md describes them."""

from typing import Annotated, Any, Literal

from pydantic import Field

from rules.definition.tables import Table

Offset = Annotated[float, Field(ge=-20, le=300)]
Length = Annotated[float, Field(ge=0.1, le=300)]
Margin = Annotated[float, Field(ge=0, le=100)]
Side = Annotated[float, Field(ge=20, le=250)]
Points = Annotated[float, Field(ge=3, le=100)]


class LayoutTable(Table):
    format_version: int
    width: Side = 63
    height: Side = 88
    border: str = "#16141a"
    landscape: str = ""
    roundels: bool | None = None
    look: Annotated[list[Any], Field(max_length=200)] = []
    box: Annotated[list[Any], Field(max_length=200)] = []
    back: Annotated[list[Any], Field(max_length=1000)] = []
    icons: Annotated[dict[str, Any], Field(max_length=200)] = {}
    fonts: Annotated[dict[str, Any], Field(max_length=20)] = {}


class RoundelTable(Table):
    letters: Annotated[str, Field(min_length=1, max_length=20)]
    color: str = ""


class FontTable(Table):
    regular: str
    bold: str = ""
    italic: str = ""


class BackTable(Table):
    when: str = ""
    file: str = ""
    title: str = ""
    tint: str = ""
    color: str = "#e6c878"
    symbol: str = ""
    pattern: str = "lattice"


class LookTable(Table):
    when: str = ""
    tint: str = ""
    symbol: str = ""
    motif: str | list[str] = []
    scene: str | list[str] = []
    language: str = ""


class BoxTable(Table):
    kind: Literal["shape", "text", "badge", "stats", "pips", "art", "image"]
    x: Offset
    y: Offset
    width: Length
    height: Length
    when: str = ""
    column: bool = False
    landscape: bool = False
    turn: Annotated[float, Field(ge=-360, le=360)] = 0
    # The outline, which any kind of box may have.
    shape: str = "rectangle"
    radius: Margin = 0
    fill: str = ""
    stroke: str = ""
    line: Margin = 0.25
    pattern: str = ""
    # Text and badges
    text: str | list[str] = []
    separator: str = " · "
    join: str | None = None
    longest: Annotated[int, Field(ge=0)] = 0
    numbers_only: bool = False
    once: bool = False
    reflow: bool = False
    flavor: str = ""
    keywords: bool = False
    bold: list[str] = []
    font: str = "sans"
    style: Literal["regular", "bold", "italic"] | None = None
    capitals: bool = False
    size: Points = 8
    min_size: Points = 5
    color: str = "#1b1820"
    align: Literal["left", "center", "right"] | None = None
    valign: Literal["top", "middle"] = "middle"
    padding: Margin = 0
    icon: str = ""
    # Images
    file: str = ""
