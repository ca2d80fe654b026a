"""Whichever way a list comes in, its format, notices and Considering list are treated alike."""

import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from decks.files.writing import FORMS
from decks.models import Deck
from decks.store.checking import check_stored

GAME = """
format_version = 1
slug = "trial"
name = "Trial"
types = ["Legend", "Ally"]
[zones]
legend = { leader = true, takes = "type:Legend" }
main = { label = "Deck" }
side = { label = "Sideboard" }
[setup]
hand = 1
[formats.standard.rules]
size = { zone = "main", exactly = 5 }
[formats.duel.rules]
legend = { zone = "legend", exactly = 1 }
size = { zone = "main", exactly = 3 }
[formats.dated.rules]
old = { zone = "main", exactly = 2, until = 2020-12-31 }
new = { zone = "main", exactly = 4, from = 2021-01-01 }
"""
CARDS = "name,type,id\nOrla,Legend,1001\nImp,Ally,1002\nOgre,Ally,1003\n"
LIST = "Format: duel\n# Notes: Go!\nOrla\n3 Imp\n-----\nMaybeboard\n2 Ogre\n1 Nonesuch\n"
NEW, API = "/decks/import/trial/", "/api/v1/games/trial/"


@pytest.fixture(autouse=True)
def trial(command, tmp_path):
    (tmp_path / "game").mkdir()
    (tmp_path / "game/game.toml").write_text(GAME)
    (tmp_path / "game/cards.csv").write_text(CARDS)
    loaded = command("load_game", tmp_path / "game")
    assert loaded.status == 0, loaded.err


def saved(client, text, url=NEW, **more):
    address = client.post(url, {"text": text, "save": "", **more}).url
    return Deck.objects.get(public_id=address.split("/")[2])


def whole(deck):
    entries = sorted((each.zone, each.card.name, each.count) for each in deck.entries.all())
    lines = [(line.zone, line.count) for line in deck.unknown_lines.all()]
    return deck.format, deck.notes, entries, lines, check_stored(deck).verdict.legal


ENTRIES = [("considering", "Ogre", 2), ("legend", "Orla", 1), ("main", "Imp", 3)]
WHOLE = ("duel", "Go!", ENTRIES, [("considering", 1)], True)


def test_the_commands(command, tmp_path):
    path = tmp_path / "list.txt"
    path.write_text(LIST)
    verdict = json.loads(command("check_deck", "trial", path, "--json").out)
    assert (verdict["format"], verdict["legal"], verdict["notices"][0]["line"]) == ("duel", True, 5)
    assert command("check_deck", "trial", path, "--format", "standard").status == 1
    repair = json.loads(command("repair_deck", "trial", path, "--json").out)
    assert (repair["changes"], len(repair["notices"])) == (0, 1)
    assert all(part in repair["deck"] for part in ("Format: duel", "Go!", "2 Ogre"))
    odds = command("odds", "trial", path, "Ogre")
    assert (odds.out.startswith("0"), odds.err.count("Note:")) == (True, 1)
    printed = command("print_cards", "trial", "--deck", path, "--dry-run")
    assert ("Cards: 4." in printed.out, "Nonesuch" in printed.err) == (True, False)
    assert printed.err.count("passed over") == 1


def test_the_api(client):
    def post(route, **values):
        return client.post(API + route, values, content_type="application/json").json()

    verdict = post("check/", decklist=LIST)
    assert (verdict["format"], verdict["legal"], len(verdict["notices"])) == ("duel", True, 1)
    assert not post("check/", decklist=LIST, format="standard")["legal"]
    assert post("repair/", decklist=LIST)["changes"] == 0
    assert post("preflight/", decklist=[LIST])["notices"][0]["line"] == 5


def test_the_organiser(client):
    def row(**fields):
        page = client.post("/decks/organise/?game=trial", {"text": LIST, **fields})
        assert "“-----” names no card" in page.text
        return page.context["rows"][0]

    assert (row().status, row().format.id, row().deck.size()) == ("legal", "duel", 4)
    asked = row(format="standard")
    assert asked.status == "illegal"
    assert asked.notes == ["The list names the format Duel, but is checked in Standard."]


def test_an_exported_deck_is_imported_whole_from_every_form(client):
    deck = saved(client, LIST)
    assert whole(deck) == WHOLE
    for form in FORMS:
        for url in (deck.get_absolute_url(), f"/api/v1/decks/{deck.public_id}/"):
            file = SimpleUploadedFile("deck", client.get(f"{url}export/{form}/").content)
            page = client.post(NEW, {"file": file}).context
            assert whole(saved(client, page["text"], format=page["offered"])) == WHOLE


def test_a_format_that_was_asked_for_wins_but_one_that_was_only_offered_does_not(client):
    assert saved(client, LIST, format="standard", offered="standard").format == "duel"
    assert saved(client, LIST, format="standard", offered="duel").format == "standard"
    page = client.post(NEW, {"text": LIST, "format": "standard"}).text
    assert "names the format Duel, but is checked in Standard" in page
    assert "“-----” names no card" in page


def test_replacing_a_deck_takes_the_format_and_adding_to_it_does_not(client):
    deck = saved(client, "1 Imp")
    into = f"{deck.get_absolute_url()}import/"
    assert saved(client, LIST, into).format == "standard"
    assert whole(saved(client, LIST, into, mode="replace")) == WHOLE


@pytest.mark.parametrize(
    "text",
    ["x3 Impp", "Impp (3)", "Impp 3", "3.- Impp", '{"main": {"Impp": 3}}', "Qty,Name\n3,Impp"],
)
def test_mending_a_line_keeps_its_count(client, text):
    (doubt,) = (each["doubt"] for each in client.post(NEW, {"text": text}).context["doubts"])
    card = next(iter(doubt.cards))
    assert whole(saved(client, text, **{doubt.field: card}))[2] == [("main", "Imp", 3)]

    deck = saved(client, text)
    step = {"op": "mend_line", "line": doubt.line.line, "card": int(card)}
    change = {"key": "mend", "steps": [step]}
    client.post(f"{deck.get_absolute_url()}changes/", change, content_type="application/json")
    assert whole(deck)[2] == [("main", "Imp", 3)]

    page = client.post("/decks/organise/?game=trial", {"text": text, "pick:Impp": "Imp"})
    assert page.context["rows"][0].text == "Deck\n3 Imp\n"


def test_the_checked_day_says_whether_a_whole_deck_stands_above_a_blank_line(
    client, command, tmp_path
):
    text, day = "Format: dated\n2 Imp\n\n1 Ogre", "2020-06-01"
    (path := tmp_path / "list.txt").write_text(text)
    assert command("check_deck", "trial", path, "--on", day).status == 0
    assert (
        json.loads(command("repair_deck", "trial", path, "--on", day, "--json").out)["changes"] == 0
    )
    asked = {"decklist": text, "on": day}
    assert client.post(f"{API}check/", asked, "application/json").json()["legal"]
    assert client.post(f"{API}repair/", asked, "application/json").json()["changes"] == 0
    page = client.post("/decks/organise/?game=trial", {"text": text, "on": day})
    assert page.context["rows"][0].status == "legal"
