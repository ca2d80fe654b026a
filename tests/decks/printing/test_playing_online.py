"""The zips for Tabletop Simulator and Cockatrice, read as those programs read them."""

import json
import zipfile
from io import BytesIO
from pathlib import Path
from xml.etree.ElementTree import fromstring

import pytest
import xmlschema
from django.urls import reverse
from PIL import Image, ImageChops, ImageStat

from cardbase.catalogue.models import Game

GAME = """format_version = 1
slug = "moon"
name = "Moon"
colors = ["Blue", "Black", "Purple"]
editions = [{ name = "First", code = "ONE" }, { name = "Promo", code = "PRO" }]
[fields]
attack = "number"
health = "number"
[zones]
hero = { leader = true }
main = {}
side = {}
[formats.a.rules]
size = { min = 1 }
"""
CARDS = """name,type,color,attack,health,edition,number,reverse,tokens
Elder,Creature,Blue; Black,3,2,First,1,Beast,
Beast,Creature,Purple,5,5,First,2,,Wolf
Wolf,Creature,,1,1,First,3,,
Who/What: Why?,Spell,,,,First,4,,
Field,Land,,,,First,5,,
Field,Land,,,,Promo,9,,
"""
LAYOUT = """format_version = 1
back = [{ when = "type:Land", title = "Lands" }, { title = "Cards" }]
"""
DECK = "Hero:\n1 Elder\nMain:\n2 Who/What: Why?\n1 Field\n2 Field (PRO) 9\nSide:\n1 Field\n"


@pytest.fixture
def export(command, tmp_path):
    (folder := tmp_path / "moon").mkdir()
    for name, text in (("game.toml", GAME), ("cards.csv", CARDS), ("layout.toml", LAYOUT)):
        (folder / name).write_text(text, encoding="utf-8")
    assert command("load_game", folder).status == 0

    def run(form, *flags):
        out = tmp_path / "out.zip"
        done = command("print_cards", "moon", "--form", form, "-o", out, *flags)
        return done.err if done.status else zipfile.ZipFile(BytesIO(out.read_bytes()))

    return run


def objects_in(archive):
    (saved,) = (name for name in archive.namelist() if name.endswith(".json"))
    return json.loads(archive.read(saved))["ObjectStates"]


def pictures_in(archive):
    sheets = [sheet for each in objects_in(archive) for sheet in each["CustomDeck"].values()]
    return {sheet[side] for sheet in sheets for side in ("FaceURL", "BackURL")}


def test_each_zone_and_pile_is_a_stack_and_its_pictures_are_found(export, tmp_path):
    archive = export("tabletop", "--cards", DECK, "--tokens")
    stacks = objects_in(archive)
    assert [
        (s["Nickname"], len(s.get("DeckIDs", "1")), s["Transform"]["rotZ"]) for s in stacks
    ] == [
        ("Elder", 1, 0),
        ("Main · Cards", 2, 180),
        ("Main · Lands", 3, 180),
        ("Field", 1, 180),
        ("Wolf", 1, 0),
    ]
    assert len({stack["Transform"]["posX"] for stack in stacks}) == 5
    archive.extractall(tmp_path / "out")
    assert all(Path(url.replace("file://", "", 1)).is_file() for url in pictures_in(archive))
    assert str(tmp_path / "out") in archive.read("README.txt").decode()


def test_a_reverse_is_the_cards_own_back(export):
    def first_cell(archive, side):
        (sheet,) = objects_in(archive)[0]["CustomDeck"].values()
        assert sheet["UniqueBack"]
        return Image.open(archive.open(sheet[side].rpartition("/")[2])).crop((0, 0, 744, 1000))

    elder, beast = (export("tabletop", "--cards", name) for name in ("Elder", "Beast"))
    difference = ImageChops.difference(first_cell(elder, "BackURL"), first_cell(beast, "FaceURL"))
    assert max(ImageStat.Stat(difference).mean) < 0.1


def test_pictures_are_in_a_folder_or_each_at_its_address(export, client):
    wolf = ("tabletop", "--cards", "Wolf")
    assert "file:///D:\\My cards\\Wolf-1.jpg" in pictures_in(
        export(*wolf, "--base-url=D:\\My cards")
    )
    lines = "Wolf-1.jpg https://a.example/1/\nWolf-back-1.jpg = https://b.example/2"
    hosted = pictures_in(export(*wolf, "--addresses", lines))
    assert hosted == {"https://a.example/1/", "https://b.example/2"}
    assert "Wolf-back-1.jpg" in export(*wolf, "--addresses", lines.splitlines()[0])
    assert "--addresses" in export(*wolf, "--addresses", "https://a.example/")
    assert "--base-url" in export(*wolf, "--base-url", "cards")
    sent = client.post("/games/moon/print/download/?cards=Wolf&form=tabletop").getvalue()
    assert "file:///C:\\Cardbase\\Wolf-1.jpg" in pictures_in(zipfile.ZipFile(BytesIO(sent)))


def test_cockatrice_finds_each_card_its_printing_and_its_picture(export):
    archive = export("cockatrice", "--cards", DECK)
    cards = {
        c.findtext("name"): c for c in fromstring(archive.read("customsets/moon.xml")).iter("card")
    }
    facts = {
        name: tuple(map(card.findtext, ("prop/colors", "prop/pt", "tablerow", "token")))
        for name, card in cards.items()
    }
    assert facts == {
        "Elder": ("UB", "3/2", "2", None),
        "Beast": ("P", "5/5", "2", None),
        "Wolf": (None, "1/1", "2", "1"),
        "Who/What: Why?": (None, None, "3", None),
        "Field": (None, None, "0", None),
    }
    related = [(each.text, each.get("attach")) for each in cards["Beast"].iter("related")]
    assert related == [("Elder", "transform"), ("Wolf", None)]
    uuid = cards["Field"].findall("set")[1].get("uuid")
    promo = fromstring(archive.read("decks/deck.cod")).find(".//card[@setShortName='PRO']")
    assert (promo.get("collectorNumber"), promo.get("uuid")) == ("9", uuid)
    stems = ("Elder", "Beast", "Who What Why", "Field", f"Field_{uuid}")
    pictures = {name for name in archive.namelist() if name.startswith("pics/")}
    assert pictures == {f"pics/CUSTOM/moon/{stem}.jpg" for stem in stems}


def test_only_a_public_game_gives_cockatrice_addresses(export, admin_client, client):
    def first_address():
        sent = admin_client.get(reverse("workshop:export_cards", args=["moon", "xml"])).getvalue()
        return fromstring(sent).find("cards/card/set").get("picurl")

    assert client.get(first_address())["Content-Type"] == "image/webp"
    Game.objects.filter(slug="moon").update(private=True)
    assert first_address() is None


def test_linked_cards_are_valid_for_cockatrice(export, corpora):
    database = export("cockatrice", "--cards", "Wolf").open("customsets/moon.xml")
    xmlschema.XMLSchema(corpora / "formats/cockatrice-cards-v4.xsd").validate(
        BytesIO(database.read())
    )
