import csv
import io
import json

import openpyxl
import pytest
import xmlschema
from PIL import Image

from cardbase.catalogue.models import Game
from cardbase.workshop.folders.bundled import GAMES_FOLDER, install_bundled_games

GAME = """format_version = 1
slug = "odd"
name = "Odd \\"game\\""
[fields]
cost = "number"
foil = "flag"
"종족" = { type = "terms", separator = "+" }
[formats.a.rules]
size = { min = 1 }
[formats.b]
extends = "a"
rules.size = false
"""
ROWS = [
    ["id", "name", "text", "cost", "foil", "종족", "edition", "block", "art"],
    ["1", 'Bo, "the Bold"', "Line one\nLine two", "-1", "yes", "a, b+c", "One", "Early", "bo.png"],
    ["1", 'Bo, "the Bold"', "Line one\nLine two", "-1", "yes", "a, b+c", "Two", "", ""],
    ["2", "=Sum", "+2 Power", "1.5", "", "", "One", "Early", ""],
    ["3", "Año", "@all '-1", "X", "", "", "Two", "", ""],
    ["4", "Ano", "007", "", "", "", "Two", "", ""],
]


@pytest.fixture
def odd(command, tmp_path):
    folder = tmp_path / "odd"
    (folder / "art").mkdir(parents=True)
    (folder / "game.toml").write_text(GAME, encoding="utf-8")
    with (folder / "cards.csv").open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows(ROWS)
    bans = "format,from,card,max\na,2026-01-01,=Sum,1\na,2026-02-01,,\n"
    (folder / "banlists.csv").write_text(bans, encoding="utf-8")
    Image.new("RGB", (20, 20), "red").save(folder / "art/bo.png")
    assert command("load_game", folder).status == 0
    Game.objects.get(slug="odd").cards.filter(name="Año").update(
        aliases=["A, b", "C"], retired=True
    )


def files_in(folder):
    return {p.relative_to(folder): p.read_bytes() for p in folder.rglob("*") if p.is_file()}


@pytest.mark.parametrize("slug", ["odd", "nameless", "myl", "race-battle", "mythalix"])
def test_export_load_and_export_gives_the_same_files(odd, command, tmp_path, slug):
    for path in ("first", "first.zip"):
        assert command("export_game", slug, tmp_path / path).status == 0
    Game.objects.get(slug=slug).delete()
    assert command("load_game", tmp_path / "first.zip").status == 0
    command("export_game", slug, tmp_path / "second")
    assert files_in(tmp_path / "second") == files_in(tmp_path / "first")
    assert len(files_in(tmp_path / "first")) >= 4


@pytest.mark.parametrize("form", ["csv", "xlsx", "json"])
def test_an_exported_sheet_imports_back_unchanged(odd, command, tmp_path, form):
    revision = Game.objects.get(slug="odd").revision
    command("export_cards", "odd", "-o", tmp_path / f"cards.{form}")
    assert command("import_cards", "odd", tmp_path / f"cards.{form}").status == 0
    assert Game.objects.get(slug="odd").revision == revision


def test_text_that_looks_like_a_formula_stays_text(odd, command, tmp_path):
    rows = {
        row["id"]: row for row in csv.DictReader(io.StringIO(command("export_cards", "odd").out))
    }
    assert (rows["2"]["name"], rows["2"]["text"], rows["1"]["cost"]) == ("'=Sum", "'+2 Power", "-1")
    command("export_cards", "odd", "-o", tmp_path / "cards.xlsx")
    cells = [cell for row in openpyxl.load_workbook(tmp_path / "cards.xlsx").active for cell in row]
    assert [cell.data_type for cell in cells if cell.value == "=Sum"] == ["s"]
    command("export_cards", "odd", "-o", tmp_path / "cards.json")
    assert json.loads((tmp_path / "cards.json").read_bytes())[0]["text"] == "+2 Power"


@pytest.mark.parametrize("slug", ["odd", "race-battle"])
def test_the_cockatrice_database_validates(odd, command, corpora, tmp_path, slug):
    command("export_cards", slug, "-o", tmp_path / "cards.xml")
    schema = xmlschema.XMLSchema(corpora / "formats/cockatrice-cards-v4.xsd")
    assert list(schema.iter_errors(tmp_path / "cards.xml")) == []


def test_a_folder_with_other_files_is_left_alone(command, tmp_path):
    (tmp_path / "cards.csv").write_text("mine", encoding="utf-8")
    assert command("export_game", "myl", tmp_path).status == 2
    assert [path.read_text(encoding="utf-8") for path in tmp_path.iterdir()] == ["mine"]


def test_starting_again_keeps_edits_to_a_bundled_game(db):
    assert (GAMES_FOLDER / "myl").is_dir()
    Game.objects.get(slug="myl").cards.update(text="Ours now.")
    install_bundled_games()
    assert set(Game.objects.get(slug="myl").cards.values_list("text", flat=True)) == {"Ours now."}
