"""A deck rule in words."""

from django.utils.text import capfirst
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

import rules
from cardbase.catalogue.wording.labels import and_list, field_label, zone_label
from cardbase.catalogue.wording.queries import describe_query, describe_reference
from rules.bounds import Arithmetic, Expression, RuleRef
from rules.definition.vocabulary import label_for
from rules.game import Demand

_SIGNS = {"*": "×", "//": "÷", "-": "−", "+": "+"}


def rule_label(rule: rules.Rule) -> str:
    return rule.label or label_for(rule.id)


def describe_rule(game: rules.Game, rule: rules.Rule) -> str:
    sentence = _demand(game, rule)
    if rule.when:
        sentence = _("%(rule)s, as long as some zone holds a card where %(query)s") % {
            "rule": sentence,
            "query": describe_query(game, rule.when),
        }
    return f"{capfirst(sentence)}."


def describe_zones(game: rules.Game, rule: rules.Rule) -> str:
    """Where a rule looks, as words to follow "cards", or "" for everywhere."""
    if len(rule.zones) == len(game.zones):
        return ""
    labels = [zone_label(game.zones[zone]) for zone in rule.zones]
    pattern = ngettext("in the %(zones)s zone", "in the %(zones)s zones", len(labels))
    return " " + pattern % {"zones": and_list(labels)}


def describe_selection(game: rules.Game, rule: rules.Rule) -> str:
    """Which cards a rule selects, as words to follow "cards", or "" for all."""
    clause = describe_query(game, rule.cards) if rule.cards else ""
    return " " + _("where %(query)s") % {"query": clause} if clause else ""


def describe_limits(low: object, high: object) -> str:
    if low is None or high is None:
        pattern = _("at most %(max)s") if low is None else _("at least %(min)s")
    else:
        pattern = _("exactly %(min)s") if low == high else _("from %(min)s to %(max)s")
    return pattern % {"min": low, "max": high}


def rule_field_label(game: rules.Game, rule: rules.Rule) -> str:
    return field_label(game.fields[rule.field]) if rule.field in game.fields else ""


def _demand(game: rules.Game, rule: rules.Rule) -> str:
    low, high = (_bound(game, b.expression) if b else None for b in (rule.min, rule.max))
    values = {
        "bounds": describe_limits(low, high),
        "zones": describe_zones(game, rule),
        "which": describe_selection(game, rule),
        "field": rule_field_label(game, rule),
        "query": describe_query(game, rule.require) if rule.require else "",
    }
    return _pattern(rule, 1 if (high or low) == "1" else 2) % values


def _pattern(rule: rules.Rule, count: int) -> str:
    match rule.demand:
        case Demand.COUNT:
            return ngettext(
                "%(bounds)s card%(zones)s%(which)s", "%(bounds)s cards%(zones)s%(which)s", count
            )
        case Demand.PER if rule.field in ("name", "card"):
            return ngettext(
                "%(bounds)s copy of each card%(zones)s%(which)s",
                "%(bounds)s copies of each card%(zones)s%(which)s",
                count,
            )
        case Demand.PER:
            return _("for each %(field)s, the cards%(zones)s%(which)s number %(bounds)s")
        case Demand.SUM:
            return _("the total %(field)s of the cards%(zones)s%(which)s is %(bounds)s")
        case Demand.DISTINCT if rule.field in ("name", "card"):
            return _("the different cards%(zones)s%(which)s number %(bounds)s")
        case Demand.DISTINCT:
            return _("the values of %(field)s among the cards%(zones)s%(which)s number %(bounds)s")
        case Demand.SPAN:
            return _(
                "the highest and lowest %(field)s of the cards%(zones)s%(which)s differ by "
                "%(bounds)s"
            )
        case Demand.REQUIRE:
            return _("for every card%(zones)s%(which)s, %(query)s")
        case Demand.SHARE:
            return _("the cards%(zones)s%(which)s share one %(field)s, if they have any")


def _bound(game: rules.Game, expression: Expression, nested: bool = False) -> str:
    if isinstance(expression, int):
        return str(expression)
    if isinstance(expression, RuleRef):
        return _("the total of the rule “%(rule)s”") % {"rule": expression.rule}
    if not isinstance(expression, Arithmetic):
        return describe_reference(game, expression)
    left, right = (_bound(game, side, True) for side in (expression.left, expression.right))
    text = f"{left} {_SIGNS[expression.op]} {right}"
    if expression.op == "//":
        return "(" + _("%(division)s, rounded down") % {"division": text} + ")"
    return f"({text})" if nested else text
