"""What the API answers about decks, as the OpenAPI schema describes it."""

from datetime import date, datetime
from typing import Literal

from pydantic import BaseModel, Field

from cardbase.catalogue.api.shapes import Severity
from cardbase.core.api.shapes import CardName, Page, Problem


class Violation(BaseModel):
    rule: str = Field(description="A rule's id, or `banlist`.")
    severity: Severity
    cards: list[str]
    actual: float | None
    min: float | None
    max: float | None
    message: str


class UnknownLine(BaseModel):
    line: int
    text: str
    suggestions: list[str]


class Verdict(BaseModel):
    format: str
    on: date
    legal: bool
    violations: list[Violation]
    unknown: list[UnknownLine]


class CheckedList(Verdict):
    notices: list[Problem] = Field(description="About how the list was read.")


class DeckSummary(BaseModel):
    id: str
    game: str = Field(description="Its slug.")
    name: str
    format: str = Field(description="The game's first stands in for one that it no longer has.")
    as_of: date | None = Field(description="The day whose ban list applies; null for today.")
    visibility: Literal["private", "unlisted", "public"]
    binned: bool
    version: int = Field(description="Each change adds 1.")
    created_at: datetime
    changed_at: datetime
    page_url: str
    hash: str = Field(description="The same for the same cards, in any order or printing.")
    verdict: Verdict = Field(description="Computed for this answer. It has the unknown lines.")


class DeckPage(Page):
    results: list[DeckSummary]


class DeckEntry(BaseModel):
    zone: str
    card: CardName
    printing: int | None
    count: int


class Deck(DeckSummary):
    notes: str = Field(description="Markdown as it was typed. Sanitise it before you show it.")
    entries: list[DeckEntry]


class CreatedDeck(Deck):
    notices: list[Problem] = Field(description="About how the list was read.")


class CardsEffect(BaseModel):
    kind: Literal["cards"]
    zone: str
    card: int
    printing: int | None
    count: int = Field(description="Copies added, or if negative, removed.")


class LineEffect(BaseModel):
    kind: Literal["line"]
    line: int
    text: str
    kept: bool = Field(description="False if the unknown line was removed or mended.")


class SettingEffect(BaseModel):
    kind: Literal["setting"]
    setting: str
    old: str | bool | None
    new: str | bool | None


class Change(BaseModel):
    version: int = Field(description="The version of the deck that it made.")
    key: str
    made_at: datetime
    role: Literal["edit", "undo", "redo", "other"] = Field(description="Undo passes over `other`.")
    effects: list[CardsEffect | LineEffect | SettingEffect] = Field(
        description="What really happened, which may be less than was asked."
    )


class ChangePage(Page):
    results: list[Change]
