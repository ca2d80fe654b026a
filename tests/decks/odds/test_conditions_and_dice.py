import json
import re
from fractions import Fraction

import pytest
from django.urls import reverse

import rules
from tests.api import answer

pytestmark = pytest.mark.django_db


def text_of(page, pattern):
    return " ".join(re.sub("<.*?>", " ", re.search(pattern, page.text, re.DOTALL)[0]).split())


def test_ticked_cards_and_labels_count_and_are_named(builder):
    deck = builder.url.split("/")[-2]
    first, second = (
        e["card"] for e in answer(builder.client.get(f"/api/v1/decks/{deck}/"))["entries"][1:3]
    )
    builder.client.post(reverse("decks:card_labels", args=[deck, second["id"]]), {"words": "ramp"})
    asked = {"pick": first["id"], "pick2": "label:ramp", "q3": "cost>=0", "at_least3": 2}
    counted = text_of(builder.client.get(f"{builder.url}odds/", asked), 'id="counted".*?</ul>')
    one, two, three = counted.split("At least")[1:]
    assert (first["name"] in one, second["name"] in one, second["name"] in two) == (
        True,
        False,
        True,
    )
    assert three.startswith(" 2 of these 40")


def test_the_command_and_the_api_agree(client, command, tmp_path):
    (path := tmp_path / "deck.txt").write_text(decklist := "2 Mossback Bear\n38 Straw Decoy")
    also = "8 of Straw Decoy"
    given = command(
        "odds", "nameless", path, "Mossback Bear", "--and", also, "--turn", "1", "--json"
    )
    body = {"decklist": decklist, "q": "Mossback Bear", "also": [also], "turn": 1}
    api = answer(client.post("/api/v1/games/nameless/odds/", body, content_type="application/json"))
    assert json.loads(given.out)["fraction"] == api["fraction"] == "23/52"
    assert [cards[0]["name"] for cards in api["counted"]] == ["Mossback Bear", "Straw Decoy"]


def test_dice_by_command_and_by_api(client, command):
    given = json.loads(command("dice_odds", "1d8+1d12+4", "--over", "20", "--json").out)
    assert given == answer(client.get("/api/v1/dice/", {"dice": "1d8+1d12+4", "over": 20}))
    assert given["fraction"] == "5/48"


def test_a_board_against_each_defence(client):
    page = client.get(reverse("decks:example_dice", args=["mythalix", "ares-on-the-march"]))
    dice, defences = page.context["attack"], page.context["defences"]
    assert dice.bonus > 0
    assert [(value, Fraction(exact)) for _label, value, _share, exact in defences] == [
        (value, rules.dice_odds(str(dice), value)) for value in (8, 13, 20)
    ]
