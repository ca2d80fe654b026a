"""Adds the cards that a print's cards name: their other sides and their tokens."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from cardbase.printing import CardCopy
from rules import Card
from rules.links import Links


def once_for_both_sides(links: Links, copies: Iterable[CardCopy]) -> list[CardCopy]:
    """Leave out the copies that are already there as another's reverse, as in a box or a search.

    Where two cards name each other, the earlier one is the front.
    """
    copies = list(copies)
    reverses = {card: _own_reverse(links, card) for card, _ in copies}
    named = set(reverses.values())
    owed: Counter[Card] = Counter(
        reverse for card, _ in copies if (reverse := reverses[card]) and card not in named
    )
    kept = []
    for card, printing in copies:
        if owed[card]:
            owed[card] -= 1
            continue
        kept.append((card, printing))
        if (reverse := reverses[card]) and card in named:
            owed[reverse] += 1
    return kept


def _own_reverse(links: Links, card: Card) -> Card | None:
    """A reverse that several cards share may well be played by itself too."""
    reverse = links.named_reverse(card)
    return reverse if reverse and links.reverse_of(reverse) is card else None


def with_reverses_beside(links: Links, copies: Iterable[CardCopy]) -> Iterator[CardCopy]:
    for copy in copies:
        yield copy
        if reverse := links.other_side(*copy):
            yield reverse


def missing_tokens(links: Links, copies: Sequence[CardCopy]) -> list[CardCopy]:
    """List once each token that these cards make, unless it is among them on either side."""
    cards = dict.fromkeys(card for card, _ in copies)
    there = {*cards, *map(links.reverse_of, cards)}
    return [(token, None) for token in links.tokens_for(cards) if token not in there]
