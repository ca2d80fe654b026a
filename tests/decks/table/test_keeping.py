import secrets
from dataclasses import replace

import pytest
from django.test import Client
from django.urls import reverse

from cardbase.accounts.models import User
from cardbase.catalogue.models import Game
from decks.models import Deck
from decks.table.models import Table

pytestmark = pytest.mark.django_db


class Player:
    def __init__(self, client, deck="old-growth", game="nameless", **more):
        self.client = client
        self.url = client.post(reverse("decks:new_table", args=[game]), {"deck": deck, **more}).url

    def send(self, op, key=None, **values):
        body = {"key": key or secrets.token_hex(8), "move": {"op": op, **values}}
        return self.client.post(f"{self.url}moves/", body, content_type="application/json")

    def state(self):
        return self.client.get(f"{self.url}moves/").json()["state"]

    def hand(self, seat=0):
        return self.state()["places"][f"{seat}:hand"]


def test_a_move_that_is_sent_again_is_made_once(client):
    player = Player(client)
    for op, key in (("turn", "a"), ("turn", "a"), ("turn", "b"), ("undo", "c"), ("undo", "c")):
        assert player.send(op, key).status_code == 200
    assert len(player.hand()) == 10


def test_a_double_click_opens_one_table(client):
    Player(client)
    assert Player(client, once="1-2-3-4").url == Player(client, once="1-2-3-4").url
    assert Table.objects.count() == 2


def test_undo_and_redo_give_the_same_shuffles_and_dice(client):
    player = Player(client)
    start = player.state()
    player.send("shuffle", source=[0, "deck"])
    end = player.send("roll", dice="9d20").json()["state"]
    for _step in range(5):
        player.send("undo")
    assert player.state() == start | {"canRedo": True}
    for _step in range(5):
        player.send("redo")
    assert player.state() == end


def test_starting_again_deals_anew_and_can_be_undone(client):
    player = Player(client)
    player.send("seat", deck="raid-at-dawn")
    before = player.send("turn").json()["state"]
    after = player.send("restart").json()["state"]
    assert [len(player.hand(seat)) for seat in (0, 1)] == [8, 8]
    assert after["places"]["0:deck"][:30] != before["places"]["0:deck"]
    assert player.send("undo").json()["state"]["places"] == before["places"]


def test_a_table_outlives_its_deck_and_a_card_of_it(builder):
    player = Player(builder.client, builder.url.split("/")[-2])
    before = player.state()
    builder.add("Mossback Bear", 2)
    game = Game.objects.get(slug="nameless")
    Deck.objects.all().delete()
    card_id = int((face := before["pieces"]["3"]["face"]).partition(":")[0])
    game.cards.get(pk=card_id).delete()
    Game.objects.update(revision="changed")
    after = player.state()
    assert (after["pieces"], after["places"]) == (before["pieces"], before["places"])
    assert after["faces"][face] == {}
    assert builder.client.get(player.url).status_code == 200


def test_the_log_keeps_hands_hidden_from_the_other_seat(client):
    player = Player(client)
    player.send("seat", deck="raid-at-dawn")
    player.send("draw", source=[0, "deck"])
    piece = player.hand()[0]
    state = player.send("move", piece=piece, to=[0, "archive"]).json()["state"]
    assert state["log"][-2:] == [
        "Old Growth: Took 1 from Deck to Hand.",
        f"Old Growth: Moved {state['pieces'][str(piece)]['name']} from Hand to Archive.",
    ]
    assert "Raid at Dawn: Sat down" in client.get(f"{player.url}log/").text


def test_a_table_is_its_keepers_and_follows_its_game(client):
    player = Player(client)
    assert Client().get(player.url).status_code == 404
    Game.objects.update(private=True)
    assert [client.get(player.url).status_code, player.send("turn").status_code] == [404, 404]
    assert "Old Growth" not in client.get("/tables/").text


def test_signing_in_keeps_a_visitors_table(client):
    player = Player(client)
    user = User.objects.create_user("ada", password="a long password")
    client.post(reverse("accounts:sign_in"), {"username": "ada", "password": "a long password"})
    assert Table.objects.get().owner == user
    assert player.send("turn").status_code == 200


@pytest.mark.parametrize(
    "move",
    [
        {"op": "move", "piece": 1, "to": [3, "hand"]},
        {"op": "move", "piece": 999, "to": [0, "hand"]},
        {"op": "draw", "source": [0, "remnants"]},
        {"op": "remove", "piece": 1},
        {"op": "attach", "piece": 1, "host": 1},
        {"op": "count", "seat": 0, "counter": "luck", "by": 1},
        {"op": "pass", "seat": -1},
        {"op": "roll", "dice": "999d6"},
        {"op": "seat", "deck": "no-such-deck"},
        {"op": "token", "name": "a\x00"},
        {"op": "dance"},
    ],
)
def test_a_move_that_cannot_be_made_changes_nothing(client, move):
    player = Player(client)
    before, answer = player.state(), player.send(**move)
    assert (answer.status_code, answer.json()["state"], player.state()) == (422, before, before)
    assert answer.json()["refusal"]


def test_tables_have_limits(client, settings):
    settings.LIMITS = replace(settings.LIMITS, kept_tables=1, table_moves=3, table_cards=83)
    player = Player(client)
    assert Player(client).url == "/tables/"
    assert player.send("seat", deck="raid-at-dawn").status_code == 200
    assert "2" in player.send("seat", deck="raid-at-dawn").json()["refusal"]
    assert player.send("token", name="Sapling").status_code == 200
    assert "3" in player.send("turn").json()["refusal"]
    assert len(player.send("restart").json()["state"]["seats"]) == 2
    assert client.post(f"{player.url}delete/").status_code == 302
    assert not Table.objects.exists()
