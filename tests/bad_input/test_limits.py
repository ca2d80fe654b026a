"""Past each limit, as it is by default, a real command refuses within little memory and time."""

import io
import sys
import zipfile

import openpyxl
import pytest
from PIL import Image

from tests.bad_input import samples
from tests.bad_input.damage import unzipped, zipped

pytestmark = [pytest.mark.slow, pytest.mark.skipif(sys.platform != "linux", reason="uses prlimit")]

MEGABYTES, CPU_SECONDS = 700, 20
ENTITIES = '<!DOCTYPE a [<!ENTITY a "aaaaaaaa"><!ENTITY b "&a;&a;&a;&a;&a;&a;&a;&a;">]>'


@pytest.fixture
def refusal(own_site, tmp_path):
    """`refusal(*args)` gives what the command said. Bytes among them are passed as a file."""
    own_site.entry[:0] = ["prlimit", f"--data={MEGABYTES}000000", f"--cpu={CPU_SECONDS}"]

    def run(*args, name="input"):
        for data in (arg for arg in args if isinstance(arg, bytes)):
            (tmp_path / name).write_bytes(data)
        result = own_site.run(*(name if isinstance(arg, bytes) else arg for arg in args))
        (tmp_path / name).unlink(missing_ok=True)
        assert (result.returncode, "Traceback" in result.stderr) == (2, False), result.stderr[:999]
        assert len(result.stderr) < 5000
        return result.stderr.replace(",", "")

    return run


def workbook(tab):

    openpyxl.Workbook().save(out := io.BytesIO())
    return zipped(unzipped(out.getvalue()) | {"xl/worksheets/sheet1.xml": tab})


def cells(*places):
    rows = (f'<row><c r="{at}" t="inlineStr"><is><t>name</t></is></c></row>' for at in places)
    return f"<worksheet><sheetData>{''.join(rows)}</sheetData></worksheet>"


def bomb(name, megabytes):
    with (
        zipfile.ZipFile(out := io.BytesIO(), "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive,
        archive.open(name, "w", force_zip64=True) as member,
    ):
        for _ in range(megabytes):
            member.write(bytes(1_000_000))
    return out.getvalue()


def png(side):
    Image.new("1", (side, side)).save(out := io.BytesIO(), "PNG")
    return out.getvalue()


def game_with(files):
    return zipped({"game.toml": samples.GAME, **files})


SHEETS = {
    "bytes": (lambda: b"name\n" + b"x" * 100_000_000, "100000000 bytes"),
    "rows": (lambda: b"name\n" + b"x\n" * 5_000_000, "250000 rows"),
    "cells": (lambda: b"name" + b",x" * 40_000_000, "10000000 cells"),
    "columns": (lambda: b"name" + b",x" * 1_000_000, "16384 columns"),
    "cell": (lambda: b"name,text\nImp," + b"x" * 20_001, "20000 characters"),
    "nested json": (lambda: b'[{"name":' * 100_000, "JSON"),
    "far cell": (lambda: workbook(cells("A1", "XFD1048576")), "10000000 cells"),
    "entities": (lambda: workbook(ENTITIES + cells("A1")), "entities"),
    "unpacked": (lambda: bomb("xl/workbook.xml", 401), "400000000 bytes"),
}
LISTS = {
    "bytes": (lambda: b"x" * 50_000_000, "1000000"),
    "lines": (lambda: b"1 x\n" * 5_001, "5000 lines"),
    "cards": (lambda: b"9999 x\n2 y\n", "10000 cards"),
    "entities": (lambda: f"{ENTITIES}<cockatrice_deck>&b;</cockatrice_deck>".encode(), "entities"),
}
FOLDERS = {
    "entries": (lambda: game_with({f"art/{n}": "" for n in range(50_000)}), "50000"),
    "unpacked": (lambda: bomb("game.toml", 2_001), "2000000000 bytes"),
    "path": (lambda: game_with({"../outside.txt": "x"}), "leads out of the zip"),
    "document": (lambda: bomb("game.toml", 900), "2000000 bytes"),
    "image bytes": (lambda: game_with({"art/a.png": bytes(25_000_001)}), "25000000 bytes"),
    "image pixels": (lambda: game_with({"art/a.png": png(7_100)}), "50 million pixels"),
    "bound": (lambda: zipped({"game.toml": samples.GAME.replace("10 + 1", "(" * 99)}), "20 levels"),
}


@pytest.mark.parametrize(("make", "words"), SHEETS.values(), ids=SHEETS)
def test_a_sheet(refusal, make, words):
    assert words in refusal("import_cards", "nameless", make())


@pytest.mark.parametrize(("make", "words"), LISTS.values(), ids=LISTS)
def test_a_decklist(refusal, make, words):
    assert words in refusal("check_deck", "nameless", make())


@pytest.mark.parametrize(("make", "words"), FOLDERS.values(), ids=FOLDERS)
def test_a_game_folder(refusal, make, words):
    assert words in refusal("load_game", make(), name="game.zip")


def test_a_query(refusal):
    assert "2000 characters" in refusal("search", "nameless", "a" * 100_000)
    assert "20 levels" in refusal("search", "nameless", "(" * 900 + "a" + ")" * 900)


def test_a_print(refusal, tmp_path):
    many = b"5001 Aurelia, the Last Wall"
    assert "5000" in refusal("print_cards", "nameless", "--deck", many, "-o", "out.pdf")
    assert not (tmp_path / "out.pdf").exists()
