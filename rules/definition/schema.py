"""The shape of each table in a game file."""

from contextlib import suppress
from datetime import date
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field, StringConstraints

from rules.definition.tables import Table

Name = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=200)]
Names = Annotated[list[Name], BeforeValidator(lambda v: [v] if isinstance(v, str) else v)]
Count = Annotated[int, Field(ge=0, le=1000)]
Finite = Annotated[float, Field(allow_inf_nan=False)]
Prose = Annotated[
    str,
    BeforeValidator(lambda v: ", ".join(map(str, v)) if isinstance(v, list) else v),
]
Texts = Annotated[list[str], BeforeValidator(lambda v: [v] if isinstance(v, str) else v)]
Copies = Annotated[int, Field(ge=1, le=10_000)]


def _day(value: object) -> object:
    """A date in quotes is a date too."""
    with suppress(ValueError):
        return date.fromisoformat(value) if isinstance(value, str) else value
    return value


Day = Annotated[date, BeforeValidator(_day)]


class GameTable(Table):
    format_version: int
    slug: Name
    name: Name
    language: Name = "en"
    description: str = ""
    markup: Literal["markdown", "html"] | None = None
    keep_cells: bool = False
    identity: Names = ["name"]
    types: list[Any] = []
    colors: list[Any] = []
    tribes: list[Any] = []
    keywords: list[Any] = []
    rarities: list[Any] = []
    editions: list[Any] = []
    fields: dict[str, Any] = {}
    zones: dict[str, Any] = {"main": {"label": "Deck"}}
    setup: dict[str, Any] | None = None
    formats: dict[str, Any] = {}
    phrases: dict[str, Names] = {}
    curve: dict[str, Any] | None = None
    checks: dict[str, Any] = {}
    odds: dict[str, Any] = {}
    lists: dict[str, Any] = {}


class SpeltTable(Table):
    aliases: Names = []
    names: dict[str, Name] = {}


class TermTable(SpeltTable):
    name: Name
    description: str = ""
    hex: str = ""


class EditionTable(TermTable):
    code: Name | None = None
    block: Name | None = None


class ColorTable(TermTable):
    theme: str = ""
    strengths: Prose = ""
    weaknesses: Prose = ""
    beats: Names = []
    tribes: Names = []


class FieldTable(SpeltTable):
    type: Literal["number", "text", "terms", "flag"] | None = None
    label: Name | None = None
    symbols: Names | None = None
    separator: str = ""
    case_sensitive: bool = False
    face: bool = True
    private: bool = False
    printing: bool = False
    default: Annotated[Finite, Field(gt=-1e15, lt=1e15)] | None = None


class ZoneTable(SpeltTable):
    label: Name | None = None
    leader: bool = False
    takes: str | None = None
    optional: bool = False
    only: bool = False


class ListsTable(Table):
    start: Names = []
    ignore: Names = []


class SetupTable(Table):
    hand: Count
    draw: Count = 1
    mulligan: Literal["one-fewer", "same", "discard", "none"] = "none"
    set_aside: str | None = None


class FormatTable(Table):
    name: Name | None = None
    names: dict[str, Name] = {}
    description: str = ""
    extends: str = ""
    rules: dict[str, Any] = {}
    shape: dict[str, Any] = {}


class ConditionTable(Table):
    zone: Names | None = None
    cards: str | None = None
    min: Copies = 1


class RuleTable(Table):
    zone: Names | None = None
    cards: str | None = None
    min: int | str | None = None
    max: int | str | None = None
    exactly: int | str | None = None
    sum: str | None = None
    distinct: str | None = None
    span: str | None = None
    per: str | None = None
    require: str | None = None
    share: str | None = None
    allow: Texts | None = None
    highest: str | None = None
    value: str | None = None
    having: Copies | None = None
    every: bool = False
    when: str | dict[str, Any] | None = None
    unless: str | dict[str, Any] | None = None
    since: Day | None = Field(None, alias="from")
    until: Day | None = None
    severity: Literal["error", "warning"] = "error"
    label: str = ""
    names: dict[str, Name] = {}
    sentence: str = ""
    sentences: dict[str, str] = {}
    source: str = ""


class CurveTable(Table):
    by: str
    of: str
    expected: dict[str, Finite]
    cards: str | None = None
    tolerance: Annotated[Finite, Field(ge=0)] = 1


class CheckTable(Table):
    require: str
    cards: str | None = None
    label: str = ""
    names: dict[str, Name] = {}


class OddsTable(Table):
    cards: str
    label: str = ""
    names: dict[str, Name] = {}
    at_least: Count = 1
    turn: Count = 0
    mulligans: Count = 0
