"""A game that is exported and loaded elsewhere, or exported again to the same place."""

import zipfile

import openpyxl
import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from cardbase.catalogue.models import Game, Printing
from cardbase.catalogue.snapshots import editor_snapshot_of, snapshot_of
from cardbase.workshop.cards.comparison import version_of
from cardbase.workshop.cards.merging import merge_cards
from decks.printing.copies import box_faces
from tests.workshop.conftest import GAME, png


def harbour():
    return Game.objects.get(slug="harbour")


def box():
    return [(card.name, each.edition) for card, each in box_faces(snapshot_of(harbour()).pool)]


@pytest.fixture
def travel(command, tmp_path):
    """Export the game, and load it on a site that does not have it."""

    def go():
        assert command("export_game", "harbour", tmp_path / "game.zip").status == 0
        harbour().delete()
        assert command("load_game", tmp_path / "game.zip").status == 0
        return zipfile.ZipFile(tmp_path / "game.zip")

    return go


@pytest.mark.parametrize("closed", ["private", "hidden"])
def test_a_closed_game_arrives_private(sheet, travel, client, closed):
    Game.objects.filter(slug="harbour").update(**{closed: True})
    travel().close()
    assert (harbour().private, harbour().hidden) == (True, False)
    assert client.get("/games/harbour/").status_code == 404


def test_loading_may_close_a_game_and_never_opens_one(sheet, command, folder):
    (folder / "site.toml").write_text("private = true")
    assert "is now private" in command("load_game", folder).err
    (folder / "site.toml").write_text("private = false")
    assert "up to date" in command("load_game", folder).out
    assert harbour().private


@pytest.mark.parametrize("keep_cells", ["true", "false"])
def test_printings_that_are_alike_all_arrive(sheet, command, folder, travel, keep_cells):
    (folder / "game.toml").write_text(f"keep_cells = {keep_cells}\n{GAME}")
    command("load_game", folder)
    sheet("name,edition,copies\nTug,One,6\nTugg,One,6\nAda,One,0\nAda,Two,2\n")
    Printing.objects.filter(card__name="Tugg").update(card=harbour().cards.get(name="Tug"))
    harbour().cards.filter(name="Tugg").delete()
    travel().close()
    assert sorted(box()) == [("Ada", "Two")] * 2 + [("Tug", "One")] * 12


def test_a_workbooks_formatted_numbers_travel(command, travel, bundled, tmp_path):
    book = openpyxl.Workbook()
    for row in (["Name", "Chance", "Price"], ["Sling", 0.25, 1200], ["Bow", 0.5, 3]):
        book.active.append(row)
    for _name, chance, price in book.active.iter_rows(min_row=2):
        chance.number_format, price.number_format = "0%", '#,##0" gold"'
    book.save(tmp_path / "cards.xlsx")
    command("new_game", "harbour", tmp_path / "cards.xlsx")
    before = command("export_cards", "harbour").out, [c.values for c in bundled("harbour").cards]
    travel().close()
    after = command("export_cards", "harbour").out, [c.values for c in bundled("harbour").cards]
    assert after == before
    assert "25%" in after[0]


def test_import_choices_and_merges_travel_but_no_address(sheet, travel, cards):
    rows = "name,cost\nTug,1\nTugg,1\n"
    sheet(rows)
    gone, kept = cards()["Tugg"], cards()["Tug"]
    assert merge_cards(harbour(), gone.id, kept.id, version_of(gone, kept))
    choices = {"columns": {"Précio €": "cost", "x": ""}, "terms": {"tag": {"a": "b"}}}
    choices |= {"count_rows": True, "skipped_tables": ["Icons"], "empty_columns": ["cost"]}
    choices |= {"plain": True}
    Game.objects.filter(slug="harbour").update(import_choices=choices | {"address": "https://zq"})
    with travel() as archive:
        assert not any(b"zq" in archive.read(name) for name in archive.namelist())
    assert harbour().import_choices == choices
    sheet(rows)
    assert list(cards()) == ["Tug"]


@pytest.mark.parametrize(
    "text",
    [
        'private = "yes"',
        "privat = true",
        "import_choices.columns = [1]",
        'import_choices.address = "https://example.org/"',
        'import_choices.apart = ["\\u0000"]',
        'merged.Tug = [" "]',
        "[",
    ],
)
def test_a_faulty_site_file_loads_nothing(command, folder, text):
    (folder / "site.toml").write_text(text)
    result = command("load_game", folder)
    assert (result.status, result.err[:9]) == (2, "site.toml")
    assert not Game.objects.filter(slug="harbour")


@pytest.mark.parametrize("cell", ["tug", "tug.svg", "art\\tug.png", "../tug.png", "C:/a/tug.png"])
def test_a_picture_travels_whatever_its_cell(sheet, admin_client, cards, travel, cell):
    sheet(f"name,art\nTug,{cell}\n")
    card = cards()["Tug"]
    address = f"/games/harbour/manage/cards/{card.id}/art/{card.printings[0].id}/"
    admin_client.post(address, {"file": SimpleUploadedFile("a.png", png())})
    travel().close()
    sheet("name,art\nTug,\n")
    assert cards()["Tug"].printings[0].art == cell
    assert editor_snapshot_of(harbour()).read_file(cell) == png()


def test_what_was_deleted_leaves_the_earlier_export(command, folder, tmp_path):
    files = {
        "cards.csv": b"name\nTug\n",
        "banlists.csv": b"format,from,card,max\nstandard,2020-01-01,Tug,1\n",
        "layout.toml": b"format_version = 1\n",
        "rules.md": b"Sail.",
        "site.toml": b"private = true",
        "art/a.png": png(),
        "decks/gone.txt": b"2 Tug",
        "decks/edited.txt": b"2 Tug",
    }
    for name, data in files.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_bytes(data)
    command("load_game", folder)
    out = tmp_path / "out"
    assert command("export_game", "harbour", out).err == ""
    own = ["decks/edited.txt", "decks/mine.txt", "art/a.psd", "notes.txt"]
    for name in own:
        (out / name).write_text("3 Tug")
    game = harbour()
    for rows in (game.example_decks, game.files, game.banlists):
        rows.all().delete()
    Game.objects.filter(slug="harbour").update(layout="", how_to_play="", private=False)
    assert "(2): decks/edited.txt, decks/mine.txt." in command("export_game", "harbour", out).err
    left = {path.relative_to(out).as_posix() for path in out.rglob("[!.]*.*")}
    assert left == {"game.toml", "cards.csv", *own}


@pytest.mark.parametrize("record", ["[]", "{", '{"../kept.txt": "%s"}'])
def test_a_tampered_record_removes_nothing(sheet, command, tmp_path, record):
    empty = "e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855"
    (tmp_path / "kept.txt").touch()
    command("export_game", "harbour", tmp_path / "out")
    (tmp_path / "out/.cardbase-export.json").write_text(record.replace("%s", empty))
    assert command("export_game", "harbour", tmp_path / "out").status == 0
    assert (tmp_path / "kept.txt").exists()
