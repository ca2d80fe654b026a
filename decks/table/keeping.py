"""Opening a table, and adding to its log."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from django.conf import settings
from django.db import transaction
from django.utils import timezone

import rules
from cardbase.catalogue.models import Game
from cardbase.catalogue.snapshots import snapshot_of
from decks.access import Keeper, keeper_columns
from decks.models import NAME_LENGTH, new_public_id
from decks.table.models import Table
from rules import InputError, Problem
from rules.folding import tidy
from rules.play.table.copies import Plan, copy_plan, copy_seat, copy_token
from rules.play.table.playing import Playing, check_room

_KEYS_KEPT = 100


def playing(table: Table) -> Playing:
    return Playing(table.plan, table.seed, table.moves[: table.played], settings.LIMITS)


def open_table(keeper: Keeper, game: Game, deck: rules.Deck, key: str = "") -> Table:
    pool = snapshot_of(game).pool
    plan = copy_plan(pool)
    check_room(0, plan["box"], settings.LIMITS)
    first = _seating(pool, plan, deck)
    Playing(plan, "", limits=settings.LIMITS).play(first)
    with transaction.atomic():
        # A double click may overtake itself, so the two queue for the game's row.
        Game.objects.select_for_update(no_key=True).get(pk=game.pk)
        own = Table.objects.filter(**keeper_columns(keeper))
        if key and (made := own.filter(game=game, keys__0=key).first()):
            return made
        if own.count() >= (limit := settings.LIMITS.kept_tables):
            raise InputError(Problem("too_many_kept_tables", {"limit": limit}))
        name = (deck.title or game.name)[:NAME_LENGTH]
        values = {"name": name, "plan": plan, "moves": [first], "played": 1, "keys": [key]}
        return Table.objects.create(game=game, **keeper_columns(keeper), **values)


def make_move(
    table: Table, move: dict[str, Any], key: str, find_deck: Callable[[str], rules.Deck]
) -> tuple[Table, Playing]:
    """Raises InputError, and then changes nothing."""
    pool = snapshot_of(table.game).pool
    if move["op"] == "seat":
        move = _seating(pool, table.plan, find_deck(move["deck"]) if move["deck"] else rules.Deck())
    elif move["op"] == "token":
        move = move | {"of": copy_token(pool, tidy(move["name"]) or "?")}
    with transaction.atomic():
        game, table = table.game, Table.objects.select_for_update().get(pk=table.pk)
        table.game = game
        if key in table.keys:
            return table, playing(table)
        state = _step(table, move["op"]) if move["op"] in ("undo", "redo") else _add(table, move)
        table.keys, table.changed_at = [*table.keys, key][-_KEYS_KEPT:], timezone.now()
        table.save(update_fields=["seed", "moves", "played", "keys", "changed_at"])
    return table, state


def _step(table: Table, op: str) -> Playing:
    """The first move seats the first deck, and is never undone."""
    table.played = min(max(table.played + (1 if op == "redo" else -1), 1), len(table.moves))
    return playing(table)


def _add(table: Table, move: dict[str, Any]) -> Playing:
    moves = table.moves[: table.played]
    if len(moves) >= (limit := settings.LIMITS.table_moves):
        if move["op"] != "restart":
            raise InputError(Problem("log_full", {"limit": limit}))
        moves, table.seed = [each for each in moves if each["op"] == "seat"], new_public_id()
    state = Playing(table.plan, table.seed, moves, settings.LIMITS)
    state.play(move)
    table.moves, table.played = [*moves, move], len(moves) + 1
    return state


def _seating(pool: rules.CardPool, plan: Plan, deck: rules.Deck) -> dict[str, Any]:
    """In a game that is played from its box, a list of most of that box is no player's board."""
    if plan["from_box"] and 2 * deck.size() > sum(each["count"] for each in plan["box"]):
        deck = replace(deck, entries=())
    check_room(deck.size(), [], settings.LIMITS)
    return {"op": "seat", "deck": copy_seat(pool, deck)}
