"""What the API answers, as the OpenAPI schema describes it. Keys may be added, never removed."""

from datetime import date
from typing import Literal

from pydantic import BaseModel, Field

from cardbase.core.api.shapes import CardName, Page, Problem
from rules import Kind
from rules.model.game import Demand

Severity = Literal["error", "warning"]


class Index(BaseModel):
    games: str
    openapi: str
    docs: str


class Links(BaseModel):
    page_url: str
    face_urls: dict[str, str] = Field(description="WebP images, by their width in pixels.")


class Printing(BaseModel):
    id: int
    edition: str
    number: str
    rarities: list[str]
    artist: str
    flavor: str
    copies: int = Field(description="How many the box holds.")


class LinkedPrinting(Links, Printing):
    pass


class CardPrinting(LinkedPrinting):
    card: CardName


class PrintingPage(Page):
    results: list[CardPrinting]
    notices: list[Problem]


class _CardValues(CardName):
    aliases: list[str]
    types: list[str]
    colors: list[str]
    tribes: list[str]
    keywords: list[str]
    text: str
    fields: dict[str, float | str | bool | list[str] | None] = Field(
        description="The game's own fields, by name. A number may be a symbol, or null for a blank."
    )
    retired: bool


class Card(_CardValues):
    printings: list[Printing]


class LinkedCard(Links, _CardValues):
    printings: list[LinkedPrinting]


class CardPage(Page):
    results: list[LinkedCard]
    notices: list[Problem] = Field(description="Parts of the query that match nothing.")


class Completions(BaseModel):
    results: list[CardName]


class Term(BaseModel):
    name: str
    aliases: list[str]
    names: dict[str, str] = Field(description="By language.")
    description: str
    card_count: int


class Edition(Term):
    code: str
    block: str


class Color(Term):
    hex: str
    theme: str
    strengths: str
    weaknesses: str
    beats: list[str]
    tribes: list[str]


class TermPage(Page):
    results: list[Term]


class EditionPage(Page):
    results: list[Edition]


class ColorPage(Page):
    results: list[Color]


class Rule(BaseModel):
    id: str
    label: str
    sentence: str = Field(description="The rule in words.")
    demand: Demand
    zones: list[str]
    cards: str | None = Field(description="A query that selects the cards; null for all.")
    field: str | None
    min: int | str | None = Field(description="A number, or arithmetic as in the game's file.")
    max: int | str | None
    require: str | None
    when: str | None
    severity: Severity
    source: str


class Ban(BaseModel):
    name: str
    max: int = Field(description="The most copies allowed; 0 is banned.")
    card_ids: list[int] = Field(description="Empty if the name matches no card.")


class BanList(BaseModel):
    since: date = Field(description="The list is complete, and holds until the next one.")
    cards: list[Ban]


class FormatSummary(BaseModel):
    id: str
    name: str
    description: str
    default: bool


class Format(FormatSummary):
    extends: str | None
    rules: list[Rule] = Field(description="The inherited ones too.")
    banlists: list[BanList] = Field(description="Oldest first.")


class FormatPage(Page):
    results: list[Format]


class GameField(BaseModel):
    name: str
    type: Kind
    label: str
    aliases: list[str]
    symbols: list[str]
    built_in: bool
    on_printing: bool


class Zone(BaseModel):
    id: str
    label: str
    aliases: list[str]
    leader: bool
    takes: str | None = Field(description="A query for the cards that go here unless told.")


class Game(BaseModel):
    slug: str
    name: str
    description: str
    language: str
    revision: str = Field(description="Changes whenever the game or its cards do.")
    card_count: int
    identity: list[str]
    fields: list[GameField]
    zones: list[Zone]
    formats: list[FormatSummary]


class LinkedGame(Game):
    page_url: str


class GamePage(Page):
    results: list[LinkedGame]


class Bulk(BaseModel):
    game: Game
    formats: list[Format]
    terms: dict[str, list[Color | Edition | Term]] = Field(description="By the field's name.")
    cards: list[Card] = Field(description="Retired cards too.")
