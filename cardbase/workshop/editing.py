"""One change to a game, which leaves no trace if it turns out to change nothing."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from django.conf import settings
from django.db import transaction
from django.db.models import Count, Model, Q

from cardbase.catalogue.models import Card, Game, changing
from cardbase.catalogue.snapshots.definitions import read_definition
from cardbase.catalogue.snapshots.loading import load_cards
from cardbase.workshop.imports import bulk
from rules import CardPool
from rules.namesakes import is_ordinal


@dataclass
class Edit:
    game: Game
    changed: bool = False

    def read_pool(self) -> CardPool:
        """The cards as this transaction sees them, which no shared snapshot may hold."""
        definition = read_definition(self.game)
        return CardPool(definition, load_cards(self.game, definition), limits=settings.LIMITS)

    def put(self, row: Model, **values: Any) -> None:
        """Give a row these values, and save it if it is new or they are."""
        if row.pk is None or any(getattr(row, name) != value for name, value in values.items()):
            for name, value in values.items():
                setattr(row, name, value)
            row.save()
            self.changed = True

    def remove(self, row: Model) -> None:
        row.delete()
        self.changed = True


@contextmanager
def editing(game: Game) -> Iterator[Edit]:
    """Rolled back unless `changed` is set, so that the game's revision and caches stay valid."""
    edit = Edit(game)
    with transaction.atomic():
        with changing(game):
            game.refresh_from_db()
            yield edit
            if edit.changed:
                _keep_ordinals(edit)
        transaction.set_rollback(not edit.changed)
    game.refresh_from_db(fields=["revision"])


def _keep_ordinals(edit: Edit) -> None:
    """Store labels such as “Ambush (#2)” as aliases, since ban lists and decklists hold them.

    Otherwise they would move to other cards after a rename, a merge or an export.
    """
    ids = Count("printings__key", distinct=True, filter=~Q(printings__key=""))
    names = edit.game.cards.filter(merged_into=None).values("name")
    if not names.annotate(n=Count("pk", distinct=True)).filter(n__gt=1).filter(n__gt=ids).exists():
        return
    pool = edit.read_pool()
    labels = ((card, pool.names.label(card)) for card in pool.cards)
    rows = [
        (bulk.as_json([*card.aliases, label]), card.id)
        for card, label in labels
        if is_ordinal(label) and label not in (card.name, *card.aliases)
    ]
    bulk.update(Card, ("aliases",), rows)
