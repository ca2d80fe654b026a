"""The table's moves, on each bundled game and on one that has no `[table]`."""

import json
import random
from collections import Counter
from dataclasses import asdict

import pytest

import rules
from cardbase.workshop.folders.bundled import GAMES_FOLDER
from rules.play.table.copies import copy_plan, copy_seat, copy_token
from rules.play.table.playing import Playing
from tests.rules.tidefall import card, pool


def stored(value):
    return json.loads(json.dumps(value))


def plain_game(**tables):
    made = pool([card("Ada", type="Captain"), card("Imp"), card("Ogre")], **tables)
    return made, rules.read_decklist(made, "1 Ada\n9 Imp\n9 Ogre\nSB: 2 Imp")


@pytest.fixture(params=["nameless", "myl", "race-battle", "mythalix", ""])
def game_and_deck(request, bundled):
    if not request.param:
        return plain_game()
    made = bundled(request.param)
    example = min((GAMES_FOLDER / request.param / "decks").iterdir())
    return made, rules.read_decklist(made, example.read_text(encoding="utf-8"))


def any_move(chance, board, made, seating):
    piece, host = chance.choices(list(board.pieces), k=2)
    source, to = map(list, chance.choices(list(board.places), k=2))
    seat, on = chance.randrange(len(board.seats)), chance.random() < 0.5
    moves = [
        {"op": "draw", "source": source, "to": to if on else None, "count": chance.randint(1, 9)},
        {"op": "move", "piece": piece, "to": to, "index": chance.choice([None, 0, 2, 99])},
        *({"op": op, "piece": piece} for op in ("play", "copy", "remove")),
        *({"op": op, "piece": piece, "on": on} for op in ("tap", "face_down", "turn_over")),
        *[{"op": "attach", "piece": piece, "host": host}] * 4,
        {"op": "mark", "piece": piece, "marker": "damage", "by": chance.randint(-2, 3)},
        {"op": "token", "of": stored(copy_token(made, "Sapling")), "to": to if on else None},
        {"op": "shuffle", "source": source},
        {"op": "roll", "dice": "2d6"},
        *({"op": op, "seat": seat} for op in ("pass", "mulligan", "untap", "skip")),
        {"op": "turn"},
    ]
    return chance.choice(moves * 5 + [seating, seating, {"op": "restart"}])


def state_of(board):
    pieces, seats = map(asdict, board.pieces.values()), map(asdict, board.seats)
    return list(pieces), list(seats), {k: list(v) for k, v in board.places.items()}, board.active


def real_cards(board):
    return Counter(piece.of["card"] for piece in board.pieces.values() if not piece.is_token)


@pytest.mark.parametrize("seed", range(3))
def test_no_moves_lose_or_double_a_card_and_undo_restores_the_state(game_and_deck, seed):
    (made, deck), chance = game_and_deck, random.Random(seed)
    plan, seating = stored(copy_plan(made)), {"op": "seat", "deck": stored(copy_seat(made, deck))}
    log, remembered = [seating], {}
    playing = Playing(plan, "s", log)
    for number in range(250):
        move, before = any_move(chance, playing.board, made, seating), real_cards(playing.board)
        try:
            playing.play(move)
        except rules.InputError:
            playing = Playing(plan, "s", log)
            continue
        log.append(move)
        board = playing.board
        lying = [(each, place) for place, ids in board.places.items() for each in ids]
        lying += [(each, place) for host, place in lying for each in board.pieces[host].attached]
        assert sorted(lying) == sorted((piece.id, piece.at) for piece in board.pieces.values())
        assert move["op"] == "seat" or real_cards(board) == before
        if number % 25 == 0:
            remembered[len(log)] = state_of(board)
    assert len(remembered) > 3
    for played, state in remembered.items():
        assert state_of(Playing(plan, "s", log[:played]).board) == state


def counts(board, seat=0):
    return {area: len(ids) for (at, area), ids in board.places.items() if at == seat and ids}


def seated(made, deck):
    return Playing(copy_plan(made), "s", [{"op": "seat", "deck": copy_seat(made, deck)}])


def test_a_game_without_a_table_gets_one_that_holds_every_zone():
    made, deck = plain_game()
    playing = seated(made, deck)
    assert counts(playing.board) == {"captain": 1, "side": 2, "deck": 13, "hand": 5}
    playing.play({"op": "play", "piece": (piece := playing.board.places[0, "hand"][0])})
    playing.play({"op": "tap", "piece": piece, "on": True})
    playing.play({"op": "turn"})
    assert (counts(playing.board)["play"], counts(playing.board)["hand"]) == (1, 5)
    assert not playing.board.pieces[piece].tapped


def test_what_is_attached_shares_its_hosts_fate():
    playing = seated(*plain_game())
    ally, weapon = playing.board.places[0, "hand"][:2]
    playing.play({"op": "play", "piece": ally})
    playing.play({"op": "attach", "piece": weapon, "host": ally})
    playing.play({"op": "mark", "piece": ally, "marker": "damage", "by": 2})
    playing.play({"op": "move", "piece": ally, "to": [0, "discard"]})
    assert playing.board.places[0, "discard"] == [ally, weapon]
    assert playing.board.pieces[ally].markers == {}


def test_a_stored_seed_always_deals_the_same():
    assert seated(*plain_game()).board.places[0, "hand"] == [5, 16, 7, 6, 13]


@pytest.mark.parametrize(
    ("table", "place"),
    [
        ({"areas": {"field": {"send": "feild"}}}, "table.areas.field.send"),
        ({"turn": [{"draw": 1, "untap": "all"}]}, r"table.turn\[1\]"),
        ({"start": [{"add": "life"}]}, r"table.start\[1\].add"),
        ({"areas": {"field": {"takes": "colour::"}}}, "table.areas.field.takes"),
    ],
)
def test_a_mistake_in_the_table_names_its_place(table, place):
    with pytest.raises(rules.InputError, match=place):
        plain_game(table=table)
