"""The parts of a deck rule in words, which its sentence and its faults share."""

from collections.abc import Iterable, Sequence

from django.utils.formats import date_format
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

import rules
from cardbase.catalogue.wording.labels import and_list, field_label, zone_label
from cardbase.catalogue.wording.queries import describe_relative
from rules.model.game import Demand
from rules.model.rule_parts import Allowance, Condition
from rules.query.nodes import ZoneRef


def describe_zones(game: rules.Game, zones: Sequence[str]) -> str:
    """Where a rule looks, as words to follow "cards", or "" for everywhere."""
    if len(zones) in (0, len(game.zones)):
        return ""
    labels = [zone_label(game.zones[zone]) for zone in zones]
    pattern = ngettext("in the %(zones)s zone", "in the %(zones)s zones", len(labels))
    return " " + pattern % {"zones": and_list(labels)}


def describe_selection(game: rules.Game, cards: rules.Query | None) -> str:
    """Which cards a query selects, as words to follow "cards", or "" for all."""
    clause = describe_relative(game, cards) if cards else ""
    return f" {clause}" if clause else ""


def describe_measure(game: rules.Game, rule: rules.Rule) -> str:
    """As in "the highest Cost of the cards in the Deck zone"."""
    field = game.fields.get(rule.measure[1])
    return _measure_pattern(rule) % {
        "field": field_label(field) if field else "",
        "zones": describe_zones(game, rule.zones),
        "which": describe_selection(game, rule.cards),
        "having": rule.having,
    }


def _measure_pattern(rule: rules.Rule) -> str:
    match rule.measure:
        case Demand.SUM, _:
            return _("the total %(field)s of the cards%(zones)s%(which)s")
        case Demand.HIGHEST, _:
            return _("the highest %(field)s of the cards%(zones)s%(which)s")
        case Demand.DISTINCT, "name" | "card" if rule.having > 1:
            return _("the number of cards%(zones)s%(which)s with %(having)s copies or more")
        case Demand.DISTINCT, "name" | "card":
            return _("the number of different cards%(zones)s%(which)s")
        case Demand.DISTINCT, _ if rule.having > 1:
            return _(
                "the number of %(field)s values found on %(having)s or more cards%(zones)s%(which)s"
            )
        case Demand.DISTINCT, _:
            return _("the number of different %(field)s values among the cards%(zones)s%(which)s")
        case _:
            return _("the number of cards%(zones)s%(which)s")


def describe_condition(game: rules.Game, condition: Condition) -> str:
    if condition.wanted and condition.min == 1:
        pattern = _("This applies only to decks with a card%(zones)s%(which)s.")
    elif condition.wanted:
        pattern = _("This applies only to decks with %(min)s or more cards%(zones)s%(which)s.")
    elif condition.min == 1:
        pattern = _("This does not apply to decks with a card%(zones)s%(which)s.")
    else:
        pattern = _("This does not apply to decks with %(min)s or more cards%(zones)s%(which)s.")
    zones, which = describe_zones(game, condition.zones), describe_selection(game, condition.cards)
    return pattern % {"min": condition.min, "zones": zones, "which": which}


def describe_days(rule: rules.Rule) -> str:
    """When a rule applies, as a sentence, or "" for always."""
    first, last = (date_format(day) if day else "" for day in (rule.since, rule.until))
    if first and last:
        pattern = _("It is in force from %(first)s to %(last)s.")
    elif first:
        pattern = _("It is in force from %(first)s.")
    else:
        pattern = _("Its last day in force is %(last)s.") if last else ""
    return pattern % {"first": first, "last": last}


def describe_allowances(game: rules.Game, allowances: Iterable[Allowance | ZoneRef]) -> str:
    return "; ".join(_allowance(game, each) for each in allowances)


def _allowance(game: rules.Game, allowance: Allowance | ZoneRef) -> str:
    if isinstance(allowance, ZoneRef):
        return _("what is listed under %(field)s in the %(zone)s zone") % {
            "field": field_label(game.fields[allowance.field]),
            "zone": zone_label(game.zones[allowance.zone]),
        }
    if allowance.limit is None:
        pattern = _("any cards%(which)s")
    else:
        pattern = ngettext(
            "up to %(max)s card%(which)s", "up to %(max)s cards%(which)s", allowance.limit
        )
    return pattern % {"max": allowance.limit, "which": describe_selection(game, allowance.cards)}
