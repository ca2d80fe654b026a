"""Editions by block, and an edition's checklist."""

from dataclasses import dataclass

from cardbase.catalogue.reference.terms import Listing, alphabetical, listings
from cardbase.catalogue.wording.labels import term_label
from rules import Card, CardPool, Printing, Query, fold
from rules.query.nodes import Compare
from rules.query.results import natural_key


@dataclass(frozen=True)
class Block:
    label: str  # Blank for the editions that belong to none.
    editions: list[Listing]


def blocks(pool: CardPool) -> list[Block]:
    """Declared editions keep the game's order. An import's order means nothing."""
    editions = listings(pool, "edition")
    declared = [each for each in editions if each.term.declared]
    imported = alphabetical([each for each in editions if not each.term.declared])
    named = {each.term.block for each in editions}
    grouped: dict[str, list[Listing]] = {}
    for each in declared + imported:
        block = each.term.block or each.term.name
        grouped.setdefault(block if block in named else "", []).append(each)
    names = sorted(grouped, key=lambda name: not name)
    return [Block(name and term_label(pool.game, "block", name), grouped[name]) for name in names]


def checklist(pool: CardPool, edition: str) -> list[tuple[Card, Printing]]:
    """By collector number. Printings that have none come last, by name."""
    rows = [
        (card, printing)
        for card in pool.search(Query(Compare("edition", ":", (edition,))))
        for printing in card.printings
        if printing.edition == edition
    ]
    return sorted(rows, key=lambda row: (not row[1].number, natural_key(fold(row[1].number))))
