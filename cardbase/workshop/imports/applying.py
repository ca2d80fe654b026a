"""Writing a plan to the database."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from django.db import connection
from django.db.models import Max, Model, QuerySet
from django.utils import timezone

import rules
from cardbase.catalogue.models import TERM_MODELS, Card, Edition, Game, Printing, Wording
from cardbase.catalogue.models.card_log import CardIds
from cardbase.catalogue.models.cards import TERM_LINKS
from cardbase.catalogue.snapshots.loading import rows_of
from cardbase.spreadsheets.matching.printings import printing_values
from cardbase.spreadsheets.planning.plans import CardChange, Plan, PrintingChange
from cardbase.spreadsheets.planning.rows import Values
from cardbase.workshop.imports import bulk
from rules.model.fields import BUILT_IN_FIELDS

_CARD_TERMS = ("type", "color", "tribe", "keyword")
_CARD_COLUMNS = ("name", "aliases", "text", "values", "changed_at")
_PRINTING_TEXTS = {
    "key": "id",
    **{name: name for name in ("number", "artist", "flavor", "art", "image")},
}
_NOT_OWN = {*BUILT_IN_FIELDS, *_PRINTING_TEXTS.values(), "copies"}
_PRINTING_COLUMNS = (*_PRINTING_TEXTS, "edition_id", "copies", "values", "written")

# Ids of cards or printings, each with the values to write.
_Owners = Sequence[tuple[int, Values]]


def apply_plan(game: Game, plan: Plan) -> None:
    """Call this inside the `editing(game)`, at the revision that the plan was made against."""
    _add_terms(game, plan)
    writer = _Writer(game)
    added = writer.add_cards(plan.added)
    writer.change_cards([change for change in plan.changed if change.values])
    known = [(change.card.id, change) for change in plan.changed if change.card]
    writer.add_printings([*zip(added, plan.added, strict=True), *known])
    writer.change_printings(plan.changed)
    bulk.update(Printing, ("position",), ((place, pk) for pk, place in plan.positions.items()))
    _set_aliases_and_retirement([*zip(added, plan.added, strict=True), *known], plan)


def _set_aliases_and_retirement(changes: Sequence[tuple[int, CardChange]], plan: Plan) -> None:
    """Aliases and retirement are no part of a card's wording, so they leave no history."""
    aliases = ((bulk.as_json(change.aliases), pk) for pk, change in changes if change.new_aliases)
    bulk.update(Card, ("aliases",), aliases)
    retired = [(change.retired, pk) for pk, change in changes if change.retired is not None]
    bulk.update(Card, ("retired",), retired + [(True, card.id) for card in plan.retired])


def _add_terms(game: Game, plan: Plan) -> None:
    for field, model in TERM_MODELS.items():
        if names := plan.new_terms.get(field):
            last = model.objects.filter(game=game).aggregate(last=Max("position"))["last"] or 0
            model.objects.bulk_create(
                model(game=game, name=name, declared=False, position=position)
                for position, name in enumerate(names, start=last + 1)
            )
    for edition, block in plan.blocks.items():
        Edition.objects.filter(game=game, name=edition).update(block=block)


def updated_json(stored: Mapping[str, Any], changes: Mapping[str, object]) -> str:
    """Give a JSON column with these changes, of which None erases."""
    kept = {name: value for name, value in {**stored, **changes}.items() if value is not None}
    return bulk.as_json(kept) if kept else "{}"


class _Writer:
    def __init__(self, game: Game) -> None:
        self.game = game
        self.now = connection.ops.adapt_datetimefield_value(timezone.now())
        self.term_ids = {
            field: dict(model.objects.filter(game=game).values_list("name", "pk"))
            for field, model in TERM_MODELS.items()
        }

    def add_cards(self, changes: Sequence[CardChange]) -> list[int]:
        game_id = self.game.pk
        rows = ((game_id, *self._card_row(change, "", {})) for change in changes)
        ids = bulk.insert(Card, ("game_id", *_CARD_COLUMNS), rows)
        owners = [(pk, change.values) for pk, change in zip(ids, changes, strict=True)]
        for field in _CARD_TERMS:
            self._link(field, owners)
        return ids

    def change_cards(self, changes: Sequence[CardChange]) -> None:
        known = [(change.card, change) for change in changes if change.card]
        if not known:
            return
        # What is stored may hold the values of fields that the game no longer has.
        stored = dict(self._rows(Card, [card for card, _ in known]).values_list("pk", "values"))
        rows = (
            (*self._card_row(change, card.values.get("text", ""), stored[card.id]), card.id)
            for card, change in known
        )
        bulk.update(Card, _CARD_COLUMNS, rows)
        wordings = (
            (card.id, self.now, bulk.as_json({name: card.get(name) for name in change.values}))
            for card, change in known
        )
        bulk.insert(Wording, ("card_id", "until", "values"), wordings)
        for field in _CARD_TERMS:
            self._link(field, [(card.id, change.values) for card, change in known], replace=True)

    def add_printings(self, cards: Sequence[tuple[int, CardChange]]) -> None:
        new = [(pk, each) for pk, change in cards for each in change.printings if not each.printing]
        rows = ((pk, each.position, *self._printing_row(each, {}, {})) for pk, each in new)
        ids = bulk.insert(Printing, ("card_id", "position", *_PRINTING_COLUMNS), rows)
        self._link("rarity", [(pk, each.values) for pk, (_, each) in zip(ids, new, strict=True)])

    def change_printings(self, cards: Sequence[CardChange]) -> None:
        known = {p.printing.id: p for change in cards for p in change.printings if p.printing}
        if not known:
            return
        stored = self._rows(Printing, [change.card for change in cards if change.card])
        rows = (
            (*self._printing_row(known[pk], values, written), pk)
            for pk, values, written in stored.values_list("pk", "values", "written")
            if pk in known
        )
        bulk.update(Printing, _PRINTING_COLUMNS, rows)
        self._link("rarity", [(pk, each.values) for pk, each in known.items()], replace=True)

    def _rows(self, model: type[Model], cards: Iterable[rules.Card]) -> QuerySet[Any]:
        return rows_of(model, self.game, CardIds.of(card.id for card in cards))

    def _card_row(
        self, change: CardChange, text: object, stored: Mapping[str, Any]
    ) -> tuple[object, ...]:
        own = {name: v for name, v in change.values.items() if name not in BUILT_IN_FIELDS}
        aliases = bulk.as_json(change.aliases) if change.card else "[]"
        text = change.values.get("text", text) or ""
        return change.name, aliases, text, updated_json(stored, own), self.now

    def _printing_row(
        self, change: PrintingChange, stored: Mapping[str, Any], written: Mapping[str, Any]
    ) -> tuple[object, ...]:
        values = (
            printing_values(change.printing) | change.values if change.printing else change.values
        )
        names = values.get("edition")
        edition = self.term_ids["edition"][names[0]] if isinstance(names, tuple) else None
        texts = [values.get(name) or "" for name in _PRINTING_TEXTS.values()]
        own = {name: v for name, v in change.values.items() if name not in _NOT_OWN}
        return (
            *texts,
            edition,
            values.get("copies", 1),
            updated_json(stored, own),
            updated_json(written, change.written),
        )

    def _link(self, field: str, owners: _Owners, *, replace: bool = False) -> None:
        link, ids = TERM_LINKS[field], self.term_ids[field]
        owner = "printing_id" if field == "rarity" else "card_id"
        if replace:
            bulk.delete(link, owner, (pk for pk, values in owners if field in values))
        rows = (
            (pk, ids[name])
            for pk, values in owners
            if isinstance(names := values.get(field), tuple)
            for name in names
        )
        bulk.insert(link, (owner, f"{TERM_MODELS[field]._meta.model_name}_id"), rows)
