"""A game with allowances and dated rules, from its folder to a deck's page and back."""

import json
import tomllib

import pytest

import rules
from cardbase.accounts.models import User
from cardbase.catalogue.models import Game
from cardbase.workshop.definition.text import game_toml
from decks.display.outline import Outline
from decks.store.changes import create_deck
from decks.store.checking import check_stored
from tests.rules.pacts import GAME

RULES = """
access = { zone = "main", allow = ["t:X", "@house.options"], unless = { zone = "pact", min = 2 } }
later = { when = { zone = "main", cards = "c:Red" }, max = 1, from = 2090-01-01 }
"""
CARDS = """name,type,color,cost,options
Keep,House,Red,,"color:Red
1 of cost>2
colr:Blue"
Imp,,Red,1,
Titan,,Blue,4,
""".replace("\n", "\r\n")


@pytest.fixture
def loaded(command, tmp_path):
    (tmp_path / "game.toml").write_text(GAME + RULES, encoding="utf-8")
    (tmp_path / "cards.csv").write_bytes(CARDS.encode())
    outcome = command("load_game", tmp_path)
    assert outcome.status == 0
    return outcome.out + outcome.err


def test_loading_warns_of_a_rule_that_can_wait_and_of_an_unreadable_line(loaded):
    assert "game.toml, formats.standard.rules.access: This rule is never checked while" in loaded
    assert "“colr:Blue” under “options” of Keep allows nothing" in loaded
    assert "Did you mean “color”?" in loaded


def test_the_rules_come_back_from_an_export_and_from_the_api(loaded, client):
    exported = tomllib.loads(game_toml(Game.objects.get(slug="pacts")))
    assert exported["formats"]["standard"]["rules"] == tomllib.loads(RULES)
    access, later = client.get("/api/v1/games/pacts/formats/standard/").json()["rules"]
    assert access["allow"] == ["type:X", "@house.options"]
    assert access["conditions"] == [{"wanted": False, "zones": ["pact"], "cards": None, "min": 2}]
    assert (later["when"], later["since"], later["until"]) == ("color:Red", "2090-01-01", None)


def test_a_deck_is_checked_for_its_own_day(loaded, command, tmp_path):
    (tmp_path / "deck.txt").write_text("Keep\n2 Imp\nTitan", encoding="utf-8")
    for day, legal in (("2089-12-31", True), ("2090-01-01", False)):
        outcome = command("check_deck", "pacts", tmp_path / "deck.txt", "--on", day, "--json")
        assert json.loads(outcome.out)["legal"] is legal


def test_a_fault_is_marked_on_its_card_in_its_zone(loaded, bundled):
    pool, owner = bundled("pacts"), User.objects.create(username="owner")
    contents = rules.read_decklist(pool, "Keep\nImp\n2 Titan\nPact:\nImp")
    deck = create_deck(owner, Game.objects.get(slug="pacts"), "Deck", "", contents)
    rows = (row for section in Outline(check_stored(deck)).sections for row in section.rows)
    assert {(row.entry.zone, row.name): row.severity for row in rows} == {
        ("house", "Keep"): "warning",
        ("pact", "Imp"): "error",
        ("main", "Imp"): "",
        ("main", "Titan"): "error",
    }


def test_the_editor_warns_when_a_change_leaves_a_line_on_a_card_unreadable(loaded, admin_client):
    toml = (GAME + RULES).replace('"Red", "Blue"', '"Crimson", "Blue"').replace("c:Red", "c:Blue")
    checked = admin_client.post("/games/pacts/manage/definition/check/", {"toml": toml})
    warnings = " ".join(sentence for _, sentence in checked.context["warnings"])
    assert "“color:Red” under “options” of Keep allows nothing" in warnings
