"""A field's terms, with how many cards carry each and how they relate."""

from dataclasses import dataclass

from cardbase.catalogue.cards.links import term_anchor
from cardbase.catalogue.wording.labels import term_label
from rules import CardPool, Game, Term, fold
from rules.query.nodes import Compare
from rules.query.results import natural_key


@dataclass(frozen=True)
class Listing:
    term: Term
    label: str
    anchor: str
    query: str
    count: int


def listings(pool: CardPool, field: str) -> list[Listing]:
    """In the game's own order."""
    counts = pool.search().counts(field)
    return [
        Listing(
            term,
            term_label(pool.game, field, term.name),
            term_anchor(term.name),
            str(Compare(field, ":", (term.name,))),
            counts.get(term.name, 0),
        )
        for term in pool.index.terms(field)
    ]


def alphabetical(entries: list[Listing]) -> list[Listing]:
    return sorted(entries, key=lambda entry: natural_key(fold(entry.label)))


def loses_to(game: Game, color: Term) -> list[str]:
    return [other.name for other in game.terms["color"] if color.name in other.beats]


def colors_of_tribe(game: Game, tribe: Term) -> list[str]:
    return [color.name for color in game.terms["color"] if tribe.name in color.tribes]
