"""A later sheet's new columns, terms and symbols need no TOML."""

import csv
import io

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from cardbase.catalogue.models import Color, Game
from cardbase.workshop.imports import storing
from rules import Kind

FIRST = "Name,Colour,Cost\nGull,Red,1\nTern,Red,2\nAuk,Purple,3\n"
SECOND = """Name,Colour,Cost,Speed,Notes,Rareza,Cantidad
Skua,Green,?,4,Too strong in tests,Rare,2
Loon,Red,5,1,,Mythic,3
"""


def check_second_set(target):
    game, skua = target.pool.game, target.cards["Skua"]
    assert (skua.get("color"), skua.get("cost"), skua.get("speed")) == (("Green",), "?", 4)
    assert (game.fields["speed"].face, game.fields["notes"].private) == (True, True)
    assert target.shown("notes")["Skua"] == "Too strong in tests"
    loon = target.cards["Loon"]
    assert (loon.get("rarity"), loon.printings[0].copies) == (("Mythic",), 3)
    again = target.run(SECOND)
    assert "0 added, 0 changed" in again.out
    assert "skipped" not in again.err
    assert "Nothing changes" in target.preview(SECOND).text


@pytest.mark.parametrize("made_by", ["game", "older"])
def test_extend_adds_what_the_command_names_without_it(request, made_by):
    target = request.getfixturevalue(made_by)(FIRST)
    before, refused = target.row.revision, target.run(SECOND)
    assert refused.status == 2
    for part in ("--extend adds", "“?” is a new symbol", "“Speed” holds numbers. On the face"):
        assert part in refused.out
    planned = target.report(SECOND, "--extend", "--dry-run")
    assert {"kind": "symbol", "field": "cost", "name": "?", "taken": True} in planned["additions"]
    assert (planned["added"], target.row.revision) == (2, before)
    assert "Extending the game" in target.run(SECOND, "--extend").out
    check_second_set(target)


def test_the_preview_of_a_new_game_preselects_every_addition_and_writes_nothing(game, client):
    tide = game(FIRST)
    shown = tide.preview(SECOND)
    with CaptureQueriesContext(connection) as queries:
        client.get(shown.address)
        tide.run(SECOND, "--extend", "--dry-run")
    assert [q["sql"] for q in queries if q["sql"].startswith(("UPDATE", "INSERT", "DELETE"))] == []
    assert "2 added" in shown.apply()
    check_second_set(tide)


def test_an_older_game_takes_each_addition_by_one_choice(older):
    harbour = older(FIRST)
    shown = harbour.preview(SECOND)
    assert "sheet-apply" not in shown.text
    shown.choose({"add:term:color:Green": "yes", "add:symbol:cost:?": "yes"})
    shown.choose({"add:column::Speed": "face", "add:column::Notes": "private"})
    shown.choose({"add:column::Rareza": "yes", "add:column::Cantidad": "yes"})
    assert "2 added" in shown.choose({"add:term:rarity:Mythic": "yes"}).apply()
    check_second_set(harbour)
    assert harbour.pool.game.terms["color"].find("R").name == "Red"


def test_a_slip_can_be_mapped_in_place_of_being_added(older):
    harbour = older(FIRST)
    shown = harbour.preview("name,color\nSkua,Pruple\n").choose({"add:term:color:Pruple": "yes"})
    assert "Did you mean “Purple”?" in shown.text
    shown.choose({"term:color:Pruple": "Purple"}).apply()
    assert [term.name for term in harbour.pool.game.terms["color"]] == ["Red", "Purple"]


def test_a_column_can_be_placed_otherwise_or_turned_down_for_good(game):
    tide = game(FIRST)
    tide.preview(SECOND).choose({"add:column::Speed": "off", "add:column::Notes": "no"}).apply()
    fields = tide.pool.game.fields
    assert (fields["speed"].face, "notes" in fields) == (False, False)
    assert "add:column::Notes" not in tide.preview(SECOND).form.names


def test_a_guessed_role_overwrites_no_value(game):
    tide = game("Name,Rarity\nGull,Rare\nTern,Common\n")
    tide.run("Name,Rareza\nGull,Rara\nTern,Común\n", "--extend")
    assert (tide.shown("rarity")["Gull"], tide.shown("rareza")["Gull"]) == ("Rare", "Rara")


def test_a_second_column_for_one_field_gets_its_own(game):
    tide = game("Name,Text\nGull,Fly away now.\n")
    later = "Name,Text,Effect\nGull,Fly away now.,Then come back again.\n"
    tide.run(later, "--extend")
    assert tide.cards["Gull"].values == {"text": "Fly away now.", "effect": "Then come back again."}
    assert "0 added, 0 changed" in tide.run(later).out


def test_a_column_that_no_longer_fits_becomes_text_as_typed(game, command):
    tide = game("Name,Range,Flies\nGull,007,Yes\nTern,2.50,No\nAuk,3,No\nSkua,4,Yes\n")
    fields = tide.pool.game.fields
    assert (fields["range"].kind, fields["flies"].kind) == (Kind.NUMBER, Kind.FLAG)
    later = "Name,Range,Flies\nLoon,as far as the eye can see,At night\n"
    assert "1 added, 0 changed" in tide.preview(later).apply()
    assert tide.cards["Tern"].values == {"range": "2.50", "flies": "No"}
    rows = csv.DictReader(io.StringIO(command("export_cards", "tide").out))
    assert {row["name"] if "name" in row else row["Name"]: row for row in rows}["Gull"][
        "range"
    ] == "007"
    assert "0 added, 0 changed" in tide.run("Name,Range,Flies\nGull,007,Yes\nAuk,3,No\n").out


def test_a_number_that_a_rule_adds_up_stays_a_number(older, folder, command):
    with (folder / "game.toml").open("a") as file:
        file.write('budget = { zone = "main", sum = "cost", max = 9 }\n')
    assert command("load_game", folder).status == 0
    harbour = older(FIRST)
    assert harbour.run("name,cost\nLoon,half of your coins\n", "--extend").status == 0
    assert harbour.pool.game.fields["cost"].kind is Kind.NUMBER
    assert harbour.cards["Loon"].get("cost") == "half of your coins"


def test_the_definition_changes_with_the_cards_or_not_at_all(older, monkeypatch):
    harbour = older(FIRST)
    before = Game.objects.values().get(slug="harbour")
    assert harbour.run(SECOND + "Eider,Red,02-Mar,1,,,\n", "--extend").status == 2

    def fail(game, plan):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(storing.PreparedPlan, "write", fail)
    assert harbour.run(SECOND, "--extend").status == 2
    assert Game.objects.values().get(slug="harbour") == before
    assert Color.objects.filter(game=harbour.row).count() == 2


@pytest.mark.parametrize("cell", ["Max 3", "Min 1", "Set 1", "0.0.1"])
def test_a_cell_that_is_only_shaped_like_a_date_is_kept(game, cell):
    tide = game(FIRST)
    assert tide.run(f"{FIRST}Skua,Red,{cell}\n", "--extend").status == 0
    assert tide.shown("cost")["Skua"] == cell


@pytest.mark.parametrize("cell", ["3-Mar", "Mar 3", "3/2/2026", "2-Mrz", "3-ene"])
def test_a_number_that_a_spreadsheet_made_a_date_of_is_refused(game, cell):
    ran = game(FIRST).run(f"{FIRST}Skua,Red,{cell}\n", "--extend")
    assert (ran.status, "date" in ran.err) == (2, True)


def test_a_new_column_is_no_repeat_of_itself(game):
    tide = game("Name,Type\nGull,Diver\nTern,Wader\nAuk,Diver\n")
    tide.run("Name,Card Type,Type\nGull,Bird,Diver\nTern,Fish,Wader\nAuk,Fish,Diver\n", "--extend")
    assert tide.shown("card_type")["Gull"] == "Bird"
    assert tide.pool.game.fields["card_type"].face
