import io
import json
import zipfile
from dataclasses import replace

import pytest
from PIL import Image

from cardbase.catalogue.models import Game

FIRST, SECOND = "Name,Cost\nImp,1\nElf,2\n", "Name,Cost\nOrc,3\n"
WITH_ART = "Name,Text,Art\nImp,Bites.,pics/imp.png\n"


def picture():
    Image.new("RGB", (900, 600), "orange").save(out := io.BytesIO(), "PNG")
    return out.getvalue()


def zipped(files):
    with zipfile.ZipFile(out := io.BytesIO(), "w") as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return out.getvalue()


def names(pool):
    return {card.name for card in pool.cards}


@pytest.mark.parametrize("field", ["file", "folder"])
def test_several_files_make_one_game(upload, bundled, field):
    upload({"dawn.csv": FIRST, "dusk.csv": SECOND}, field).finish()
    assert names(bundled("tidefall")) == {"Imp", "Elf", "Orc"}


def test_a_folder_arrives_as_one_file_with_a_listing(upload, bundled):
    files = {"Tide/a/cards.csv": FIRST, "Tide/b/cards.csv": SECOND, "Tide/empty.psd": ""}
    listing = json.dumps([[path, len(text)] for path, text in files.items()])
    wizard = upload({"folder": "".join(files.values())}, "folder", listing=listing)
    assert wizard.page.values["name"] == ["Tide"]
    wizard.finish()
    assert names(bundled("tidefall")) == {"Imp", "Elf", "Orc"}


@pytest.mark.parametrize("listing", ["[", "[]", '[["a/b.csv", 5]]', '[["a", -1], ["b", 23]]'])
def test_a_folder_that_is_not_as_listed_is_refused(upload, listing):
    assert "did not arrive whole" in upload({"folder": FIRST}, "folder", listing=listing).page.text


def test_the_pictures_in_a_zip_are_drawn_and_stored(upload, drawing):
    without = upload({"cards.csv": WITH_ART}).page.faces["Imp"]
    wizard = upload({"cards.zip": zipped({"cards.csv": WITH_ART, "pics/imp.png": picture()})})
    assert wizard.page.faces["Imp"] != without
    wizard.finish()
    assert [file.path for file in Game.objects.get(slug="tidefall").files.all()] == [
        "art/pics/imp.png"
    ]


def test_a_missing_picture_is_named_beside_the_face_unless_it_is_an_address(upload, drawing):
    assert "pics/imp.png" in upload(WITH_ART).page.text.partition("<figure>")[2].partition("</f")[0]
    linked = upload(WITH_ART.replace("pics", "https://art.invalid"))
    assert "notice warning" not in linked.page.text


def test_a_cell_that_does_not_fit_is_named_by_its_cards_file(upload):
    files = {f"{name}.json": json.dumps({"name": name, "text": "Hi."}) for name in ("Elf", "Imp")}
    live = upload({"cards.zip": zipped(files)}).live({"c1-use": "own-number"})
    assert 'notice error small">cards.zip/Elf.json, column “text”' in live.text
    assert 'notice warning small">cards.zip/Imp.json, column “text”' in live.text


def test_a_damaged_picture_leaves_the_card_its_face(upload, drawing):
    assert "Imp" in upload({"cards.csv": WITH_ART, "imp.png": picture()[:90]}).page.faces


def test_a_games_zip_is_pointed_to_the_page_that_loads_it(upload):
    wizard = upload({"tide.zip": zipped({"tide/game.toml": "", "tide/cards.csv": FIRST})})
    assert wizard.address is None
    assert "Load it as a game" in wizard.page.text


def test_an_upload_past_a_limit_is_refused(upload, settings):
    files = {"dawn.csv": FIRST, "dusk.csv": SECOND}
    settings.LIMITS = replace(settings.LIMITS, sheet_files=1)
    assert "at most 1 files" in upload(files).page.text
    settings.LIMITS = replace(settings.LIMITS, sheet_files=2, upload_bytes=len(FIRST))
    assert f'role="alert">These files come to more than {len(FIRST)}' in upload(files).page.text


def test_an_unusable_upload_says_why_and_is_not_kept(upload, settings):
    assert "Either choose a file" in upload("").page.text
    assert "no cards" in upload("Name,Cost").page.text
    assert "no sheet here" in upload({"imp.png": picture()}).page.text
    assert list(settings.CACHE_DIR.glob("uploads/*/*")) == []


def test_a_guessed_encoding_can_be_changed_for_the_files_that_need_it(upload, bundled):
    files = {"a.csv": "Name,Cost\nДракон,1\n".encode("cp1251"), "b.csv": "Name,Cost\nDragón,2\n"}
    wizard = upload(files)
    assert "As guessed: GB18030" in wizard.page.text
    assert "Shift_JIS" in wizard.send({"encoding": "UTF-8"}).text
    assert wizard.page.values["encoding"] == [""]
    assert "Дракон" in wizard.send({"encoding": "Windows-1251"}).faces
    wizard.finish()
    assert names(bundled("tidefall")) == {"Дракон", "Dragón"}


def test_text_that_no_guess_fits_is_asked_for_its_encoding(upload):
    files = {"a.csv": "Name,Cost\nMenü,1\n".encode("cp850")}
    assert "encoding" not in upload("").page.values
    assert "encoding" in upload(files).page.values
    assert "Menü" in upload(files, encoding="CP850").page.faces


def test_a_japanese_sheet_from_excel_is_read_as_guessed_or_as_chosen(upload):
    files = {"a.csv": "Name,Text\nドラゴン,攻撃する。\n".encode("shift_jis")}
    guessed = upload(files).page
    assert "As guessed: CP932" in guessed.text
    assert "ドラゴン" in guessed.faces
    assert "ドラゴン" in upload(files, encoding="Shift_JIS").page.faces


def test_files_with_the_same_cards_are_pointed_out_and_a_total_is_no_sample(upload):
    cards = "Name,Cost\nImp,1\nElf,2\nOrc,3\n"
    page = upload({"a.csv": f"{cards}Total,6\n", "b.csv": cards, "a copy.csv": cards}).page
    assert page.values["tabs"] == ["a.csv", "b.csv"]
    assert page.text.count("Names the same cards as “a.csv”") == 2
    assert (len(page.faces), "taken as a total" in page.text) == (3, False)
