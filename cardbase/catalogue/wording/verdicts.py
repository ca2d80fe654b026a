"""A verdict in words, and as the JSON that the commands and the API share."""

from datetime import date
from typing import Any, Literal, Self

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext
from pydantic import Field

import rules
from cardbase.catalogue.wording.deck_rules import (
    describe_limits,
    describe_selection,
    describe_zones,
    rule_field_label,
)
from cardbase.catalogue.wording.labels import and_list, format_label, or_list, value_text
from cardbase.catalogue.wording.queries import describe_query
from cardbase.core.api.answers import Answer, Json, Number
from rules.model.game import Demand

_MOST_NAMED = 6
_UNKNOWN_REASONS = {
    "no_such_card": gettext_lazy("“%(text)s” names no card."),
    "ambiguous": gettext_lazy("“%(text)s” could be several cards."),
    "bad_count": gettext_lazy("“%(text)s” has a count below 1."),
    "maybe_title": gettext_lazy(
        "“%(text)s” may be the list’s title. Give it a count if it is a card, or else remove it."
    ),
}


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


def describe_unknown(line: rules.UnknownLine) -> str:
    sentence = str(_UNKNOWN_REASONS[line.reason]) % {"text": line.text}
    if line.suggestions and line.reason in ("no_such_card", "ambiguous"):
        names = or_list(f"“{name}”" for name in line.suggestions)
        sentence += " " + _("Did you mean %(names)s?") % {"names": names}
    return sentence


def describe_state(state: rules.RuleState) -> str:
    """As in "38 of 40", or "" for a rule that has no number to show."""
    if state.actual is None or (state.min is None and state.max is None):
        return ""
    target = state.min if state.min == state.max else describe_limits(state.min, state.max)
    return _("%(actual)s of %(target)s") % {"actual": state.actual, "target": target}


def blamed_cards(
    pool: rules.CardPool, verdict: rules.Verdict, violation: rules.Violation
) -> tuple[rules.Card, ...]:
    """The cards to mark. No card is at fault for a deck's size, nor for what the deck lacks."""
    rule = pool.game.formats[verdict.format].rules.get(violation.rule)
    if rule is None or rule.demand in (Demand.PER, Demand.REQUIRE, Demand.SHARE):
        return violation.cards
    return violation.cards if rule.cards and _is_over(violation) else ()


def describe_violation(
    pool: rules.CardPool, verdict: rules.Verdict, violation: rules.Violation
) -> str:
    game, format = pool.game, pool.game.formats[verdict.format]
    values = {
        "actual": violation.actual,
        "max": violation.max,
        "format": format_label(format),
        "cards": and_list(map(pool.names.label, violation.cards), _MOST_NAMED),
        "values": and_list(violation.values, _MOST_NAMED),
    }
    rule = format.rules.get(violation.rule)
    if rule is None:
        return _own_pattern(violation) % values
    values |= {
        "zones": describe_zones(game, rule),
        "which": describe_selection(game, rule),
        "field": rule_field_label(game, rule),
        "query": describe_query(game, rule.require) if rule.require else "",
        "values": value_text(game, rule.field, next(iter(violation.values), None)),
    }
    finding = _rule_pattern(rule, violation) % values
    if rule.demand in (Demand.REQUIRE, Demand.SHARE):
        return finding
    if rule.demand is Demand.COUNT and blamed_cards(pool, verdict, violation):
        finding += f" ({values['cards']})"
    return f"{finding}; {_limit(violation)}."


def _own_pattern(violation: rules.Violation) -> str:
    """For what the checker reports under no rule of the format."""
    cards = len(violation.cards)
    match violation.code:
        case "banned":
            return ngettext(
                "%(cards)s is banned in %(format)s.", "%(cards)s are banned in %(format)s.", cards
            )
        case "limited":
            return _("%(actual)s copies of %(cards)s; the ban list allows %(max)s.")
        case "unmatched_bans":
            return _("The ban list has names that match no card, and go unchecked: %(values)s.")
        case "stale_zone":
            return _("The game no longer has the zone “%(values)s”. Move or remove %(cards)s.")
        case _:
            return ngettext(
                "%(cards)s has been retired from the game.",
                "%(cards)s have been retired from the game.",
                cards,
            )


def _rule_pattern(rule: rules.Rule, violation: rules.Violation) -> str:
    count, cards = int(violation.actual or 0), len(violation.cards)
    match rule.demand:
        case Demand.COUNT:
            return ngettext(
                "%(actual)s card%(zones)s%(which)s", "%(actual)s cards%(zones)s%(which)s", count
            )
        case Demand.PER if rule.field in ("name", "card"):
            return ngettext("%(actual)s copy of %(cards)s", "%(actual)s copies of %(cards)s", count)
        case Demand.PER:
            return ngettext(
                "%(actual)s card where %(field)s is %(values)s (%(cards)s)",
                "%(actual)s cards where %(field)s is %(values)s (%(cards)s)",
                count,
            )
        case Demand.SUM:
            return _("The total %(field)s of the cards%(zones)s%(which)s is %(actual)s")
        case Demand.DISTINCT if rule.field in ("name", "card"):
            return _("The different cards%(zones)s%(which)s number %(actual)s")
        case Demand.DISTINCT:
            return _("The values of %(field)s among the cards%(zones)s%(which)s number %(actual)s")
        case Demand.SPAN:
            return _("The highest and lowest %(field)s%(zones)s differ by %(actual)s")
        case Demand.REQUIRE:
            return ngettext(
                "%(cards)s is not allowed%(zones)s. A card is allowed only if %(query)s.",
                "%(cards)s are not allowed%(zones)s. A card is allowed only if %(query)s.",
                cards,
            )
        case Demand.SHARE:
            return ngettext(
                "%(cards)s does not share the others’ %(field)s, %(values)s.",
                "%(cards)s do not share the others’ %(field)s, %(values)s.",
                cards,
            )


def _limit(violation: rules.Violation) -> str:
    if violation.min == violation.max:
        return _("it has to be exactly %(number)s") % {"number": violation.max}
    if _is_over(violation):
        return _("the limit is %(number)s") % {"number": violation.max}
    return _("the minimum is %(number)s") % {"number": violation.min}


def _is_over(violation: rules.Violation) -> bool:
    return violation.max is not None and (violation.actual or 0) > violation.max
