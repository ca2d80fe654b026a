from io import BytesIO
from zipfile import ZipFile

import pytest
from PIL import Image

from cardbase.catalogue.snapshots import snapshot_of
from cardbase.spreadsheets.reading.sources import Bundle
from cardbase.spreadsheets.reading.tables import Source
from cardbase.workshop.imports.pictures import find_pictures

PATHS = ["box/art/Troll.png", "box/old/troll.png", "box/art/imp.jpg", "box/a/elf.png", "b/elf.png"]


@pytest.mark.parametrize(
    ("cell", "path"),
    [
        ("art/Troll.png", "box/art/Troll.png"),
        ("OLD\\Troll.PNG", "box/old/troll.png"),
        ("C:\\work\\art\\troll", "box/art/Troll.png"),
        ("../b/elf.png", "b/elf.png"),
        ("imp", "box/art/imp.jpg"),
        ("elsewhere/Imp.jpg", "box/art/imp.jpg"),
        ("elf.png", None),
        ("https://example.org/imp.jpg", None),
    ],
)
def test_a_cell_finds_the_picture_that_it_names(cell, path):
    bundle = Bundle([Source("box/cards.csv", b"")], dict.fromkeys(PATHS, bytes))
    found = find_pictures(bundle, [cell])
    assert found.paths.get(cell) == path
    assert [each.code for each in found.notices] == ["picture_ambiguous"] * (cell == "elf.png")


def picture(color):
    out = BytesIO()
    Image.new("RGB", (9, 6), color).save(out, "PNG")
    return out.getvalue()


def art_of(target):
    snapshot = snapshot_of(target.row)
    return {name: snapshot.read_file(c.printings[0].art) for name, c in target.cards.items()}


def test_pictures_beside_a_sheet_are_stored_and_replaced(older, tmp_path):
    harbour, art = older("name\nGull\n"), tmp_path / "art"
    art.mkdir()
    for name, data in {"gull": picture("red"), "tern": picture("blue"), "auk": b"junk"}.items():
        (art / f"{name}.png").write_bytes(data)
    text = "name,art\nGull,art/gull.png\nTern,TERN\nAuk,auk.png\n"
    result = harbour.run(text)
    assert (result.status, "auk.png" in result.err) == (0, True)
    assert art_of(harbour) == {"Gull": picture("red"), "Tern": picture("blue"), "Auk": None}
    revision = harbour.row.revision
    assert "Pictures" not in harbour.run(text).out
    assert harbour.row.revision == revision
    (art / "gull.png").write_bytes(picture("green"))
    harbour.run(text, "--add-only")
    assert art_of(harbour)["Gull"] == picture("red")
    assert "Pictures taken with the sheet: 1." in harbour.run(text).out
    assert art_of(harbour)["Gull"] == picture("green")
    harbour.run(text.replace("TERN", "gull.png"))
    assert art_of(harbour)["Tern"] == picture("green")


def test_a_converted_picture_is_not_taken_twice(older, tmp_path):
    Image.new("RGB", (9, 6)).save(tmp_path / "gull.webp")
    harbour = older("name,art\nGull,gull.webp\n")
    assert art_of(harbour)["Gull"].startswith(b"\x89PNG")
    assert harbour.report("name,art\nGull,gull.webp\n")["pictures"] == []


def test_a_zip_brings_its_pictures_to_the_preview(game):
    text, packed = "Name,Art\nGull,art\\gull.png\nTern,../tern.png\n", BytesIO()
    tide = game(text)
    with ZipFile(packed, "w") as archive:
        archive.writestr("box/cards.csv", text)
        archive.writestr("box/art/gull.png", picture("red"))
        archive.writestr("tern.png", picture("blue"))
    shown = tide.preview(packed.getvalue(), name="box.zip")
    assert "<strong>2</strong> pictures" in shown.text
    assert "Pictures taken with the sheet: 2." in shown.apply()
    assert art_of(tide) == {"Gull": picture("red"), "Tern": picture("blue")}
    assert "Nothing changes" in tide.preview(packed.getvalue(), name="box.zip").text
    assert "art\\gull.png" in tide.command("export_cards", "tide").out
