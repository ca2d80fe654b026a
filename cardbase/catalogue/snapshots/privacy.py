"""A game without its private fields, as all but its editors get it."""

from collections.abc import Mapping, Set
from dataclasses import replace
from typing import TypeVar

import rules
from rules.model.terms import Vocabulary

_Value = TypeVar("_Value")


def public_pool(
    pool: rules.CardPool, earlier: tuple[rules.CardPool, rules.CardPool] | None = None
) -> rules.CardPool:
    """Give the pool without its private fields and their values, or itself if it has none.

    `earlier` is another pool and what this gave for it, which serves for the cards that they share.
    """
    private = {name for name, field in pool.game.fields.items() if field.private}
    if not private:
        return pool
    if earlier is None or earlier[0].game.fields != pool.game.fields:
        cards = [_public_card(card, private) for card in pool.cards]
        game = _public_game(pool.game, private)
        return rules.CardPool(game, cards, pool.banlists, limits=pool.limits, merged=pool.merged)
    before, public = earlier
    old, new = set(before.cards), set(pool.cards)
    game = public.game if before.game is pool.game else _public_game(pool.game, private)
    gone, cards = {card.id for card in old - new}, [_public_card(c, private) for c in new - old]
    return public.updated(game, gone, cards, pool.banlists, merged=pool.merged)


def _public_game(game: rules.Game, private: Set[str]) -> rules.Game:
    """Every game has the built-in fields, so a private one stays, and is blank."""
    fields = {name: f for name, f in game.fields.items() if f.built_in or not f.private}
    terms = {
        name: Vocabulary([]) if name in private else known
        for name, known in game.terms.items()
        if name in fields
    }
    return replace(game, fields=fields, terms=terms)


def _public_card(card: rules.Card, private: Set[str]) -> rules.Card:
    printings = tuple(
        each
        if private.isdisjoint((*each.values, *each.written))
        else replace(
            each, values=_without(each.values, private), written=_without(each.written, private)
        )
        for each in card.printings
    )
    if printings == card.printings and private.isdisjoint(card.values):
        return card
    return replace(card, values=_without(card.values, private), printings=printings)


def _without(values: Mapping[str, _Value], private: Set[str]) -> dict[str, _Value]:
    return {name: value for name, value in values.items() if name not in private}
