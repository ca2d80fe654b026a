"""Files, folders and zips."""

import pytest

from cardbase.core.limits import SiteLimits
from cardbase.management.arguments import read_bundle
from cardbase.spreadsheets.reading.sources import at_real_places, read_sheets, unpack
from cardbase.spreadsheets.reading.tables import Source
from rules import InputError, Problem
from tests.bad_input.damage import zipped
from tests.spreadsheets.reading.reading import codes, rows, score

FILES = {
    "set10.csv": "name\nOgre",
    "set2.csv": "name\nImp",
    "table.txt": "name\tcost\nElf\t1",
    "art/imp.PNG": "picture",
    "empty.csv": "",
    "README.md": "# Cards\n\nMade with care, and love.\nPrint them, and play.\n",
    "package.json": '{"name": "tool"}',
    "settings.yml": "dpi: 300\nbleed: 3",
    "deck.rb": "name,cost",
    ".~lock.set2.csv#": "x",
    "~$set2.xlsx": "x",
    "__MACOSX/set2.csv": "\0",
    ".git/config.json": "{",
}


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def make(files):
        for name, text in files.items():
            (path := tmp_path / "game" / name).parent.mkdir(parents=True, exist_ok=True)
            path.write_text(text, encoding="utf-8")
        return tmp_path / "game"

    return make


def read(bundle, **limits):
    return read_sheets(bundle.sheets, score, SiteLimits(**limits))


@pytest.mark.parametrize("way", ["folder", "zip", "uploaded zip", "uploaded folder"])
def test_a_folder_gives_its_sheets_in_order_and_its_pictures(folder, tmp_path, way):
    if way == "folder":
        folder(FILES)
    else:
        (tmp_path / "game").write_bytes(zipped(FILES))
    if way == "uploaded folder":
        names = sorted(FILES, key=lambda name: (name[0], len(name)))
        bundle = unpack([Source(f"game/{n}", FILES[n].encode()) for n in names], SiteLimits())
    elif way == "uploaded zip":
        bundle = unpack([Source("game", zipped(FILES))], SiteLimits())
    else:
        bundle = read_bundle(["game"], None)
    tables, errors = read(bundle)
    assert [table.file for table in tables] == ["game/set2.csv", "game/set10.csv", "game/table.txt"]
    assert {path: get() for path, get in bundle.pictures.items()} == {
        "game/art/imp.PNG": b"picture"
    }
    notices = [*bundle.notices, *tables[0].notices]
    skipped = {name.removeprefix("game/") for each in notices for name in each.values["names"]}
    assert skipped == {"README.md", "deck.rb", "package.json", "empty.csv", "settings.yml"}
    assert errors == []


def test_a_broken_sheet_in_a_folder_is_an_error(folder):
    folder({"a.csv": "name\nImp", "b.json": '[{"name": }]'})
    (error,) = read(read_bundle(["game"], None))[1]
    assert (error.code, error.file) == ("sheet_bad_json", "game/b.json")


def test_a_game_folder_gives_only_its_cards(folder):
    folder({"game.toml": "", "cards.csv": "name", "banlists.csv": "card", "decks/a.csv": "name"})
    assert [sheet.name for sheet in read_bundle(["game/"], None).sheets] == ["game/cards.csv"]


def test_one_sheet_offers_the_pictures_of_its_folder_and_no_others(folder, tmp_path):
    root = folder({"cards.csv": "name\nImp", "art/imp.png": "near", "../far.png": "far"})
    (root / "link.png").symlink_to(tmp_path / "far.png")
    (root / "up").symlink_to(tmp_path)
    for path in ("game/cards.csv", "game"):
        assert list(read_bundle([path], None).pictures) == ["game/art/imp.png"]


def test_files_of_one_card_make_a_table_for_each_folder(folder):
    folder(
        {
            "core/2.json": '{"name": "Imp", "attacks": [{"name": "Nip", "damage": 2}]}',
            "core/10.yml": "name: Ogre\ncost: 4",
            "more/Elf.yml": "cost: 1",
            "more/Orc.yml": "cost: 2",
        }
    )
    tables, _ = read(read_bundle(["game"], None))
    assert {table.file: rows(table) for table in tables} == {
        "game/core": [{"name": "Imp", "attacks": "Nip · damage 2"}, {"name": "Ogre", "cost": "4"}],
        "game/more": [{"name": "Elf", "cost": "1"}, {"name": "Orc", "cost": "2"}],
    }
    (problem,) = at_real_places([Problem("no_name", file="game/core", line=2)], tables)
    assert (problem.file, problem.line) == ("game/core/10.yml", None)


@pytest.mark.parametrize(
    ("files", "limits", "code"),
    [
        ({"a.csv": "x", "b.csv": "x", "c.png": ""}, {"sheet_files": 2}, "too_many_sheet_files"),
        ({"a.csv": "name\nImp", "b.csv": "name\nElf"}, {"sheet_bytes": 10}, "sheets_too_large"),
        ({"a.png": "x"}, {}, "no_sheets"),
        ({"../a.csv": "x"}, {}, "zip_leaves_folder"),
    ],
)
def test_a_zip_is_bounded_as_a_whole(files, limits, code):
    with pytest.raises(InputError) as error:
        unpack([Source("a.zip", zipped(files))], SiteLimits(**limits))
    assert codes(error.value.problems) == [code]


def test_a_damaged_zip_says_so():
    with pytest.raises(InputError) as error:
        unpack([Source("a.zip", zipped(FILES)[:99])], SiteLimits())
    assert codes(error.value.problems) == ["zip_damaged"]


@pytest.mark.parametrize(("suffix", "text"), [("csv", "name\nImp"), ("yml", "name: Imp")])
def test_rows_are_counted_over_all_files(suffix, text):
    bundle = unpack([Source(f"{n}.{suffix}", text.encode()) for n in range(5)], SiteLimits())
    assert read(bundle, sheet_rows=5)[1] == []
    assert codes(read(bundle, sheet_rows=3)[1]) == ["too_many_rows"]
