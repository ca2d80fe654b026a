import csv
import io
import json

import pytest

from cardbase.catalogue.models import Card, Game
from cardbase.spreadsheets.writing.escaping import unescape_cell
from decks.printing.copies import box_faces
from tests.catalogue.sheets import HEAD, load_kept

FIELDS = """
[fields]
cost = "number"
range = "terms"
unique = "flag"
price = { type = "number", printing = true }
finish = { type = "terms", printing = true }
foil = { type = "flag", printing = true }
source = { type = "text", printing = true }
"""
SHEET = """\
id,name,cost,range,unique,text,edition,block,price,finish,foil,source,copies
z1,Zebra  Gate,007,5/5/10 m,No,=First.,Core,One,1.50,matt; gloss,x,Starter box,x2
a1,Ambush,+1,,YES,Steal one coin.,Core,One,3,,,,1
a2,Ambush,-,,,Steal one card.,Core,One,123456789012345,,FALSE,,0
z2,Zebra  Gate,7,5 / 10 m,,=First.,Promo,Two,20,etched,,Magazine,1
,Coin,0.25,,,Worth one.,Core,One,,,,,3
"""


@pytest.fixture
def game(command, tmp_path):
    return load_kept(command, tmp_path, SHEET, FIELDS)


def exported(command):
    rows = csv.DictReader(io.StringIO(command("export_cards", "kept").out))
    return [{name: unescape_cell(cell) for name, cell in row.items()} for row in rows]


def test_every_cell_comes_back_as_typed_in_the_order_of_the_sheet(game, command):
    typed = list(csv.DictReader(io.StringIO(SHEET)))
    assert [{name: row[name] for name in typed[0]} for row in exported(command)] == typed


@pytest.mark.parametrize("form", ["csv", "xlsx", "json"])
def test_an_export_imports_as_no_change(game, command, tmp_path, form):
    command("export_cards", "kept", "-o", path := tmp_path / f"out.{form}")
    outcome = command("import_cards", "kept", path)
    assert outcome.status == 0, outcome.err
    assert Game.objects.get(pk=game.pk).revision == game.revision


def test_an_exported_game_loads_as_the_same_game(game, command, tmp_path):
    before = exported(command)
    command("export_game", "kept", tmp_path / "out.zip")
    game.cards.all().delete()
    game.delete()
    assert command("load_game", tmp_path / "out.zip").status == 0
    assert exported(command) == before


def test_a_typed_cell_gives_way_once_its_value_has_changed(game, command):
    card = Card.objects.get(game=game, name="Zebra Gate")
    card.name, card.values = "Zebra Arch", card.values | {"cost": 8}
    card.save()
    row = exported(command)[0]
    assert (row["name"], row["cost"], row["range"]) == ("Zebra Arch", "8", "5/5/10 m")


@pytest.mark.parametrize(
    ("query", "names"),
    [
        ("price=20", ["Zebra Gate"]),
        ("price<2", ["Zebra Gate"]),
        ("price>cost", ["Ambush", "Zebra Gate"]),
        ("finish:gloss finish:etched", ["Zebra Gate"]),
        ("is:foil", ["Zebra Gate"]),
        ("source:magaz", ["Zebra Gate"]),
        ("-has:price", ["Coin"]),
        ("order:price", ["Zebra Gate", "Ambush", "Ambush", "Coin"]),
    ],
)
def test_a_query_finds_a_card_by_the_own_fields_of_any_printing(game, command, query, names):
    found = json.loads(command("search", "kept", "--json", "--", query).out)
    assert [card["name"] for card in found["cards"]] == names


def test_a_card_knows_the_names_that_were_merged_into_it(game, bundled):
    coin, gate = (Card.objects.get(game=game, name=name) for name in ("Coin", "Zebra Gate"))
    coin.aliases, coin.merged_into = ["Penny"], gate
    coin.save()
    assert bundled("kept").by_id[gate.pk].merged_names == ("Coin", "Penny")


@pytest.mark.parametrize("head", [HEAD, HEAD.replace("keep_cells = true\n", "")])
def test_the_box_is_in_the_order_of_the_sheet(command, tmp_path, bundled, head):
    sheet = "Name,Qty\nZebra Gate,2\nX,1\nLevel 2 Cave,1\nLevel 10 Cave,0\nApple in a Jar,\n"
    load_kept(command, tmp_path, sheet, head=head)
    names = [card.name for card, _ in box_faces(bundled("kept"))]
    assert names == ["Zebra Gate", "Zebra Gate", "X", "Level 2 Cave", "Apple in a Jar"]
