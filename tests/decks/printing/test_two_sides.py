"""The columns `reverse` and `tokens`, from a sheet to the site and to paper."""

import csv
import io
import zipfile

import pypdfium2
import pytest
from django.urls import reverse
from PIL import Image

from cardbase.catalogue.models import Card
from decks.models import Deck
from tests.api import answer

SHEET = """Name,Text,Copies,{}
Elder,Sleeps.,2,Beast,
Beast,Howls.,2,,"2 Wolf, Ash, the Grey"
Wolf,Bites.,0,,Pup
Pup,Yelps.,0,,
"Ash, the Grey",Smoulders.,0,,
Miller,Grinds.,1,,wolf; Ghost
Dawn,Rises.,1,Dusk,
Dusk,Falls.,1,Dawn,
"""
NAMES = ("Elder", "Beast", "Wolf", "Pup", "Ash, the Grey", "Miller", "Dawn", "Dusk")
GRID = ("--paper", "140x300", "--orientation", "portrait")  # Two columns.


@pytest.fixture
def moon(command, tmp_path):
    (tmp_path / "moon.csv").write_text(SHEET.format("Reverse,Tokens"), encoding="utf-8")
    assert command("new_game", "moon", tmp_path / "moon.csv").status == 0
    return {card.name: card for card in Card.objects.filter(game__slug="moon")}


@pytest.fixture
def printed(moon, command, tmp_path):
    """For each page, the cards in reading order, each with its column."""

    def run(*flags):
        assert command("print_cards", "moon", "-o", tmp_path / "a.pdf", *GRID, *flags).status == 0
        return [list(cards_on(page)) for page in pypdfium2.PdfDocument(tmp_path / "a.pdf")]

    return run


def cards_on(page):
    text, found = page.get_textpage(), []
    for name in NAMES:
        search = text.search(name, match_case=True)
        while hit := search.get_next():
            left, _, _, top = text.get_charbox(hit[0])
            found.append((-round(top / 50), int(left > page.get_width() / 2), name))
    return ((name, column) for _, column, name in sorted(found))


def names_in(pages):
    return [name for page in pages for name, _ in page]


def exported(command, slug):
    rows = csv.DictReader(io.StringIO(command("export_cards", slug).out))
    return {row["name"]: (row["reverse"], row["tokens"]) for row in rows}


def test_a_reverse_is_behind_its_card_or_else_beside_it(printed):
    cards = ("--cards", "Elder\nMiller")
    fronts, backs = printed(*cards, "--backs", "long")
    assert (fronts, backs) == ([("Elder", 0), ("Miller", 1)], [("Beast", 1)])
    assert names_in(printed(*cards)) == ["Elder", "Beast", "Miller"]


def test_a_box_holds_each_two_sided_card_once(printed):
    fronts, backs = printed("--box", "--backs", "long")
    assert names_in([fronts]) == ["Elder", "Elder", "Miller", "Dawn"]
    assert names_in([backs]) == ["Beast", "Beast", "Dusk"]
    assert names_in(printed("--box")) == [*["Elder", "Beast"] * 2, "Miller", "Dawn", "Dusk"]


def test_tokens_are_added_once_each(printed, client):
    found = names_in(printed("--cards", "2 Elder\nMiller", "--tokens"))
    assert found[5:] == ["Wolf", "Ash, the Grey", "Pup"]
    order = {"cards": "Miller", "tokens": True}
    job = answer(client.post("/api/v1/games/moon/preflight/", order, "application/json"))
    assert job["report"]["cards"] == 3
    assert [each["code"] for each in job["report"]["problems"]] == ["linked_card_missing"]
    assert "3 cards" in client.get("/games/moon/print/?cards=Miller&tokens=on").text


def test_card_images_pair_a_card_with_its_reverse(moon, command, tmp_path):
    def images(*flags):
        flags = ("--form", "images", "--dpi", 40, "-o", tmp_path / "a.zip", *flags)
        command("print_cards", "moon", "--cards", "Elder", *flags)
        archive = zipfile.ZipFile(tmp_path / "a.zip")
        return [Image.open(archive.open(name)).tobytes() for name in archive.namelist()[:2]]

    assert images("--backs", "long") == images()


@pytest.mark.parametrize("headers", ["Reverse,Tokens", "Reverso,Fichas"])
def test_the_cells_come_back_as_typed_and_import_again(command, tmp_path, headers):
    (sheet := tmp_path / "a.csv").write_text(SHEET.format(headers), encoding="utf-8")
    assert command("new_game", "a", sheet).status == 0
    cells = exported(command, "a")
    assert (cells["Elder"], cells["Beast"]) == (("Beast", ""), ("", "2 Wolf, Ash, the Grey"))
    sheet.write_text(SHEET.format(headers).replace("2,Beast", "2,Wolf"), encoding="utf-8")
    run = command("import_cards", "a", sheet)
    assert (run.out + run.err).count("names no other card") == 1
    assert exported(command, "a") == cells | {"Elder": ("Wolf", "")}
    command("export_game", "a", tmp_path / "folder")
    Card.objects.filter(game__slug="a").update(values={})
    assert command("load_game", tmp_path / "folder").status == 0
    assert exported(command, "a")["Elder"] == ("Wolf", "")


def test_a_column_that_counts_tokens_is_a_field(command, bundled, tmp_path):
    (sheet := tmp_path / "a.csv").write_text("Name,Tokens\nMill,2\nBarn,3\n", encoding="utf-8")
    command("new_game", "a", sheet)
    assert [card.name for card in bundled("a").search("tokens>2")] == ["Barn"]
    assert command("import_cards", "nameless", sheet, "--extend").status == 0
    assert [card.name for card in bundled("nameless").search("tokens>2")] == ["Barn"]


def test_any_game_takes_the_columns_and_a_link_outlives_a_rename(command, bundled, tmp_path):
    sheet = tmp_path / "a.csv"
    sheet.write_text("id,name,reverse\nq1,Elder,Beast\nq2,Beast,\n", encoding="utf-8")
    assert command("import_cards", "nameless", sheet).status == 0
    sheet.write_text("id,name\nq2,Moon Beast\n", encoding="utf-8")
    assert command("import_cards", "nameless", sheet).status == 0
    pool = bundled("nameless")
    assert pool.links.reverse_of(pool.names.find("Elder")[0]).name == "Moon Beast"


def test_an_editor_sets_a_link_and_is_told_of_a_wrong_one(moon, admin_client, command):
    address = reverse("workshop:edit_card", args=["moon", moon["Miller"].pk])

    def save(name):
        draft = admin_client.get(address).context["draft"]
        forms = (draft.form, *draft.printing_forms)
        data = {field.html_name: field.value() or "" for form in forms for field in form}
        return admin_client.post(address, data | {"version": draft.version, "f-reverse": name})

    assert "names no card" in save("Zzyzx").text
    assert "its own other side" in save("Miller").text
    assert save("Pup").status_code == 302
    assert exported(command, "moon")["Miller"] == ("Pup", "wolf; Ghost")


def test_pages_name_the_linked_cards(moon, client):
    page = client.get(reverse("catalogue:card", args=["moon", moon["Beast"].pk])).text
    assert [f">{name}</a>" in page for name in ("Elder", "Wolf", "Ash, the Grey")] == [True] * 3
    card = answer(client.get(f"/api/v1/games/moon/cards/{moon['Elder'].pk}/"))
    assert (card["reverse"], card["tokens"]) == (moon["Beast"].pk, [])
    deck = Deck.objects.create(
        game=moon["Elder"].game, name="Pack", visibility="public", visitor_key="v"
    )
    deck.entries.create(card=moon["Elder"], zone="main", count=2)
    listed = client.get(deck.get_absolute_url(), follow=True).text.partition('id="tokens"')[2]
    assert [f">{name}</p>" in listed for name in ("Wolf", "Pup", "Miller")] == [True, True, False]
