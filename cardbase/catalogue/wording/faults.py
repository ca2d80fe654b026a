"""One violation in words."""

from django.utils.text import capfirst
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

import rules
from cardbase.catalogue.wording.deck_rules import describe_value, own_sentence, rule_field_label
from cardbase.catalogue.wording.labels import and_list, format_label, value_text, zone_label
from cardbase.catalogue.wording.queries import describe_query
from cardbase.catalogue.wording.rule_parts import (
    describe_allowances,
    describe_measure,
    describe_selection,
    describe_zones,
)
from rules.model.game import Demand

_MOST_NAMED = 6
_ABOUT_CARDS = (Demand.REQUIRE, Demand.SHARE, Demand.ALLOW)  # These have no bounds to quote.
_OF_THE_DECK = (Demand.HIGHEST, Demand.VALUE)
_Words = dict[str, object]


def cards_at_fault(rule: rules.Rule, violation: rules.Violation) -> tuple[rules.Card, ...]:
    if rule.demand is Demand.PER or rule.demand in _ABOUT_CARDS:
        return violation.cards
    singles_out = rule.cards or rule.demand in _OF_THE_DECK or rule.having > 1
    return violation.cards if singles_out and _is_over(violation) else ()


def describe_fault(pool: rules.CardPool, format: rules.Format, violation: rules.Violation) -> str:
    words: _Words = {
        "actual": violation.actual,
        "max": violation.max,
        "format": format_label(format),
        "cards": and_list(map(pool.names.label, violation.cards), _MOST_NAMED),
        "values": and_list(violation.values, _MOST_NAMED),
    }
    if violation.code == "wrong_zone":
        zone = pool.game.zones[str(violation.values[0])]
        words |= {"zone": zone_label(zone), "which": describe_selection(pool.game, zone.takes)}
    rule = format.rules.get(violation.rule)
    if rule is None or violation.code == "bad_allowance":
        return _own_pattern(violation) % words
    words |= _rule_words(pool, rule, violation)
    own = own_sentence(rule)
    short = _short_pattern(rule, violation) if own else None
    pattern = short or _composed_pattern(rule)
    named = (pattern or rule.demand is Demand.COUNT) and rule.demand is not Demand.PER
    finding = (pattern or _rule_pattern(rule, violation)) % words
    if rule.demand not in _ABOUT_CARDS:
        if named and cards_at_fault(rule, violation):
            finding += f" ({words['cards']})"
        finding = f"{capfirst(finding)}; {_limit(violation)}."
    return f"{own} {finding}" if own else finding


def _rule_words(pool: rules.CardPool, rule: rules.Rule, violation: rules.Violation) -> _Words:
    game = pool.game
    lines = "\n".join(map(str, violation.values)) if rule.allow else ""
    return {
        "zones": describe_zones(game, rule.zones),
        "which": describe_selection(game, rule.cards),
        "field": rule_field_label(game, rule),
        "query": describe_query(game, rule.require) if rule.require else "",
        "values": value_text(game, rule.field, next(iter(violation.values), None)),
        "measure": describe_value(game, rule) or describe_measure(game, rule),
        "allowances": describe_allowances(game, pool.read_allowances(lines).allowances),
    }


def _short_pattern(rule: rules.Rule, violation: rules.Violation) -> str | None:
    """What follows the game's own sentence, where the usual words would restate the rule."""
    if rule.demand is Demand.REQUIRE or (rule.allow and not violation.values):
        return ngettext(
            "%(cards)s is not allowed%(zones)s.",
            "%(cards)s are not allowed%(zones)s.",
            len(violation.cards),
        )
    if rule.demand is Demand.PER or rule.demand in _ABOUT_CARDS:
        return None
    if rule.demand in (Demand.COUNT, Demand.DISTINCT):
        return _("This deck has %(actual)s")
    return _("This deck comes to %(actual)s")


def _composed_pattern(rule: rules.Rule) -> str | None:
    """For the rules that have no sentence of their own shape, and so name their measure."""
    if rule.in_group[0] is not Demand.COUNT and rule.field in ("name", "card"):
        return _("For %(cards)s, %(measure)s is %(actual)s")
    if rule.in_group[0] is not Demand.COUNT:
        return _("Where %(field)s is %(values)s, %(measure)s is %(actual)s (%(cards)s)")
    return (
        _("%(measure)s is %(actual)s") if rule.having > 1 or rule.demand in _OF_THE_DECK else None
    )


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
        case "wrong_zone":
            return ngettext(
                "%(cards)s does not belong in the %(zone)s zone, which takes only cards%(which)s.",
                "%(cards)s do not belong in the %(zone)s zone, which takes only cards%(which)s.",
                cards,
            )
        case "bad_allowance":
            return _(
                "The line “%(values)s” on %(cards)s cannot be read, so it allows nothing. An "
                "editor of the game can mend it."
            )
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
        case Demand.ALLOW if violation.values:
            return _(
                "%(actual)s cards (%(cards)s) need a place, and there is room for %(max)s: "
                "%(allowances)s."
            )
        case Demand.ALLOW:
            return ngettext(
                "%(cards)s is not among the cards that this deck may hold%(zones)s.",
                "%(cards)s are not among the cards that this deck may hold%(zones)s.",
                cards,
            )
        case _:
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
