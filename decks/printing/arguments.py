"""A selection as the JSON arguments of a task, and back. Cards travel as their ids."""

from collections.abc import Sequence
from dataclasses import asdict, replace
from typing import Any

from pydantic import TypeAdapter

import rules
from cardbase.catalogue.models import Game
from cardbase.catalogue.snapshots import snapshot_of
from cardbase.printing import CardCopy, Stack
from cardbase.printing.faces.reference_cards import ReferenceCard
from decks.printing.choosing import Part, Selection
from decks.printing.options import Order
from rules import InputError, Problem

Json = dict[str, Any]

_Unknown = list[tuple[str, rules.UnknownLine]]

_UNKNOWN = TypeAdapter[_Unknown](_Unknown)


def selection_as_json(selection: Selection) -> Json:
    """Leaves out the notices, which are for the request that chose the cards."""
    order = asdict(replace(selection.order, copies=(), since=None))  # Both have done their part.
    return {
        "order": order,
        "game": selection.game.pk,
        "name": selection.name,
        "parts": [
            [part.subject, part.name, _as_ids(part.wanted), _as_ids(part.copies)]
            for part in selection.parts
        ],
        "copies": _as_ids(selection.copies),
        "groups": [[name, _as_ids(copies), up] for name, copies, up in selection.groups],
        "deck_files": selection.deck_files,
        "unknown": _UNKNOWN.dump_python(selection.unknown, mode="json"),
    }


def selection_from_json(given: Json) -> Selection:
    """Gives the cards as they are now. Raises InputError if one of them is gone."""
    game = Game.objects.get(pk=given["game"])
    snapshot = snapshot_of(game)
    pool = snapshot.pool
    parts = [
        Part(subject, name, _from_ids(wanted, pool), _from_ids(copies, pool))
        for subject, name, wanted, copies in given["parts"]
    ]
    copies, unknown = _from_ids(given["copies"], pool), _UNKNOWN.validate_python(given["unknown"])
    groups = [Stack(name, _from_ids(ids, pool), up) for name, ids, up in given["groups"]]
    order, name, files = _order(given["order"]), given["name"], given["deck_files"]
    return Selection(order, game, snapshot, name, parts, copies, unknown, [], groups, files)


def _order(given: Json) -> Order:
    """JSON has made lists of the order's tuples, and objects of its groups of options."""
    usual, values = Order(), dict(given)
    for name, value in given.items():
        if isinstance(value, dict):
            values[name] = replace(getattr(usual, name), **value)
        elif isinstance(value, list):
            values[name] = tuple(value)
    return Order(**values)


def _as_ids(copies: Sequence[CardCopy]) -> list[Any]:
    return [
        {"name": card.name, "values": card.values}
        if isinstance(card, ReferenceCard)
        else [card.id, printing and printing.id]
        for card, printing in copies
    ]


def _from_ids(copies: list[Any], pool: rules.CardPool) -> list[CardCopy]:
    return [
        (ReferenceCard(0, **copy), None) if isinstance(copy, dict) else _find(pool, *copy)
        for copy in copies
    ]


def _find(pool: rules.CardPool, card_id: int, printing_id: int | None) -> CardCopy:
    if card := pool.by_id.get(card_id):
        printing = next((each for each in card.printings if each.id == printing_id), None)
        if printing or printing_id is None:
            return card, printing
    raise InputError(Problem("card_gone_before_print"))
