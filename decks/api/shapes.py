"""What the API answers about decks, as the OpenAPI schema describes it."""

from datetime import date

from pydantic import BaseModel, Field

from cardbase.catalogue.api.shapes import Problem, Severity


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
