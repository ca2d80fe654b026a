"""The answers that all parts of the API share: errors and pages."""

from pydantic import BaseModel, Field


class CardName(BaseModel):
    id: int
    name: str
    label: str = Field(description="The name, with what tells the card from others of that name.")


class Problem(BaseModel):
    code: str = Field(description="For programs: it never changes, and is not translated.")
    message: str
    parameter: str | None = Field(description="The parameter or key at fault.")
    position: int | None = Field(description="An offset into the query, from 0.")
    line: int | None = Field(description="A line of the decklist, from 1.")
    suggestion: str | None
    choices: list[CardName] = Field(description="The cards that a name may have meant.")


class Errors(BaseModel):
    errors: list[Problem] = Field(min_length=1)


class Page(BaseModel):
    count: int
    next: str | None
    previous: str | None
