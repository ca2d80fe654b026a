"""Writing a plan to the database."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from django.db import connection
from django.db.models import Max, Model
from django.utils import timezone

from cardbase.catalogue.models import TERM_MODELS, Card, Edition, Game, Printing, Wording
from cardbase.catalogue.models.card_log import CardIds, log_cards
from cardbase.catalogue.models.cards import TERM_LINKS
from cardbase.spreadsheets.matching.printings import printing_values
from cardbase.spreadsheets.planning.plans import CardChange, Plan, PrintingChange
from cardbase.workshop import bulk
from rules.model.fields import BUILT_IN_FIELDS

_CARD_TERMS = ("type", "color", "tribe", "keyword")
_CARD_COLUMNS = ("name", "aliases", "text", "values", "changed_at")
_PRINTING_TEXTS = {
    "key": "id",
    **{name: name for name in ("number", "artist", "flavor", "art", "image")},
}
_NOT_OWN = {*BUILT_IN_FIELDS, *_PRINTING_TEXTS.values(), "copies"}
_PRINTING_COLUMNS = ("edition_id", *_PRINTING_TEXTS, "copies", "values", "written")
_IDS_PER_QUERY = 10_000

_Row = tuple[Any, ...]
_TermIds = Mapping[str, Mapping[str, int]]  # By field, then by name.
# Ids of cards or printings, each with its change.
_Owners = Sequence[tuple[int, CardChange | PrintingChange]]


def apply_plan(game: Game, plan: Plan) -> None:
    """Prepare a plan and write it, inside `editing(game)`."""
    PreparedPlan(plan).write(game)


class PreparedPlan:
    """A plan as rows that lack only their ids. A large one is prepared before the write lock."""

    def __init__(self, plan: Plan) -> None:
        self.plan = plan
        now = connection.ops.adapt_datetimefield_value(timezone.now())
        self._new_cards = [(*_card_row(change, {}), now) for change in plan.added]
        self._reworded = [(c.card.id, c) for c in plan.changed if c.card and c.values]
        # What is stored may hold the values of fields that the game no longer has.
        stored = _stored(Card, self._reworded, "values")
        self._cards = [(*_card_row(c, *stored[pk]), now, pk) for pk, c in self._reworded]
        self._wordings = [
            (c.card.id, now, bulk.as_json({name: c.card.get(name) for name in c.values}))
            for c in plan.changed
            if c.card and c.values
        ]
        printings = [each for c in (*plan.added, *plan.changed) for each in c.printings]
        self._reprinted = [(each.printing.id, each) for each in printings if each.printing]
        stored = _stored(Printing, self._reprinted, "values", "written")
        self._printings = {
            each: _printing_row(each, *(stored[each.printing.id] if each.printing else ({}, {})))
            for each in printings
        }

    def write(self, game: Game) -> None:
        """Call this inside `editing(game)`, at the revision that the plan was made against."""
        plan = self.plan
        _add_terms(game, plan)
        terms = {
            field: dict(model.objects.filter(game=game).values_list("name", "pk"))
            for field, model in TERM_MODELS.items()
        }
        rows = ((game.pk, *row) for row in self._new_cards)
        ids = bulk.insert(Card, ("game_id", *_CARD_COLUMNS), rows, log=False)
        added = list(zip(ids, plan.added, strict=True))
        known = [(change.card.id, change) for change in plan.changed if change.card]
        log_cards(game.pk, CardIds.of(ids) | CardIds.of(pk for pk, _ in known))
        bulk.update(Card, _CARD_COLUMNS, self._cards)
        bulk.insert(Wording, ("card_id", "until", "values"), self._wordings)
        for field in _CARD_TERMS:
            _link(field, terms, added, self._reworded)
        self._write_printings([*added, *known], terms)
        bulk.update(Printing, ("position",), ((place, pk) for pk, place in plan.positions.items()))
        _set_aliases_and_retirement([*added, *known], plan)

    def _write_printings(self, cards: Iterable[tuple[int, CardChange]], terms: _TermIds) -> None:
        def row(change: PrintingChange) -> _Row:
            edition, *rest = self._printings[change]
            return (terms["edition"][edition] if edition else None, *rest)

        new = [(pk, each) for pk, change in cards for each in change.printings if not each.printing]
        rows = ((pk, each.position, *row(each)) for pk, each in new)
        ids = bulk.insert(Printing, ("card_id", "position", *_PRINTING_COLUMNS), rows, log=False)
        bulk.update(Printing, _PRINTING_COLUMNS, ((*row(each), pk) for pk, each in self._reprinted))
        added = [(pk, each) for pk, (_, each) in zip(ids, new, strict=True)]
        _link("rarity", terms, added, self._reprinted)


def updated_json(stored: Mapping[str, Any], changes: Mapping[str, object]) -> str:
    """Give a JSON column with these changes, of which None erases."""
    kept = {name: value for name, value in {**stored, **changes}.items() if value is not None}
    return bulk.as_json(kept) if kept else "{}"


def _stored(model: type[Model], owners: _Owners, *columns: str) -> dict[int, _Row]:
    """These JSON columns, by id. A row that has just been deleted reads as blank."""
    ids = [pk for pk, _ in owners]
    found: dict[int, _Row] = dict.fromkeys(ids, ({},) * len(columns))
    for start in range(0, len(ids), _IDS_PER_QUERY):
        rows = model._base_manager.filter(pk__in=ids[start : start + _IDS_PER_QUERY])
        found |= {row[0]: row[1:] for row in rows.values_list("pk", *columns)}
    return found


def _card_row(change: CardChange, stored: Mapping[str, Any]) -> _Row:
    own = {name: v for name, v in change.values.items() if name not in BUILT_IN_FIELDS}
    aliases = bulk.as_json(change.aliases) if change.card else "[]"
    text = change.values.get("text", change.card.values.get("text") if change.card else "")
    return change.name, aliases, text or "", updated_json(stored, own)


def _printing_row(
    change: PrintingChange, stored: Mapping[str, Any], written: Mapping[str, Any]
) -> _Row:
    """It starts with its edition's name, since a new edition has no id yet."""
    values = printing_values(change.printing) | change.values if change.printing else change.values
    editions = values.get("edition")
    own = {name: v for name, v in change.values.items() if name not in _NOT_OWN}
    return (
        editions[0] if isinstance(editions, tuple) else None,
        *(values.get(name) or "" for name in _PRINTING_TEXTS.values()),
        values.get("copies", 1),
        updated_json(stored, own),
        updated_json(written, change.written),
    )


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


def _link(field: str, terms: _TermIds, added: _Owners, changed: _Owners) -> None:
    link, ids = TERM_LINKS[field], terms[field]
    owner = "printing_id" if field == "rarity" else "card_id"
    bulk.delete(link, owner, (pk for pk, change in changed if field in change.values))
    rows = (
        (pk, ids[name])
        for pk, change in (*added, *changed)
        if isinstance(names := change.values.get(field), tuple)
        for name in names
    )
    bulk.insert(link, (owner, f"{TERM_MODELS[field]._meta.model_name}_id"), rows, log=False)


def _set_aliases_and_retirement(changes: Sequence[tuple[int, CardChange]], plan: Plan) -> None:
    """Aliases and retirement are no part of a card's wording, so they leave no history."""
    aliases = ((bulk.as_json(change.aliases), pk) for pk, change in changes if change.new_aliases)
    bulk.update(Card, ("aliases",), aliases)
    retired = [(change.retired, pk) for pk, change in changes if change.retired is not None]
    bulk.update(Card, ("retired",), retired + [(True, card.id) for card in plan.retired])
