import zipfile
from dataclasses import replace
from io import BytesIO

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test.utils import CaptureQueriesContext
from PIL import Image

from cardbase.accounts.models import User
from cardbase.catalogue.cards.links import face_url
from cardbase.catalogue.models import Game
from cardbase.catalogue.snapshots import snapshot_of
from cardbase.printing.drawing.raster import rasterise
from cardbase.printing.sheets.pages import SheetOptions
from cardbase.workshop.art import uploads
from cardbase.workshop.art.uploads import upload_art
from cardbase.workshop.editing import editing

SHEET = """name,edition,id,art
Tug,First,1,boats/tug.png
Barge,First,2,boats/tug.png
Señor Pilot,First,3,
Señor Pilot,Second,S-3,
Ada,Second,1,
Dr. Oar,First,9,../../oar.png
"""


def picture(color="blue", kind="JPEG", mode="RGB", size=(63, 88), **options):
    out = BytesIO()
    Image.new("RGB", size, color).convert(mode).save(out, kind, **options)
    return out.getvalue()


def zipped(files):
    out = BytesIO()
    with zipfile.ZipFile(out, "w") as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return out.getvalue()


def harbour():
    return Game.objects.get(slug="harbour")


@pytest.fixture
def upload(sheet, tmp_path, client):
    assert sheet(SHEET).status == 0
    client.force_login(User.objects.create(username="owner", is_superuser=True))

    def run(files, slot="art"):
        given = [(name, tmp_path / str(number)) for number, name in enumerate(files)]
        for name, path in given:
            path.write_bytes(files[name])
        return upload_art(harbour(), given, slot)

    return run


@pytest.fixture
def art(cards):
    return lambda name: [snapshot_of(harbour()).read_file(p.art) for p in cards()[name].printings]


def test_a_zip_is_matched_by_art_column_id_and_name(upload, art, sheet):
    red, green, blue = picture("red"), picture("green"), picture()
    files = {"all/TUG.jpg": red, "senor_pilot.jpg": green, "s-3.jpg": blue, "Dr. Oar": blue}
    others = {"1.jpg": red, "Adda.jpg": red, "Ada.svg": b"<svg/>", "__MACOSX/._x": b""}
    report = upload({"art.zip": zipped(files | others)})
    assert (art("Tug"), art("Barge"), art("Señor Pilot")) == ([red], [red], [green, blue])
    assert (art("Dr. Oar"), art("Ada")) == ([blue], [None])
    assert dict(report.matched).keys() == files.keys()
    assert report.unmatched == [("Adda.jpg", "Did you mean “Ada”?")]
    assert report.ambiguous == [("1.jpg", "It could be for Ada or Tug.")]
    assert [name for name, _ in report.refused] == ["Ada.svg"]
    assert not harbour().files.filter(path__contains="..")
    sheet(SHEET)
    assert art("Tug") == [red]


def test_two_pictures_for_one_card_are_both_left_out(upload, art):
    report = upload({"ada.jpg": picture(), "Ada.png": picture("red", "PNG")})
    assert (len(report.ambiguous), art("Ada")) == (2, [None])


def test_a_second_upload_replaces_and_a_repeat_changes_nothing(upload, art):
    upload({"Ada.jpg": picture()})
    upload({"Ada.jpg": picture("red")})
    revision = harbour().revision
    upload({"Ada.jpg": picture("red")})
    assert (art("Ada"), harbour().files.count()) == ([picture("red")], 1)
    assert harbour().revision == revision


def test_an_upload_gives_way_to_an_edit_just_before_it_takes_the_lock(upload, art, monkeypatch):
    def after_another_upload(game):
        monkeypatch.undo()
        upload({"Ada.jpg": picture("red")})
        return editing(game)

    monkeypatch.setattr(uploads, "editing", after_another_upload)
    upload({"Second/Ada.jpeg": picture("green"), "Tug.jpg": picture()})
    assert (art("Ada"), art("Tug")) == ([picture("green")], [picture()])
    assert harbour().files.count() == 2


def test_pictures_are_turned_upright_and_keep_their_transparency(upload, art):
    exif = Image.Exif()
    exif[0x0112] = 6
    upload({"Ada.jpg": picture(mode="CMYK", exif=exif), "Tug.png": picture(kind="PNG", mode="LA")})
    ada, tug = (Image.open(BytesIO(art(name)[0])) for name in ("Ada", "Tug"))
    assert (ada.mode, ada.size, tug.mode) == ("RGB", (88, 63), "RGBA")


def test_each_refusal_names_its_cause(upload, settings):
    limits = {"image_pixels": 10_000, "image_bytes": 5_000, "zip_entries": 1}
    settings.LIMITS = replace(settings.LIMITS, **limits)
    causes = {
        "Ada.jpg": (picture(size=(101, 100)), "million pixels"),
        "Ada.bmp": (picture(kind="BMP"), "5000"),
        "Tug.png": (b"<html></html>", "is not a JPEG"),
        "Tug.jpg": (picture()[:400], "damaged"),
        "cut.zip": (b"PK\x03\x04", "damaged"),
        "many.zip": (zipped({"a": b"", "b": b""}), "more than 1 files"),
    }
    refused = dict(upload({name: data for name, (data, _) in causes.items()}).refused)
    assert [name for name, (_, cause) in causes.items() if cause not in refused[name]] == []
    assert not harbour().files.exists()


def test_a_finished_image_is_the_whole_card_on_screen_and_on_paper(upload, cards, client):
    upload({"Ada.png": picture("#0000ff", "PNG")}, "image")
    snapshot, card, pdf = snapshot_of(harbour()), cards()["Ada"], BytesIO()
    face = Image.open(BytesIO(client.get(face_url(snapshot, card, None, 240)).content))
    assert face.convert("RGB").getextrema()[2][0] > 240
    snapshot.press.sheets([(card, None)] * 9, pdf, SheetOptions())
    page = rasterise(pdf.getvalue(), 210)
    assert page.crop((30, 40, 60, 80)).getcolors() == [(1200, (0, 0, 255))]


def test_one_printings_picture_is_set_served_and_removed(upload, cards, art, client):
    upload({"tug.png": picture()})
    tug = cards()["Tug"]
    address = f"/games/harbour/manage/cards/{tug.id}/art/{tug.printings[0].id}/"
    bad = client.post(address, {"file": SimpleUploadedFile("x.png", b"<svg/>")}, follow=True)
    assert "x.png: This picture is damaged" in bad.text
    client.post(address, {"file": SimpleUploadedFile("own.jpg", picture("red"))})
    assert (art("Tug"), art("Barge")) == ([picture("red")], [picture()])
    served = f"/games/harbour/art/{harbour().files.get(path='art/own.jpg').stored_name}"
    assert client.get(served).content == picture("red")
    assert ">Tug<" not in client.get("/games/harbour/manage/art/").text

    client.post(address, {"remove": ""})
    assert client.get(served).status_code == 404
    assert ">Tug<" in client.get("/games/harbour/manage/art/").text


def test_more_pictures_take_no_more_statements_under_the_write_lock(upload, sheet, art):
    sheet("name\n" + "".join(f"Skiff {number}\n" for number in range(30)))

    def statements(numbers, color):
        snapshot_of(harbour())
        with CaptureQueriesContext(connection) as queries:
            upload({f"Skiff {number}.jpg": picture(color) for number in numbers})
        assert art(f"Skiff {numbers[-1]}") == [picture(color)]
        return len(queries)

    assert statements(range(2), "red") == statements(range(2, 30), "red")
    assert statements(range(2), "blue") == statements(range(2, 30), "blue")
