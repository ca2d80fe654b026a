import io
import json
import os
from dataclasses import replace

from django.core.files.uploadedfile import SimpleUploadedFile

from cardbase.accounts.models import User
from cardbase.catalogue.models import Game
from cardbase.catalogue.snapshots import snapshot_of
from cardbase.spreadsheets.reading.tables import Source
from cardbase.workshop.uploads.keeping import keep_upload, kept_sources, upload_folder


def test_a_preview_changes_nothing_until_it_is_applied(preview, sheet, cards):
    sheet("name,cost\nSea Gull,1\nTern,2\nAuk,3\n")
    shown = preview("name,cost\nSea Gull,4\nTern,2\n", "name\n<b>Skua</b>\nSea Gulll\n")
    assert "<del>1</del> → <ins>4</ins>" in shown.text
    assert "<li>&lt;b&gt;Skua&lt;/b&gt;</li>" in shown.text
    assert "<strong>1</strong> absent" in shown.text
    assert "<strong>Sea Gulll</strong> is close to Sea Gull" in shown.text
    assert cards()["Sea Gull"].get("cost") == 1
    assert "2 added, 1 changed, 1 unchanged" in shown.apply()
    assert cards()["Sea Gull"].get("cost") == 4
    again = preview("name,cost\nSea Gull,4\n").text
    assert "Nothing changes" in again
    assert "sheet-apply" not in again


def test_bad_cells_are_placed_and_can_be_mapped_or_skipped(preview, cards):
    shown = preview("name,cost,color\nGull,many,Red\nTern,2,Violet\n")
    assert "cards.csv, row 2, column “cost”" in shown.text
    assert "cards.csv, row 3, column “color”" in shown.text
    assert "sheet-apply" not in shown.text
    shown.choose({"term:color:Violet": "Purple", "skip_bad_rows": "on"}).apply()
    assert {name: card.get("color") for name, card in cards().items()} == {"Tern": ("Purple",)}


def test_mappings_are_remembered_and_destructive_choices_are_not(preview, sheet, cards, bundled):
    sheet("name\nAuk\n")
    table = "Bird,Price,tag\nAño,1,Rare\nAno,2,Ship\n"
    shown = preview(table)
    assert "--map" not in shown.text
    shown.choose({"column:Bird": "name", "column:Price": "cost", "add_field": "edition"})
    shown.choose({"set:edition": "First", "apart": "Ano", "sort_tags": "on"})
    shown.choose({"block:First": "Coast", "retire_absent": "on"}).apply()
    card = cards()["Ano"]
    assert (card.get("cost"), card.get("type"), card.get("block")) == (2, ("Ship",), ("Coast",))
    assert cards()["Auk"].retired
    assert "Nothing changes" in preview(table).text
    other = preview("name\nSkua\n")
    assert "Edition is “First” for all rows" in other.text
    assert "retire_absent" not in other.form.values
    assert "1 added" in other.apply()
    assert preview(table).form.values["column:Price"] == "cost"


def test_a_mistake_in_a_choice_can_be_mended(preview, cards):
    shown = preview("name\nGull\n").choose({"add_field": "cost"}).choose({"set:cost": "dear"})
    assert "sheet-apply" not in shown.text
    shown.choose({"set:cost": "3"}).apply()
    assert cards()["Gull"].get("cost") == 3


def test_only_what_was_previewed_is_applied(preview, sheet, cards):
    shown = preview("name\nGull\n")
    assert "Your choices changed" in shown.apply(retire_absent="on")
    sheet("name\nTern\n")
    assert "The game changed after your preview" in shown.apply()
    assert list(cards()) == ["Tern"]


def test_a_double_submit_applies_once(preview, jobs):
    shown = preview("name\nGull\n")
    assert "1 added" in shown.apply()
    assert "1 added" in shown.apply()
    assert len(jobs()) == 1


def test_an_encoding_and_a_tab_can_be_chosen(preview):
    from openpyxl import Workbook

    shown = preview("name\nЧайка\n".encode("cp1251"))
    assert "<li>Чайка</li>" in shown.choose({"encoding:cards.csv": "Windows-1251"}).text
    book, saved = Workbook(), io.BytesIO()
    for tab, name in (("Old", "Auk"), ("New", "Tern")):
        page = book.create_sheet(tab)
        page.append(["name", "cost"])
        page.append([name, 1])
    book.save(saved)
    shown = preview(saved.getvalue())
    assert "<strong>2</strong> added" in shown.text
    shown.choose({"table:Old": ""})
    assert ("<li>Tern</li>" in shown.text, "<li>Auk</li>" in shown.text) == (True, False)
    assert "1 added" in shown.apply()
    again = preview(saved.getvalue())
    assert "Nothing changes" in again.text
    assert "1 added" in again.choose({"table:Old": "on"}).apply()


def test_long_lists_are_capped_with_counts(preview):
    shown = preview("name,tag\n" + "".join(f"Card {n},t{n}\n" for n in range(1200)))
    assert "And 1100 more." in shown.text
    assert "1200 added" in shown.apply()


def test_hidden_samples_take_their_example_decks_along(preview, client):
    example = next(iter(snapshot_of(Game.objects.get(slug="nameless")).examples))
    assert example in client.get("/games/nameless/").text
    preview("name\nGull\n", slug="nameless").choose({"hide_samples": "on"}).apply()
    assert example not in client.get("/games/nameless/").text
    assert "hide_samples" not in preview("name\nTern\n", slug="nameless").form.names


def test_an_empty_large_or_expired_upload_says_so(preview, client, settings):
    start = "/games/harbour/manage/import/"
    assert "Choose a file, or paste a table." in client.post(start, {"text": " "}).text
    assert "no longer kept" in client.get(f"{start}{'0' * 32}/", follow=True).text
    settings.LIMITS = replace(settings.LIMITS, upload_bytes=5)
    large = SimpleUploadedFile("cards.csv", b"name\nGull\n")
    assert "notice error" in client.post(start, {"files": large}).text


def test_an_upload_is_one_users_and_expires(jobs):
    ada, bo, sources = User(pk=1), User(pk=2), [Source("a.csv", b"name", "utf-8", "Tab")]
    key = keep_upload(ada, sources)
    assert kept_sources(ada, key) == sources
    assert kept_sources(bo, key) == kept_sources(bo, f"../1/{key}") == []
    folder = (upload := upload_folder(ada, key)).store.on_disk(upload.path)
    for path in folder.iterdir():
        os.utime(path, (0, 0))
    assert kept_sources(ada, key) == []
    keep_upload(bo, sources)
    assert not folder.exists()


def test_a_folder_comes_with_its_paths(preview, client):
    parts = {"sets/a/cards.csv": b"name\nGull\n", "sets/b/cards.csv": b"name\nTern\n"}
    listing = json.dumps([[path, len(data)] for path, data in parts.items()])
    form = {"folder": SimpleUploadedFile("folder", b"".join(parts.values())), "listing": listing}
    page = client.post("/games/harbour/manage/import/", form, follow=True)
    assert [each.name for each in page.context["plan"].added] == ["Gull", "Tern"]
