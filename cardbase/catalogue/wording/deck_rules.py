"""A deck rule in words."""

from django.utils.text import capfirst
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

import rules
from cardbase.catalogue.wording.labels import and_list, field_label, translated, zone_label
from cardbase.catalogue.wording.queries import describe_query, describe_reference, describe_relative
from cardbase.catalogue.wording.rule_parts import (
    describe_allowances,
    describe_condition,
    describe_days,
    describe_measure,
    describe_selection,
    describe_zones,
)
from rules.definition.vocabulary import label_for
from rules.model.bounds import Arithmetic, Expression, RuleRef
from rules.model.game import Demand

_SIGNS = {"*": "×", "//": "÷", "-": "−", "+": "+"}


def rule_label(rule: rules.Rule) -> str:
    return translated(rule.names) or rule.label or label_for(rule.id)


def own_sentence(rule: rules.Rule) -> str:
    """The game's own words for a rule, or ""."""
    sentence = (translated(rule.sentences) or rule.sentence).strip()
    return f"{sentence}." if sentence[-1:].isalnum() else sentence


def describe_rule(game: rules.Game, rule: rules.Rule) -> str:
    if own := own_sentence(rule):
        sentences = [own]
    else:
        sentences = [f"{capfirst(_demand(game, rule))}."]
        sentences += [describe_condition(game, each) for each in rule.conditions]
    return " ".join(filter(None, [*sentences, describe_days(rule)]))


def describe_value(game: rules.Game, rule: rules.Rule) -> str:
    if rule.value is None:
        return ""
    arithmetic = _bound(game, rule, rule.value.expression)
    return _("the result of %(arithmetic)s") % {"arithmetic": arithmetic}


def describe_limits(low: object, high: object) -> str:
    if low is None or high is None:
        pattern = _("at most %(max)s") if low is None else _("at least %(min)s")
    else:
        pattern = _("exactly %(min)s") if low == high else _("from %(min)s to %(max)s")
    return pattern % {"min": low, "max": high}


def rule_field_label(game: rules.Game, rule: rules.Rule) -> str:
    return field_label(game.fields[rule.field]) if rule.field in game.fields else ""


def _demand(game: rules.Game, rule: rules.Rule) -> str:
    low, high = (_bound(game, rule, b.expression) if b else None for b in (rule.min, rule.max))
    values = {
        "bounds": describe_limits(low, high),
        "holds": _holder(game, rule),
        "holds_no": _holder_of_none(game, rule),
        "zones": describe_zones(game, rule.zones),
        "which": describe_selection(game, rule.cards),
        "field": rule_field_label(game, rule),
        "query": describe_query(game, rule.require) if rule.require else "",
        "required": describe_relative(game, rule.require) if rule.require else "",
        "measure": describe_value(game, rule) or describe_measure(game, rule),
        "allowances": describe_allowances(game, rule.allow),
    }
    if pattern := _composed_pattern(rule):
        return pattern % values
    fixed = all(isinstance(bound.expression, int) for bound in rule.bounds)
    pattern = _counting_pattern(rule, int(high or low or 0)) if rule.bounds and fixed else None
    return (pattern or _measuring_pattern(rule)) % values


def _holder(game: rules.Game, rule: rules.Rule) -> str:
    if len(rule.zones) == len(game.zones):
        return _("a deck may hold") if _only_forbids(rule) else _("a deck must hold")
    labels = [zone_label(game.zones[zone]) for zone in rule.zones]
    if _only_forbids(rule):
        pattern = ngettext(
            "the %(zones)s zone may hold", "the %(zones)s zones together may hold", len(labels)
        )
    else:
        pattern = ngettext(
            "the %(zones)s zone must hold", "the %(zones)s zones together must hold", len(labels)
        )
    return pattern % {"zones": and_list(labels)}


def _holder_of_none(game: rules.Game, rule: rules.Rule) -> str:
    """Apart from `_holder`, since other languages put the "no" before the verb."""
    if len(rule.zones) == len(game.zones):
        return _("a deck may hold no")
    labels = [zone_label(game.zones[zone]) for zone in rule.zones]
    pattern = ngettext(
        "the %(zones)s zone may hold no", "the %(zones)s zones together may hold no", len(labels)
    )
    return pattern % {"zones": and_list(labels)}


def _only_forbids(rule: rules.Rule) -> bool:
    return rule.min is None


def _composed_pattern(rule: rules.Rule) -> str | None:
    """For the rules that have no sentence of their own shape, and so name their measure."""
    if rule.only_measures:
        return _("this only measures, for other rules, %(measure)s")
    if rule.every and rule.in_group[0] is Demand.COUNT:
        return _(
            "for each of the game’s cards%(which)s, the number of copies%(zones)s must be "
            "%(bounds)s"
        )
    if rule.every:
        return _("for each of the game’s cards, %(measure)s must be %(bounds)s")
    if rule.in_group[0] is not Demand.COUNT and rule.field in ("name", "card"):
        return _("for each card, %(measure)s must be %(bounds)s")
    if rule.in_group[0] is not Demand.COUNT:
        return _("for each %(field)s present, %(measure)s must be %(bounds)s")
    return _("%(measure)s must be %(bounds)s") if rule.having > 1 else None


def _counting_pattern(rule: rules.Rule, count: int) -> str | None:
    """For bounds that are plain numbers, which can stand in front of what they count."""
    by_card = rule.field in ("name", "card")
    match rule.demand:
        case Demand.COUNT | Demand.PER if rule.max and count == 0 and (by_card or not rule.field):
            return _("%(holds_no)s cards%(which)s")
        case Demand.COUNT:
            return ngettext(
                "%(holds)s %(bounds)s card%(which)s", "%(holds)s %(bounds)s cards%(which)s", count
            )
        case Demand.PER if by_card and _only_forbids(rule):
            return ngettext(
                "%(holds)s %(bounds)s copy of each card%(which)s",
                "%(holds)s %(bounds)s copies of each card%(which)s",
                count,
            )
        case Demand.PER if by_card:
            return ngettext(
                "%(holds)s %(bounds)s copy of each included card%(which)s",
                "%(holds)s %(bounds)s copies of each included card%(which)s",
                count,
            )
        case Demand.PER:
            return ngettext(
                "for each %(field)s present, %(holds)s %(bounds)s card%(which)s",
                "for each %(field)s present, %(holds)s %(bounds)s cards%(which)s",
                count,
            )
        case Demand.DISTINCT if by_card:
            return ngettext(
                "%(holds)s %(bounds)s different card%(which)s",
                "%(holds)s %(bounds)s different cards%(which)s",
                count,
            )
        case Demand.DISTINCT:
            return ngettext(
                "the cards%(zones)s%(which)s must have %(bounds)s %(field)s between them",
                "the cards%(zones)s%(which)s must have %(bounds)s different %(field)s values "
                "between them",
                count,
            )
        case _:
            return None


def _measuring_pattern(rule: rules.Rule) -> str:
    by_card = rule.field in ("name", "card")
    match rule.demand:
        case Demand.COUNT:
            return _("the number of cards%(zones)s%(which)s must be %(bounds)s")
        case Demand.PER if by_card:
            return _("for each card%(zones)s%(which)s, the number of copies must be %(bounds)s")
        case Demand.PER:
            return _(
                "for each %(field)s present, the number of cards%(zones)s%(which)s must be "
                "%(bounds)s"
            )
        case Demand.SUM:
            return _("the total %(field)s of the cards%(zones)s%(which)s must be %(bounds)s")
        case Demand.DISTINCT if by_card:
            return _("the number of different cards%(zones)s%(which)s must be %(bounds)s")
        case Demand.DISTINCT:
            return _(
                "the number of different %(field)s values among the cards%(zones)s%(which)s "
                "must be %(bounds)s"
            )
        case Demand.SPAN:
            return _(
                "the gap between the highest and the lowest %(field)s of the "
                "cards%(zones)s%(which)s must be %(bounds)s"
            )
        case Demand.REQUIRE if rule.cards:
            return _("a card%(zones)s%(which)s is allowed only if %(query)s")
        case Demand.REQUIRE:
            return _("%(holds)s only cards %(required)s")
        case Demand.SHARE:
            return _(
                "all cards%(zones)s%(which)s must have one %(field)s in common, apart from "
                "those that have none"
            )
        case Demand.HIGHEST | Demand.VALUE:
            return _("%(measure)s must be %(bounds)s")
        case Demand.ALLOW:
            return _("each card%(zones)s%(which)s needs a place among these: %(allowances)s")


def _label_of_sibling(game: rules.Game, rule: rules.Rule, rule_id: str) -> str:
    formats = (each for each in game.formats.values() if each.rules.get(rule.id) is rule)
    siblings = (each.rules[rule_id] for each in formats if rule_id in each.rules)
    return next(map(rule_label, siblings), label_for(rule_id))


def _bound(game: rules.Game, rule: rules.Rule, expression: Expression, nested: bool = False) -> str:
    if isinstance(expression, int):
        return str(expression)
    if isinstance(expression, RuleRef):
        label = _label_of_sibling(game, rule, expression.rule)
        return f"“{label}”" if rule.value else _("the total under “%(rule)s”") % {"rule": label}
    if not isinstance(expression, Arithmetic):
        return describe_reference(game, expression)
    left, right = (_bound(game, rule, side, True) for side in (expression.left, expression.right))
    text = f"{left} {_SIGNS[expression.op]} {right}"
    if expression.op == "//":
        return "(" + _("%(division)s, rounded down") % {"division": text} + ")"
    return f"({text})" if nested else text
