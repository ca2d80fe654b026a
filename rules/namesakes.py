"""Telling apart the cards that share a name, by a mark in brackets after it."""

import re
from collections import Counter, defaultdict
from collections.abc import Container, Iterable, Iterator, Sequence
from itertools import count

from rules.folding import fold, tidy
from rules.model.cards import Card
from rules.model.game import Game

_ORDINAL = re.compile(r"(?P<name>.+) \(#(?P<number>[1-9][0-9]{0,8})\)")


def shared_labels(game: Game, cards: Iterable[Card]) -> dict[Card, str]:
    """Give a label to each card that shares its name.

    Only in a game that keeps its cells may cards agree in their whole identity.
    """
    if not (game.keep_cells or game.identity[1:]):
        return {}
    by_name = defaultdict(list)
    for card in cards:
        by_name[card.name].append(card)
    labels: dict[Card, str] = {}
    for namesakes in (each for each in by_name.values() if len(each) > 1):
        if game.keep_cells:
            labels |= _distinct_labels(game, sorted(namesakes, key=lambda c: c.id), by_name)
        else:
            labels |= {card: next(marked_names(game, card, card.name)) for card in namesakes}
    return labels


def marked_names(game: Game, card: Card, name: str) -> Iterator[str]:
    """Write a name with each mark that fits the card, the most telling first."""
    identity = list(_identity_words(game, card))
    if game.identity[1:]:
        yield f"{name} ({', '.join(identity) or '-'})"
    marks = [f"{each.edition} {each.number}" for each in card.printings if each.number]
    marks += [each.key for each in card.printings] + [each.edition for each in card.printings]
    marks += [f"{each.edition} {each.key}" for each in card.printings]
    for mark in dict.fromkeys(filter(None, map(tidy, marks))):
        yield f"{name} ({', '.join([*identity, mark])})"


def is_ordinal(label: str) -> bool:
    return bool(_ORDINAL.fullmatch(label))


def _distinct_labels(game: Game, cards: Sequence[Card], names: Container[str]) -> dict[Card, str]:
    """A card that no mark sets apart keeps the ordinal among its aliases, or gets the next one."""
    marked = {card: list(marked_names(game, card, card.name)) for card in cards}
    uses = Counter(key for each in marked.values() for key in set(map(fold, each)))
    held = {card: list(_ordinals(card)) for card in cards}
    highest = max((number for each in held.values() for number in each), default=0)
    unused, labels, taken = count(highest + 1), {}, set()
    for card in cards:
        own = (each for each in marked[card] if uses[fold(each)] == 1 and each not in names)
        if (label := next(own, None)) is None:
            taken.add(number := next((n for n in held[card] if n not in taken), 0) or next(unused))
            label = f"{card.name} (#{number})"
        labels[card] = label
    return labels


def _ordinals(card: Card) -> Iterator[int]:
    found = map(_ORDINAL.fullmatch, card.aliases)
    return (int(each["number"]) for each in found if each and each["name"] == card.name)


def _identity_words(game: Game, card: Card) -> Iterator[str]:
    for name in game.identity[1:]:
        if values := card.each(name):
            flag = values[0] is True
            yield game.fields[name].label if flag else "/".join(map(str, values))
