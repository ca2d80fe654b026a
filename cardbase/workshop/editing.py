"""One change to a game, which leaves no trace if it turns out to change nothing."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

from django.db import transaction
from django.db.models import Count, Model

from cardbase.catalogue.models import Card, Game
from cardbase.catalogue.models.card_log import CardIds
from cardbase.catalogue.models.games import revising
from cardbase.catalogue.snapshots import last_reading
from cardbase.catalogue.snapshots.definitions import stored_definition
from cardbase.catalogue.snapshots.loading import load_cards
from cardbase.catalogue.snapshots.readings import Reading, read_game
from cardbase.workshop import bulk
from cardbase.workshop.versions import keeping
from rules import CardPool
from rules.definition.tables import parse_toml
from rules.namesakes import is_ordinal, shared_labels


@dataclass
class Edit:
    game: Game
    changed: bool = False
    revision: str = ""  # The one that the edit found. What was planned against it still holds.
    renames: list[list[str]] = field(default_factory=list)  # To undo with a restored version.
    _reading: Reading | None = None
    _versions: dict[str, keeping.Texts] = field(default_factory=dict)

    def read_pool(self) -> CardPool:
        """The cards as this transaction sees them, which no shared snapshot may hold."""
        self._reading = read_game(self.game, self._reading or last_reading(self.game))
        return self._reading.pool

    def put(self, row: Model, **values: Any) -> None:
        """Give a row these values, and save it if it is new or they are."""
        if row.pk is None or any(getattr(row, name) != value for name, value in values.items()):
            self.before_changing(*keeping.documents_with(row, values))
            for name, value in values.items():
                setattr(row, name, value)
            row.save()
            self.changed = True

    def remove(self, row: Model) -> None:
        self.before_changing(*keeping.documents_with(row, {}))
        row.delete()
        self.changed = True

    def before_changing(self, *documents: str) -> None:
        """Note the definition or layout as it is now, to keep it if the edit changes it."""
        for of in documents:
            if of not in self._versions:
                self._versions[of] = keeping.current_texts(self.game, of)


@contextmanager
def editing(game: Game) -> Iterator[Edit]:
    """Rolled back unless `changed` is set, so that the game's revision and caches stay valid."""
    with transaction.atomic():
        rows = Game.objects.select_for_update(no_key=True).filter(pk=game.pk)
        edit = Edit(game, revision=rows.values_list("revision", flat=True).first() or "")
        with revising(game):
            game.refresh_from_db()
            is_new = not game.name
            yield edit
            if edit.changed:
                _keep_ordinals(edit)
                keeping.keep_replaced(game, {} if is_new else edit._versions, edit.renames)
        transaction.set_rollback(not edit.changed)
    game.refresh_from_db(fields=["revision"])


def _keep_ordinals(edit: Edit) -> None:
    """Store labels such as “Ambush (#2)” as aliases, since ban lists and decklists hold them.

    Otherwise they would move to other cards after a rename, a merge or an export.
    """
    game = edit.game
    if not parse_toml(game.definition).get("keep_cells"):
        return
    cards = game.cards.filter(merged_into=None)
    shared = cards.values("name").annotate(n=Count("pk")).filter(n__gt=1).values("name")
    if not (ids := list(cards.filter(name__in=shared).values_list("pk", flat=True))):
        return
    # A label gives way to a card that has it as its name.
    bracketed = cards.filter(name__endswith=")").values_list("pk", flat=True)
    stored = stored_definition(game)
    namesakes = load_cards(game, stored, {}, CardIds.of([*ids, *bracketed]))
    labels = shared_labels(stored.game, namesakes).items()
    rows = [
        (bulk.as_json([*card.aliases, label]), card.id)
        for card, label in labels
        if is_ordinal(label) and label not in (card.name, *card.aliases)
    ]
    bulk.update(Card, ("aliases",), rows)
