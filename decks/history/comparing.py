"""A difference between decks, arranged for a page."""

from dataclasses import dataclass

from django.utils.translation import gettext as _

import rules
from cardbase.catalogue.wording.labels import zone_label
from decks.history.differences import CardCounts, difference
from rules.model.decks import CONSIDERING


@dataclass(frozen=True)
class NamedCounts:
    zone: str
    name: str
    counts: CardCounts


class Comparison:
    def __init__(self, pool: rules.CardPool, before: rules.Deck, after: rules.Deck) -> None:
        self.pool = pool
        self.difference = difference(before, after)
        self.changed = self._named(self.difference.changed)
        self.same = self._named(self.difference.same)

    def _named(self, counts: tuple[CardCounts, ...]) -> list[NamedCounts]:
        zones = self.pool.game.zones
        labels = {CONSIDERING: _("Considering")} | {z.id: zone_label(z) for z in zones.values()}
        places = {zone: place for place, zone in enumerate(zones)}
        return [
            NamedCounts(
                labels.get(each.zone, each.zone),
                self.pool.names.label(each.card),
                each,
            )
            for each in sorted(counts, key=lambda each: places.get(each.zone, len(places)))
        ]
