"""A game's pool, read from an earlier one and the cards that have been written since."""

from collections.abc import Mapping
from dataclasses import dataclass

from django.conf import settings

import rules
from cardbase.catalogue.models import Game
from cardbase.catalogue.models.card_log import ALL_CARDS, CardIds, LogPlace, read_log
from cardbase.catalogue.snapshots.definitions import StoredDefinition, stored_definition
from cardbase.catalogue.snapshots.loading import (
    load_banlists,
    load_cards,
    load_merges,
    load_pictures,
)


@dataclass(frozen=True)
class Reading:
    """A pool, with what tells the next reading how much of it still holds."""

    pool: rules.CardPool
    definition: StoredDefinition
    merged_names: Mapping[int, tuple[str, ...]]
    log_place: LogPlace | None


def read_game(
    game: Game, earlier: Reading | None = None, draft: StoredDefinition | None = None
) -> Reading:
    """Read the game, or how it would read under a draft of its definition. Raises InputError.

    All but the cards is small, and is read whole. The log is read first, so that a write which
    comes between these queries is mended by the next reading.
    """
    written, pictured, log_place = read_log(game.pk, earlier.log_place if earlier else None)
    definition = draft or stored_definition(game)
    if earlier and definition.same_as(earlier.definition):
        definition = earlier.definition
    banlists, (merged, merged_names) = load_banlists(game), load_merges(game)
    if earlier and written != ALL_CARDS and definition.reads_cards_as(earlier.definition):
        differing = merged_names.items() ^ earlier.merged_names.items()
        written |= CardIds.of(pk for pk, _ in differing)
        cards = load_cards(game, definition, merged_names, written) if written else []
        gone = written.among(earlier.pool.by_id)
        if pictured:
            again = load_pictures(game, earlier.pool, pictured)
            cards += [card for card in again if card.id not in gone]
            gone |= {card.id for card in again}
        pool = earlier.pool.updated(definition.game, gone, cards, banlists, merged=merged)
    else:
        cards = load_cards(game, definition, merged_names, ALL_CARDS)
        pool = rules.CardPool(
            definition.game, cards, banlists, limits=settings.LIMITS, merged=merged
        )
    return Reading(pool, definition, merged_names, log_place)
