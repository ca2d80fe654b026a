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
    names: dict[str, Name] = {}
    descriptions: dict[str, str] = {}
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
    table: dict[str, Any] | None = None
    attack: dict[str, Any] | None = None


class LabelledTable(Table):
    label: str = ""
    names: dict[str, Name] = {}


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


class CheckTable(LabelledTable):
    require: str
    cards: str | None = None


class OddsTable(LabelledTable):
    cards: str
    at_least: Count = 1
    turn: Count = 0
    mulligans: Count = 0


Sides = Annotated[list[Annotated[int, Field(ge=1, le=1000)]], Field(max_length=10)]
Steps = Annotated[list[Any], Field(max_length=20)]
Total = Annotated[int, Field(ge=-1_000_000, le=1_000_000)]


class PlayTableTable(Table):
    seats: Annotated[int, Field(ge=1, le=8)] = 4
    rounds: Count = 0
    together: bool = False
    first_turn: bool = False
    source: Literal["deck", "box"] = "deck"
    rows: Annotated[list[Annotated[list[Name], Field(max_length=10)]], Field(max_length=8)] = []
    areas: Annotated[dict[str, Any], Field(max_length=40)] = {}
    counters: Annotated[dict[str, Any], Field(max_length=20)] = {}
    markers: Annotated[list[Any], Field(max_length=20)] = []
    dice: Sides = []
    start: Steps = []
    turn: Steps | None = None


class AreaTable(LabelledTable):
    slots: Annotated[int, Field(ge=0, le=30)] = 0
    pile: bool = False
    discard: bool = False
    face: Literal["up", "down"] | None = None
    click: Literal["tap"] | None = None
    send: str = ""
    zone: str = ""
    takes: str | None = None
    attach: str | None = None
    deal: str | None = None


class CounterTable(LabelledTable):
    start: Total | str = 0
    goal: Total | None = None


class MarkerTable(Table):
    name: Name
    names: dict[str, Name] = {}


class StepTable(Table):
    draw: Count | None = None
    choose: Count | None = None
    move: str | None = None
    untap: str | None = None
    add: str | None = None
    count: Total | str | None = None
    source: str | None = Field(None, alias="from")
    to: str | None = None


class AttackTable(Table):
    dice: Sides
    die: str | None = None
    add: str | None = None
    cards: str | None = None
    defences: Annotated[dict[str, Any], Field(max_length=20)] = {}


class DefenceTable(LabelledTable):
    value: Total
