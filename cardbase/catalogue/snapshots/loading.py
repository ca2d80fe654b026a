"""A game's cards and ban lists, read in a fixed number of queries."""

import json
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from django.db.models import Model, QuerySet, TextField
from django.db.models.functions import Cast

import rules
from cardbase.catalogue.models import TERM_MODELS, BanListEntry, Card, Game, Printing
from cardbase.catalogue.models.card_log import CardIds
from cardbase.catalogue.models.cards import CARD_PATHS, TERM_LINKS
from cardbase.catalogue.snapshots.definitions import StoredDefinition
from rules.links import link_fields
from rules.model.cards import Framing
from rules.model.fields import Value, is_number, plain_text

_Terms = Mapping[int, tuple[str, ...]]
_Written = Mapping[str, list[str]]
_CARD_TERMS = ("type", "color", "tribe", "keyword")
_SHEET_COLUMNS = {"id": "key", "art": "art", "image": "image", "copies": "copies"}


def load_cards(
    game: Game,
    stored_as: StoredDefinition,
    merged_names: Mapping[int, tuple[str, ...]],
    ids: CardIds,
) -> list[rules.Card]:
    """Those of these cards that have not been merged into another, the retired ones too."""
    definition, printings = stored_as.game, _printings(game, stored_as, ids)
    links = {field: _linked_terms(game, stored_as, field, ids) for field in _CARD_TERMS}
    own_fields = {field.name: field for field in definition.own_fields if not field.on_printing}
    own_fields |= link_fields(definition)
    # As text, because the ORM's own decoding of JSON takes several times as long.
    rows = _rows(Card, game, ids).values_list(
        *("pk", "name", "text", "retired", "game_id", "merged_into_id"),
        *(Cast("aliases", TextField()), Cast("values", TextField())),
    )
    cards, game_pk = [], game.pk
    for pk, name, text, retired, game_id, merged_into, aliases, stored in rows:
        if merged_into or game_id != game_pk:
            continue
        values = _own_values(own_fields, json.loads(stored))
        if text:
            values["text"] = text
        for field, terms in links.items():
            if pk in terms:
                values[field] = terms[pk]
        known_as = () if aliases == "[]" else tuple(json.loads(aliases))
        found, merged = printings[pk], merged_names.get(pk, ())
        card = rules.Card(pk, name, values, known_as, tuple(p for p, _ in found), retired, merged)
        for printing, written in found:
            if written != "{}":
                printing.written = _still_true(definition, card, printing, json.loads(written))
        cards.append(card)
    return cards


def load_pictures(game: Game, pool: rules.CardPool, ids: CardIds) -> list[rules.Card]:
    """Those of these cards of a pool that now have other pictures. All else of them is shared."""
    rows = _rows(Printing, game, ids).values_list(
        "pk", "card_id", "art", "image", Cast("framing", TextField()), Cast("written", TextField())
    )
    cards: dict[int, rules.Card] = {}
    for pk, card_id, art, image, framing, written in rows:
        card = cards.get(card_id) or pool.by_id.get(card_id)
        old = next((each for each in card.printings if each.id == pk), None) if card else None
        if card and old and (old.art, old.image) != (art, image):
            new = replace(old, art=art, image=image, framing=_framing(framing, art))
            if written != "{}":
                new.written = _still_true(pool.game, card, new, json.loads(written))
            printings = tuple(new if each is old else each for each in card.printings)
            cards[card_id] = replace(card, printings=printings)
    return list(cards.values())


def load_merges(game: Game) -> tuple[dict[int, int], dict[int, tuple[str, ...]]]:
    """Give two maps. One leads from each merged card's id to the end of its chain of merges.

    The other has, by card, the names and aliases of the cards that were merged into it.
    """
    # The game is compared here, since the database would go through all its cards for it.
    merged = Card.objects.filter(merged_into__gt=0)
    found = merged.values_list("pk", "game_id", "merged_into_id", "name", "aliases")
    rows = sorted(row for row in found if row[1] == game.pk)
    steps = {pk: into for pk, _, into, _, _ in rows}
    ends, names = {}, dict[int, tuple[str, ...]]()
    for start, _, _, name, aliases in rows:
        end, seen = start, set()
        while end in steps and end not in seen:
            seen.add(end)
            end = steps[end]
        ends[start], names[end] = end, (*names.get(end, ()), name, *aliases)
    return ends, names


def load_banlists(game: Game) -> list[rules.BanList]:
    limits: defaultdict[int, dict[str, int]] = defaultdict(dict)
    entries = BanListEntry.objects.filter(banlist__game=game)
    for banlist_id, name, most in entries.values_list("banlist_id", "name", "max"):
        limits[banlist_id][name] = min(most, limits[banlist_id].get(name, most))
    return [rules.BanList(row.format, row.since, limits[row.pk]) for row in game.banlists.all()]


def _rows(model: type[Model], game: Game, ids: CardIds) -> QuerySet[Any]:
    """A table's rows for these cards of the game, oldest first."""
    path = CARD_PATHS[model]
    rows = model._base_manager.filter(ids.condition(f"{path}id")).order_by("pk")
    # Given the game as well as a list of ids, SQLite would go through all its cards.
    return rows if ids.onward is None else rows.filter(**{f"{path}game": game})


def _still_true(
    definition: rules.Game, card: rules.Card, printing: rules.Printing, written: _Written
) -> dict[str, str]:
    """Give the typed cells whose values have not changed since they were typed."""

    def plain(name: str) -> str | None:
        if field := definition.fields.get(name):
            value = printing.values.get(name) if field.on_printing else card.get(name)
            return plain_text(field, value)
        return str(getattr(printing, _SHEET_COLUMNS[name])) if name in _SHEET_COLUMNS else None

    return {name: typed for name, (typed, then) in written.items() if then == plain(name)}


def _own_values(fields: Mapping[str, rules.Field], stored: dict[str, Any]) -> dict[str, Value]:
    return {
        field.name: value  # One string for all cards, where JSON has a copy for each.
        for name, raw in stored.items()
        if (field := fields.get(name)) and (value := _as_kind(field, raw)) is not None
    }


def _as_kind(field: rules.Field, raw: Any) -> Value | None:
    """A stored value as its field's kind, which may have changed since it was stored."""
    if field.kind is rules.Kind.NUMBER and is_number(raw):
        return raw
    if raw is None or raw is False or raw == "" or raw == []:
        return None
    if field.kind is rules.Kind.FLAG:
        return True if raw else None
    words = tuple(map(str, raw)) if isinstance(raw, list) else (str(raw),)
    if field.kind is rules.Kind.TERMS:
        return words
    text = ", ".join(words)
    number = field.read_number(text) if field.kind is rules.Kind.NUMBER else None
    return text if number is None else number


def _printings(
    game: Game, stored_as: StoredDefinition, ids: CardIds
) -> Mapping[int, list[tuple[rules.Printing, str]]]:
    """By card, its printings, each with its typed cells as JSON."""
    own_fields = {field.name: field for field in stored_as.game.own_fields if field.on_printing}
    rarities, editions = _linked_terms(game, stored_as, "rarity", ids), stored_as.editions
    rows = _rows(Printing, game, ids).values_list(
        *("pk", "card_id", "edition_id", "number", "artist", "flavor"),
        *(Cast("values", TextField()), Cast("written", TextField()), "position"),
        *("key", "art", "image", "copies", Cast("framing", TextField())),
    )
    printings = defaultdict(list)
    for pk, card_id, edition, number, artist, flavor, own, written, position, *rest in rows:
        values: dict[str, Value] = dict(editions.get(edition, {}))
        if pk in rarities:
            values["rarity"] = rarities[pk]
        for name, text in (("number", number), ("artist", artist), ("flavor", flavor)):
            if text:
                values[name] = text
        if own != "{}":
            values |= _own_values(own_fields, json.loads(own))
        printing = rules.Printing(pk, values, *rest[:-1])
        printing.position, printing.framing = position, _framing(rest[-1], printing.art)
        printings[card_id].append((printing, written))
    return printings


def _framing(stored: str, art: str) -> Framing | None:
    """A framing holds only for the picture that it was made for."""
    if stored == "{}" or (framed := json.loads(stored)).get("art") != art:
        return None
    return Framing(framed["x"], framed["y"], framed["zoom"])


def _linked_terms(game: Game, stored_as: StoredDefinition, field: str, ids: CardIds) -> _Terms:
    """By card, or by printing for rarities: the names of its terms, in order."""
    names, links = stored_as.term_names[field], _rows(TERM_LINKS[field], game, ids)
    owner, term = "printing" if field == "rarity" else "card", TERM_MODELS[field]._meta.model_name
    terms: dict[int, tuple[str, ...]] = {}
    for owner_id, term_id in links.values_list(f"{owner}_id", f"{term}_id") if names else ():
        # A term that is newer than `names` belongs to a write that makes the caller read again.
        terms[owner_id] = (*terms.get(owner_id, ()), names.get(term_id, ""))
    return terms
