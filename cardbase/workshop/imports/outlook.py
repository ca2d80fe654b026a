"""The game as an import would leave it, worked out in memory."""

from dataclasses import replace
from itertools import count
from typing import Any

from cardbase.spreadsheets.later_sheets.additions import extended_tables
from cardbase.spreadsheets.matching.printings import printing_values
from cardbase.spreadsheets.planning.plans import CardChange, PrintingChange
from cardbase.workshop.cards.merging import after_merging
from cardbase.workshop.imports.previews import Preview
from rules import Card, CardPool, Game, Printing, Term, parse_game
from rules.model.fields import TERM_LISTS


def pool_after(stored: CardPool, preview: Preview) -> CardPool:
    """All that a verdict depends on. Typed cells, pictures and the sheet's order are left out.

    `stored` is the pool that the preview was planned against. New cards get ids of their own.
    """
    plan, game = preview.plan, _game_after(preview)
    cards, ids = dict(preview.pool.by_id), count(max(preview.pool.by_id, default=0) + 1)
    for change in (*plan.changed, *plan.added):
        card = _changed(change.card or Card(next(ids), change.name), change)
        cards[card.id] = card
    cards |= {card.id: replace(cards[card.id], retired=True) for card in plan.retired}
    blocks = {term.name: term.block or term.name for term in game.terms["edition"]}
    in_blocks = (_in_blocks(card, blocks) for card in cards.values())
    pool = CardPool(game, in_blocks, stored.banlists, limits=stored.limits, merged=stored.merged)
    for card, double in plan.merges:
        pool = after_merging(pool, pool.by_id[card.id], pool.by_id[double.id])
    return pool


def _game_after(preview: Preview) -> Game:
    plan, known = preview.plan, preview.pool.game.terms
    imported = {
        field: [
            *(term for term in known[field] if not term.declared),
            *(Term(name, declared=False) for name in plan.new_terms.get(field, ())),
        ]
        for field in TERM_LISTS
    }
    imported["edition"] = [
        replace(term, block=plan.blocks.get(term.name, term.block)) for term in imported["edition"]
    ]
    tables = extended_tables(preview.definition, preview.taken)
    return parse_game(tables, imported_terms=imported, limits=preview.pool.limits)


def _changed(card: Card, change: CardChange) -> Card:
    altered = {each.printing: each for each in change.printings if each.printing}
    printings = [_printing(altered[each]) if each in altered else each for each in card.printings]
    printings += [_printing(each) for each in change.printings if not each.printing]
    return replace(
        card,
        name=change.name,
        values=_filled({**card.values, **change.values, "name": None}),
        aliases=tuple(change.aliases) if change.values or change.new_aliases else card.aliases,
        printings=tuple(printings),
        retired=change.ends_retired,
    )


def _printing(change: PrintingChange) -> Printing:
    known = change.printing or Printing(0)
    values = _filled(printing_values(known) | change.values)
    key, art, image = (values.pop(name, "") for name in ("id", "art", "image"))
    copies = values.pop("copies", 1)
    return replace(known, values=values, key=key, art=art, image=image, copies=copies)


def _in_blocks(card: Card, blocks: dict[str, str]) -> Card:
    """A printing's block is its edition's."""

    def in_block(printing: Printing) -> Printing:
        block = (blocks[printing.edition],) if printing.edition else None
        if printing.values.get("block") == block:
            return printing
        return replace(printing, values=_filled({**printing.values, "block": block}))

    printings = tuple(map(in_block, card.printings))
    return card if printings == card.printings else replace(card, printings=printings)


def _filled(values: dict[str, Any]) -> dict[str, Any]:
    return {n: v for n, v in values.items() if v is not False and v not in (None, "", ())}
