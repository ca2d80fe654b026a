"""Updating a bundled game's sample cards, and no card that the site has brought or changed."""

import csv
import io
from collections.abc import Mapping

from cardbase.spreadsheets.planning.options import ImportOptions
from cardbase.spreadsheets.planning.plans import Plan
from cardbase.spreadsheets.reading.tables import Source
from cardbase.workshop.editing import Edit
from cardbase.workshop.folders.contents import CARDS
from cardbase.workshop.imports.importing import add_cards
from cardbase.workshop.upgrades.baselines import card_mark
from rules import Card, CardPool, InputError
from rules.folding import fold


class Samples:
    """The sample cards that still are as `marks` has them."""

    def __init__(self, pool: CardPool, marks: Mapping[str, str]) -> None:
        self._pool, self._marks = pool, marks
        self._untouched: dict[str, Card] = {
            each.key: card
            for card in pool.cards
            for each in card.printings
            if each.key in marks and marks[each.key] == card_mark(card)
        }
        self._ours = {card.id for card in self._untouched.values()}

    def others(self) -> list[Card]:
        return [card for card in self._pool.cards if card.id not in self._ours]

    def update(self, edit: Edit, sheet: str) -> Plan:
        """Import the rows of those cards, and of new ones unless the samples are hidden."""
        reader, out = csv.DictReader(io.StringIO(sheet)), io.StringIO()
        writer = csv.DictWriter(out, reader.fieldnames or ())
        taken = {fold(name) for card in self.others() for name in (card.name, *card.aliases)}
        shown = any(not card.retired for card in self._untouched.values())
        rows = [
            row
            for row in reader
            if fold(row["name"]) not in taken
            and (row["id"] in self._untouched or (shown and row["id"] not in self._marks))
        ]
        if not rows:
            return Plan()
        writer.writeheader()
        writer.writerows(rows)
        options = ImportOptions(exact_names=True, allow_renames=True)
        plan = add_cards(edit, [Source(CARDS, out.getvalue().encode())], options)
        if plan.errors:
            raise InputError(plan.errors)
        return plan

    def marks_in(self, after: CardPool) -> dict[str, str]:
        """A card that the site has changed keeps its old mark, and so stays the site's."""
        others = {card.id for card in self.others()}
        ours = (card for card in after.cards if card.id not in others)
        return {**self._marks, **{p.key: card_mark(card) for card in ours for p in card.printings}}
