"""The three promises to a new game's sheet, over generated sheets."""

import csv
import html
import io
import json
from contextlib import contextmanager

import pypdfium2
from django.db import transaction
from django.utils.html import strip_tags
from hypothesis import given, settings
from hypothesis import strategies as st

from cardbase.catalogue.models import Game
from cardbase.catalogue.snapshots import editor_snapshot_of
from cardbase.spreadsheets.writing.escaping import unescape_cell

NAMES = ["Imp", "imp", "Moss Troll", "Dragón", "Ace of 2", "X", "Bee, Queen"]
NUMBERS = ["", "0", "3", "007", "2.50", "-1", "+2", "1,5", "1,000", "X", "-", "N/A", "4(3)", "25%"]
LABELS = ["", "Sea", "sea", "Sky, Sea", "Sea/Sky", "5/5/10 m", "yes", "No", "x", "=A1", "a;b"]
TEXTS = ["", "Flies.", "flies.", "Draw one.\nThen rest.", 'Say "no", twice.', "1 < 2 & 3", "@all"]
CELLS = {
    "Cost": NUMBERS,
    "Might": NUMBERS + LABELS,
    "Level": NUMBERS,
    "Type": LABELS + TEXTS,
    "Colour": LABELS,
    "Tags": LABELS,
    "Rarity": LABELS,
    "Set": ["", "Core", "core", "Dusk"],
    "Id": ["", "1", "01", "2", "A-1"],
    "Text": TEXTS,
    "Flavour": TEXTS,
    "Subtitle": ["", "The Bold", "The Grey"],
    "Qty": ["", "0", "1", "2", "3"],
    "Link": ["", "https://example.invalid/hidden"],
    "Notes": ["", "Hidden remark."],
    "Legal in": ["", "Hidden format"],
    "Name (FR)": ["", "Hidden lutin"],
}
ONE_TO_A_PAGE = ("--paper", "90x110", "--marks", "none")


@st.composite
def sheets(draw, cells=CELLS, names=NAMES):
    headers = draw(st.lists(st.sampled_from(list(cells)), min_size=1, max_size=6, unique=True))
    columns = {"Name": names} | {header: cells[header] for header in headers}
    row = st.fixed_dictionaries({h: st.sampled_from(each) for h, each in columns.items()})
    rows = draw(st.lists(row, min_size=1, max_size=6))
    return [{header: each[header] for header in columns} for each in rows]


@contextmanager
def game_of(rows, command, folder):
    """Make the game, give the field for each header, and take the game away again."""
    with (folder / "sheet.csv").open("w", newline="", encoding="utf-8") as file:
        writer = csv.DictWriter(file, list(rows[0]))
        writer.writeheader()
        writer.writerows(rows)
    with transaction.atomic():
        made = command("new_game", "made", folder / "sheet.csv", "--json")
        assert made.status == 0, made.err
        yield {c["header"]: c["fields"][0]["name"] for c in json.loads(made.out)["columns"]}
        transaction.set_rollback(True)


def printed(command, folder):
    """Give the text of each card in the box."""
    result = command("print_cards", "made", "--box", *ONE_TO_A_PAGE, "-o", folder / "box.pdf")
    assert result.status == 0, result.err
    pdf = pypdfium2.PdfDocument((folder / "box.pdf").read_bytes())
    return [" ".join(page.get_textpage().get_text_range().split()) for page in pdf]


def count_of(row):
    return int(row.get("Qty") or 1)


@settings(max_examples=25)
@given(rows=sheets())
def test_every_cell_is_kept(command, client, admin_user, tmp_path, rows):
    client.force_login(admin_user)
    with game_of(rows, command, tmp_path) as fields:
        assert command("export_cards", "made", "-o", tmp_path / "out.csv").status == 0
        text = (tmp_path / "out.csv").read_text(encoding="utf-8-sig")
        exported = list(csv.DictReader(io.StringIO(text)))
        if "Qty" not in fields:
            exported = [row for row in exported for _ in range(int(row["copies"]))]
        headers = [header for header in fields if header != "Qty"]
        assert [[unescape_cell(row[fields[h]]) for h in headers] for row in exported] == [
            [row[h] for h in headers] for row in rows
        ]
        cards = editor_snapshot_of(Game.objects.get(slug="made")).pool.cards
        pages = "".join(client.get(f"/games/made/cards/{c.id}/", follow=True).text for c in cards)
        # A plain list of terms is shown as links side by side, without its commas.
        shown = " ".join(html.unescape(strip_tags(pages)).split())
        lines = (line for row in rows for h in headers for line in row[h].split("\n"))
        assert [
            line for line in lines if line not in shown and line.replace(",", "") not in shown
        ] == []
        for name in ("sheet.csv", "out.csv"):
            assert "0 added, 0 changed" in command("import_cards", "made", tmp_path / name).out


@settings(max_examples=12)
@given(
    rows=sheets(
        {"Qty": CELLS["Qty"], "Text": ["Flies.", "Runs."], "Set": ["Core", "Dusk"]},
        ["Zebra", "Imp", "Apple"],
    ).filter(lambda rows: any(map(count_of, rows)))
)
def test_every_row_is_counted(command, tmp_path, rows):
    with game_of(rows, command, tmp_path):
        wanted = [row for row in rows for _ in range(count_of(row))]
        faces = printed(command, tmp_path)
        assert len(faces) == len(wanted)
        for row, face in zip(wanted, faces, strict=True):
            assert row["Name"] in face
            assert row.get("Text", "") in face
        cards = editor_snapshot_of(Game.objects.get(slug="made")).pool.cards
        assert len(cards) == len({(row["Name"], row.get("Text")) for row in rows})


PLAYING = {
    "Range": ["5/5/10 m", "12 m"],
    "Might": ["007", "25%", "4(3)"],
    "Gain": ["wood", "glass"],
    "Attack": ["Nip for two, then flip a coin."],
}


@settings(max_examples=12)
@given(rows=sheets(PLAYING | {h: each for h, each in CELLS.items() if "idden" in each[-1]}))
def test_the_face_shows_what_plays_and_nothing_else(command, tmp_path, rows):
    with game_of(rows, command, tmp_path):
        for row, face in zip(rows, printed(command, tmp_path), strict=True):
            assert "hidden" not in face.lower()
            for header in PLAYING.keys() & row.keys():
                assert header.lower() in face.lower()
                assert row[header] in face
