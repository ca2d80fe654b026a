"""A verdict as the JSON that the commands and the API share."""

from datetime import date
from typing import Any, Literal, Self

from pydantic import Field

import rules
from cardbase.catalogue.wording.verdicts import describe_violation
from cardbase.core.api.answers import Answer, Json, Number


class ViolationJson(Answer):
    rule: str = Field(description="A rule's id, or `banlist`.")
    severity: Literal["error", "warning"]
    cards: list[str]
    actual: Number | None
    min: Number | None
    max: Number | None
    message: str

    @classmethod
    def of(cls, pool: rules.CardPool, verdict: rules.Verdict, violation: rules.Violation) -> Self:
        cards = list(map(pool.names.label, violation.cards))
        return cls.read(
            violation, cards=cards, message=describe_violation(pool, verdict, violation)
        )


class UnknownLineJson(Answer, from_attributes=True):
    line: int
    text: str
    suggestions: list[str]


class VerdictJson(Answer):
    format: str
    on: date
    legal: bool
    violations: list[ViolationJson]
    unknown: list[UnknownLineJson]

    @classmethod
    def of(cls, pool: rules.CardPool, verdict: rules.Verdict, **more: Any) -> Self:
        violations = [ViolationJson.of(pool, verdict, each) for each in verdict.violations]
        return cls.read(verdict, violations=violations, **more)


def verdict_json(pool: rules.CardPool, verdict: rules.Verdict) -> Json:
    return VerdictJson.of(pool, verdict).as_json()
