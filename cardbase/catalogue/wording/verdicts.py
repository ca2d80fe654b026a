"""A verdict in words."""

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

import rules
from cardbase.catalogue.wording.deck_rules import describe_limits
from cardbase.catalogue.wording.faults import cards_at_fault, describe_fault
from cardbase.catalogue.wording.labels import or_list

_UNKNOWN_REASONS = {
    "no_such_card": gettext_lazy("“%(text)s” names no card."),
    "ambiguous": gettext_lazy("“%(text)s” could be several cards."),
    "bad_count": gettext_lazy("“%(text)s” has a count below 1."),
    "maybe_title": gettext_lazy(
        "“%(text)s” may be the list’s title. Give it a count if it is a card, or else remove it."
    ),
}


def describe_unknown(line: rules.UnknownLine) -> str:
    sentence = str(_UNKNOWN_REASONS[line.reason]) % {"text": line.text}
    if line.suggestions and line.reason in ("no_such_card", "ambiguous"):
        names = or_list(f"“{name}”" for name in line.suggestions)
        sentence += " " + _("Did you mean %(names)s?") % {"names": names}
    return sentence


def describe_state(state: rules.RuleState) -> str:
    """As in "38 of 40", or "" for a rule that has no number to show."""
    if state.actual is None:
        return ""
    if state.min is None and state.max is None:
        return str(state.actual)
    target = state.min if state.min == state.max else describe_limits(state.min, state.max)
    return _("%(actual)s of %(target)s") % {"actual": state.actual, "target": target}


def blamed_cards(
    pool: rules.CardPool, verdict: rules.Verdict, violation: rules.Violation
) -> tuple[rules.Card, ...]:
    """The cards to mark. No card is at fault for a deck's size, nor for what the deck lacks."""
    rule = pool.game.formats[verdict.format].rules.get(violation.rule)
    return cards_at_fault(rule, violation) if rule else violation.cards


def blamed_zones(format: rules.Format, violation: rules.Violation) -> tuple[str, ...]:
    """The zones in which to mark the blamed cards, or none for wherever they are."""
    if violation.code == "wrong_zone":
        return (str(violation.values[0]),)
    rule = format.rules.get(violation.rule)
    return rule.zones if rule and violation.code != "bad_allowance" else ()


def describe_violation(
    pool: rules.CardPool, verdict: rules.Verdict, violation: rules.Violation
) -> str:
    return describe_fault(pool, pool.game.formats[verdict.format], violation)
