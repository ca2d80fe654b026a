"""What can be read in a definition, and is likely a mistake all the same."""

from collections.abc import Iterable, Iterator
from dataclasses import fields
from functools import cache
from typing import Any

from rules import CardPool, Game, Problem, Query, Term
from rules.analysis.doubts import doubtful_rules, unreadable_allowances, written_allowances
from rules.model.terms import Vocabulary
from rules.query.nodes import Compare, leaves


def definition_warnings(game: Game, pool: CardPool) -> list[Problem]:
    """The warnings about a draft, given the cards as they are saved."""
    draft, cards = CardPool(game, [], limits=pool.limits), pool.search()
    on_cards = (
        (f"{card.name}.{field}", allowance.cards)
        for card, field, written in written_allowances(draft, cards)
        for allowance in written.allowances
    )
    return [
        *unknown_terms(game, pool, [*queries_of(game), *on_cards]),
        *doubtful_rules(game),
        *unreadable_allowances(draft, cards),
    ]


def unknown_terms(
    game: Game, pool: CardPool, queries: Iterable[tuple[str, Query | None]]
) -> list[Problem]:
    """Give a problem, under its query's key, for each term that no list and no card has."""

    @cache
    def known(field: str) -> Vocabulary:
        listed = [term for term in game.terms[field] if term.declared]
        if field == "block":
            listed += [Term(each.block or each.name) for each in game.terms["edition"]]
        carried = sorted({str(name) for card in pool.cards for name in card.each(field)})
        exact = game.terms[field].case_sensitive
        return Vocabulary([*listed, *map(Term, carried)], case_sensitive=exact)

    named = dict.fromkeys(
        (key, leaf.field, value)
        for key, query in queries
        for leaf in (leaves(query.root) if query else ())
        if isinstance(leaf, Compare) and leaf.field in game.terms
        for value in leaf.values
        if isinstance(value, str)
    )
    return [
        Problem("term_unused", {"name": name, "field": field}, known(field).suggest(name), key=key)
        for key, field, name in named
        if known(field).find(name) is None
    ]


def queries_of(game: Game) -> Iterator[tuple[str, Query]]:
    """Give every query of a definition, with its key in game.toml."""
    parts: dict[str, Any] = {"setup": game.setup, "curve": game.curve, "attack": game.attack}
    parts |= (
        {f"table.areas.{n}": area for n, area in game.table.areas.items()} if game.table else {}
    )
    parts |= {f"zones.{zone.id}": zone for zone in game.zones.values()}
    parts |= {f"checks.{check.id}": check for check in game.checks}
    parts |= {f"odds.{question.id}": question for question in game.questions}
    for format in game.formats.values():
        inherited = game.formats[format.extends].rules if format.extends in game.formats else {}
        own = (rule for rule in format.rules.values() if rule != inherited.get(rule.id))
        for rule in own:
            yield from ((f"formats.{format.id}.rules.{rule.id}.{k}", q) for k, q in rule.queries)
    for key, part in parts.items():
        for field in fields(part) if part else ():
            if isinstance(query := getattr(part, field.name), Query):
                yield f"{key}.{field.name}", query
