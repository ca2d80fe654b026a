"""What stands for a game at a glance, worked out from its data."""

from collections.abc import Sequence

from rules import Card, CardPool, Deck, Game, Kind, Query
from rules.model.terms import HEX
from rules.query.nodes import Compare

_MOST_COLORS = 8
_CARDS_CONSIDERED = 200


def is_color_code(text: str) -> bool:
    return bool(HEX.fullmatch(text))


def accent_colors(game: Game) -> list[str]:
    """The codes of the game's colours, or else of the first other terms that have some."""
    for field in ("color", *game.terms):
        if codes := [term.hex for term in game.terms[field] if is_color_code(term.hex)]:
            return codes[:_MOST_COLORS]
    return []


def featured_cards(pool: CardPool, count: int) -> list[Card]:
    """A few cards that look unlike each other, leaders first."""
    leaders = [zone.takes for zone in pool.game.zones.values() if zone.leader and zone.takes]
    found = (pool.search(query) for query in (*leaders, Query()))
    candidates = [card for results in found for card in results[:_CARDS_CONSIDERED]]
    return _varied(list(dict.fromkeys(candidates)), count)


def cover_card(game: Game, deck: Deck) -> Card | None:
    """A deck's leader, or else the first card of its list."""
    leaders = (entry for entry in deck.entries if game.zones[entry.zone].leader)
    entry = next(leaders, next(iter(deck.entries), None))
    return entry.card if entry else None


def example_queries(pool: CardPool) -> list[str]:
    """Searches that find something in this game, to show how one is written."""
    everything = pool.search()
    numbers = [field.name for field in pool.game.own_fields if field.kind is Kind.NUMBER]
    examples = []
    for name in ("type", "color", "keyword", *numbers[:1]):
        for commonest in everything.counts(name, 1):
            if isinstance(commonest, str | int | float):
                op = ":" if isinstance(commonest, str) else "<="
                examples.append(str(Compare(name, op, (commonest,))))
    return examples


def _varied(cards: Sequence[Card], count: int) -> list[Card]:
    by_look: dict[tuple[str, ...], Card] = {}
    for card in cards:
        by_look.setdefault(card.terms("color") or card.terms("tribe") or card.terms("type"), card)
    return list(dict.fromkeys([*by_look.values(), *cards]))[:count]
