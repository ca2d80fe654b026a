import csv
import io
import json
import zipfile

import pypdfium2
import pytest
from PIL import Image, ImageChops, ImageStat

from cardbase.catalogue.models import Game
from cardbase.catalogue.snapshots import snapshot_of
from cardbase.printing import Stack
from cardbase.printing.faces.reference_cards import reference_cards
from cardbase.printing.outputs.card_images import ImageOptions, write_card_images
from cardbase.printing.outputs.tabletop import write_tabletop
from cardbase.printing.outputs.tabletop_addresses import Addresses
from cardbase.printing.sheets.options import SheetOptions
from decks.printing.copies import box_faces


def snapshot(slug):
    return snapshot_of(Game.objects.get(slug=slug))


def zipped(write, press, faces, *options):
    out = io.BytesIO()
    write(press, faces, out, *options)
    return zipfile.ZipFile(out)


@pytest.mark.parametrize(
    ("sheet", "images", "size"),
    [
        ({}, {"shop": "tgc"}, (825, 1125)),
        ({"landscape": True}, {"shop": "mpc"}, (816, 1110)),
        ({"bleed": 3}, {"dpi": 100}, (272, 370)),
    ],
)
def test_card_images_have_exact_sizes_and_bleed_to_their_edges(db, sheet, images, size):
    game = snapshot("nameless")
    options = SheetOptions(backs="long", **sheet), ImageOptions(**images)
    archive = zipped(write_card_images, game.press, [(game.pool.cards[0], None)] * 2, *options)
    (row,) = csv.DictReader(io.StringIO(archive.read("copies.csv").decode("utf-8-sig")))
    assert row["copies"] == "2"
    for name in (row["file"], row["back"]):
        image = Image.open(archive.open(name))
        assert image.size == size
        corners = [image.getpixel(corner) for corner in ((0, 0), (size[0] - 1, size[1] - 1))]
        assert all(min(corner) < 200 for corner in corners)


def test_each_tabletop_card_is_in_the_slot_that_its_id_names(db):
    game = snapshot("mythalix")
    faces = box_faces(game.pool)[::6]
    options = SheetOptions(), "My box", Addresses(base := "https://example.org/cards")
    archive = zipped(write_tabletop, game.press, [Stack("All", faces)], *options)
    (deck,) = json.loads(archive.read("My-box.json"))["ObjectStates"]
    cards = deck["ContainedObjects"]
    assert deck["DeckIDs"] == [card["CardID"] for card in cards]
    assert sorted(card["Nickname"] for card in cards) == sorted(card.name for card, _ in faces)
    backs = {game.press.back_key(*face) for face in faces}
    assert len({sheet["BackURL"] for sheet in deck["CustomDeck"].values()}) == len(backs)
    for card in cards[::4]:
        number, slot = divmod(card["CardID"], 100)
        sheet = deck["CustomDeck"][str(number)]
        image = Image.open(archive.open(sheet["FaceURL"].removeprefix(f"{base}/")))
        across, down = sheet["NumWidth"], sheet["NumHeight"]
        (width, spare), (height, over) = divmod(image.width, across), divmod(image.height, down)
        assert (spare, over) == (0, 0)
        assert (2 <= across <= 10, 2 <= down <= 7, max(image.size) <= 4096) == (True,) * 3
        left, top = slot % across * width, slot // across * height
        cell = image.crop((left, top, left + width, top + height)).resize((63, 88))
        own = game.press.image(game.pool.names.find(card["Nickname"])[0], None, 360)
        difference = ImageChops.difference(cell, Image.open(io.BytesIO(own)).resize((63, 88)))
        assert max(ImageStat.Stat(difference).mean) < 4


def test_a_single_tabletop_card_is_no_deck(db):
    game = snapshot("myl")
    stack = Stack("One", [(game.pool.cards[0], None)])
    archive = zipped(write_tabletop, game.press, [stack], SheetOptions(), "A", Addresses())
    (card,) = json.loads(archive.read("A.json"))["ObjectStates"]
    assert (card["Name"], card["CardID"], list(card["CustomDeck"])) == ("Card", 100, ["1"])


@pytest.mark.parametrize("slug", ["nameless", "myl", "race-battle", "mythalix"])
def test_reference_cards_hold_the_turn_and_every_keyword(db, slug):
    game, out = snapshot(slug), io.BytesIO()
    faces = reference_cards(game.game, Game.objects.get(slug=slug).how_to_play)
    assert game.press.sheets(faces, out, SheetOptions()).problems == ()
    pages = pypdfium2.PdfDocument(out.getvalue())
    text = " ".join(" ".join(page.get_textpage().get_text_range() for page in pages).split())
    assert " 2. " in text
    assert all(f"{keyword.name}:" in text for keyword in game.game.terms["keyword"])
