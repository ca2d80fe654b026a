import pytest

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
