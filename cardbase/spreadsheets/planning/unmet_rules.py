"""What the rules will miss in the cards, once a plan is applied."""

from collections.abc import Iterator
from itertools import islice

from cardbase.spreadsheets.planning.plans import CardChange, Plan
from rules import Card, CardPool, Format, Game, Printing, Problem, Query, Rule
from rules.analysis.doubts import unreadable_allowances
from rules.model.game import Demand

_BATCH = 500  # Most needs are met by the first few cards, which spares indexing the rest.


def unmet_rules(game: Game, plan: Plan) -> list[Problem]:
    """Warn of allowances that cannot be read, and of rules that ask for a card that none is."""
    needs: dict[str, tuple[Format, Rule, list[Query]]] = {}
    for each in game.formats.values():
        for rule in each.rules.values():
            if queries := _wanted(each, rule):
                needs.setdefault(" ".join(map(str, queries)), (each, rule, queries))
    cards = _cards_afterwards(game, plan)
    while needs and (batch := list(islice(cards, _BATCH))):
        pool = CardPool(game, batch)
        needs = {
            text: need
            for text, need in needs.items()
            if not set.intersection(*(pool.matching(query, batch) for query in need[2]))
        }
    return unreadable_allowances(CardPool(game, []), _cards_afterwards(game, plan)) + [
        Problem("rule_unmet", {"name": rule.label or rule.id, "format": each.name, "query": text})
        for text, (each, rule, _) in needs.items()
    ]


def _wanted(of: Format, rule: Rule) -> list[Query]:
    """What one card at least must match. Rules that depend on the deck are left out."""
    least = rule.min.evaluate(lambda _: None) if rule.min else None
    if not least or least < 0 or rule.demand in (Demand.PER, Demand.VALUE) or _varies(rule):
        return []
    required = [
        other.require
        for other in of.rules.values()
        if other.require
        and other.severity == "error"
        and not (other.cards or _varies(other))
        and set(rule.zones) <= set(other.zones)
    ]
    return [rule.cards, *required] if rule.cards else required


def _varies(rule: Rule) -> bool:
    return bool(rule.conditions or rule.read_zones or rule.since or rule.until)


def _cards_afterwards(game: Game, plan: Plan) -> Iterator[Card]:
    retired = set(plan.retired)
    yield from (c for c in (*plan.unchanged, *plan.absent) if not c.retired and c not in retired)
    for change in (*plan.changed, *plan.added):
        if not change.ends_retired:
            yield _afterwards(game, plan, change)


def _afterwards(game: Game, plan: Plan, change: CardChange) -> Card:
    card = change.card or Card(0, change.name)
    altered = {each.printing: each.values for each in change.printings}
    wanted = [{**each.values, **altered.get(each, {})} for each in card.printings]
    wanted += [dict(each.values) for each in change.printings if not each.printing]
    for values in wanted:
        if isinstance(names := values.get("edition"), tuple):
            term = game.terms["edition"].find(names[0])
            values["block"] = (plan.blocks.get(names[0]) or (term and term.block) or names[0],)
    printings = (Printing(0, {n: v for n, v in each.items() if v is not None}) for each in wanted)
    own = {n: v for n, v in {**card.values, **change.values}.items() if v is not None}
    return Card(card.id, change.name, own, printings=tuple(printings))
