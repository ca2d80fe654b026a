"""Whatever a parser is given, it answers with a result that can be used, or with a refusal."""

import io
import tomllib
from contextlib import contextmanager
from dataclasses import replace
from datetime import date

import pytest
import tomlkit
from django.conf import settings
from django.db import transaction
from hypothesis import given
from hypothesis import strategies as st

import rules
from cardbase.backups.archive import ArchiveWriter, open_archive
from cardbase.catalogue.cards.text import text_lines
from cardbase.catalogue.snapshots import snapshot_of
from cardbase.catalogue.wording.deck_rules import describe_rule
from cardbase.catalogue.wording.queries import describe_query
from cardbase.catalogue.wording.verdict_json import verdict_json
from cardbase.core.markdown import render_markdown
from cardbase.core.problems import describe_problem
from cardbase.printing.layout.reading import parse_layout
from cardbase.printing.press import Press
from cardbase.spreadsheets.planning.options import ImportOptions
from cardbase.spreadsheets.proposals.columns import Sheet, propose
from cardbase.spreadsheets.reading.sources import Bundle
from cardbase.spreadsheets.reading.tables import Source
from cardbase.spreadsheets.writing.cards import write_cards
from cardbase.workshop.folders.exporting import write_zip
from cardbase.workshop.imports.importing import import_banlists, import_cards
from cardbase.workshop.imports.previews import SheetImport
from cardbase.workshop.new_game.creating import Blueprint
from decks.builder.quick_add import read_typed
from decks.files.reading import read_deck_file
from decks.files.writing import FORMS, write_deck_file
from decks.organising.batch import Batch, Occasion, pack, unpack
from decks.organising.download import table_csv
from decks.organising.intake import with_files
from decks.organising.table import check_batch
from decks.printing.orders import read_order
from decks.store.changes import create_deck
from decks.store.checking import check_contents
from tests.bad_input import samples
from tests.bad_input.damage import (
    AWKWARD,
    damaged_file,
    damaged_tables,
    damaged_text,
    damaged_zip,
    result_or_refusal,
    unzipped,
    zipped,
)

DAY = date(2026, 6, 1)
SHEETS = damaged_file(samples.CARDS, *samples.OTHER_SHEETS)
GAME_TABLES = damaged_tables(tomllib.loads(samples.GAME)).map(tomlkit.dumps)
PRINT_OPTIONS = {
    "paper": "210x297mm",
    "card": "63.5x88",
    "gap": "1,5",
    "bleed": "2 mm",
    "margin": "5",
    "offset_x": "-1",
    "backs": "long",
    "low_ink": "yes",
    "dpi": "300",
    "since": "2026-01-01",
}


@contextmanager
def undone():
    """Examples share their test's transaction, and each should meet the same database."""
    with transaction.atomic():
        yield
        transaction.set_rollback(True)


def check(pool, deck=None):
    deck = deck or rules.read_decklist(pool, samples.DECKLIST)
    for format in pool.game.formats.values():
        assert "legal" in verdict_json(pool, rules.check_deck(pool, deck, format.id, DAY))
        assert all(describe_rule(pool.game, rule) for rule in format.rules.values())


def with_cards(game, pool):
    return rules.CardPool(game, pool.cards)


@given(text=damaged_text(*samples.QUERIES))
def test_a_query(pool, text):
    with result_or_refusal():
        describe_query(pool.game, rules.parse_query(text, pool.game))
        assert set(pool.search(text)) <= set(pool.cards)


@given(text=damaged_text(*samples.BOUNDS))
def test_a_bound(pool, text):
    tables = tomllib.loads(samples.GAME)
    tables["formats"]["standard"]["rules"]["size"] = {"min": text, "zone": "main"}
    with result_or_refusal():
        check(with_cards(rules.parse_game(tables), pool))


@pytest.mark.parametrize("form", FORMS)
@given(data=st.data())
def test_a_deck_file(game, pool, form, data):
    written = write_deck_file(pool, rules.read_decklist(pool, samples.DECKLIST), form).decode()
    file = data.draw(damaged_file(written, *[samples.DECKLIST] * (form == "text")))
    with result_or_refusal(), undone():
        deck, notices = read_deck_file(pool, file)
        assert all(map(describe_problem, notices))
        check(pool, deck)
        assert all(write_deck_file(pool, deck, each) is not None for each in FORMS)
        create_deck("visitor", game, "Imported", contents=deck)


@given(file=damaged_file(samples.CHAT) | damaged_zip({"a.txt": samples.CHAT.encode()}, "a.txt"))
def test_an_organisers_file(pool, file):
    format = pool.game.default_format
    with result_or_refusal():
        batch = with_files(Batch(), pool, Occasion(format, DAY), [("chat.txt", io.BytesIO(file))])
        assert unpack(pack(batch)) == batch
        assert table_csv(check_batch(batch, pool, Occasion(format, DAY)), format, DAY)


@given(text=damaged_text("3 fire", "side: -2x Fire Ship (CORE) 2", "Smuggler x3"))
def test_quick_add(game, text):
    reading = read_typed(check_contents(snapshot_of(game), rules.Deck(), ""), text)
    assert reading.options or reading.doubt


@given(text=GAME_TABLES | damaged_text(samples.GAME))
def test_a_game_file(text):
    with result_or_refusal():
        check(rules.CardPool(rules.parse_game(text), []))


@pytest.mark.slow
@given(text=GAME_TABLES)
def test_a_game_file_that_is_stored(load, text):
    with result_or_refusal(), undone():
        game = load({"game.toml": text, "cards.csv": samples.CARDS})
        snapshot = snapshot_of(game)
        check(snapshot.pool)
        assert snapshot.press.face(snapshot.pool.cards[0]).steps
        write_zip(game, io.BytesIO())


@pytest.mark.slow
@given(data=damaged_zip(unzipped(zipped(samples.FOLDER)), *samples.FOLDER))
def test_a_game_folder(load, data):
    with result_or_refusal(), undone():
        snapshot = snapshot_of(load(data))
        for example in snapshot.examples.values():
            check(snapshot.pool, example.deck)


@pytest.mark.slow
@given(
    text=damaged_tables(tomllib.loads(samples.LAYOUT)).map(tomlkit.dumps)
    | damaged_text(samples.LAYOUT)
)
def test_a_layout(pool, text):
    with result_or_refusal():
        press = Press(pool.game, parse_layout(text, pool.game), {}.get)
        for side in (press.face, press.back):
            assert press.image_of(side(pool.cards[0]), 40)


@pytest.mark.slow
@given(text=damaged_text("Pay {coin}{2}: **Guard** (it *blocks*).\nThen [sink] 도깨비."))
def test_card_text(game, pool, text):
    card = replace(pool.cards[0], name=text[:200], values={"text": text})
    shown = "".join(span.text for line in text_lines(pool.game, card) for span in line)
    assert "".join(shown.split()) == "".join(text.split())
    assert snapshot_of(game).press.image(card, None, 40)


@given(text=damaged_text("# A\n\n| a |\n|:-:|\n| <script> |\n\n> 1. [b](/c) ![d](e 'f') `g`"))
def test_markdown(text):
    assert "<script" not in render_markdown(text)


@given(file=damaged_file(samples.BANLISTS))
def test_a_ban_list(game, file):
    with result_or_refusal(), undone():
        assert all(map(describe_problem, import_banlists(game, Source("bans.csv", file))[1]))
        check(snapshot_of(game).pool)


def import_sheet(game, file):
    with result_or_refusal(), undone():
        options = ImportOptions(skip_bad_rows=True)
        given = SheetImport(Bundle([Source("sheet", file)]), options, extend=True)
        plan = import_cards(game, given).plan
        assert all(describe_problem(each).encode() for each in [*plan.errors, *plan.notices])
        game.refresh_from_db()
        pool = snapshot_of(game).pool
        check(pool)
        assert len(pool.search("order:number")) == len(pool.cards)
        assert write_cards(pool, "csv")


@pytest.mark.slow
@given(file=SHEETS)
def test_a_sheet(game, file):
    import_sheet(game, file)


@pytest.mark.slow
@given(data=st.data())
def test_a_workbook(game, pool, workbook, data):
    parts = ("xl/worksheets/sheet1.xml", "xl/workbook.xml", "xl/styles.xml")
    import_sheet(game, data.draw(damaged_zip(workbook, *parts)))


@pytest.fixture
def workbook(pool):
    members = unzipped(write_cards(pool, "xlsx"))
    del members["docProps/core.xml"]  # It holds the time, so each run would differ.
    return members


@given(file=SHEETS)
def test_a_sheet_for_a_new_game(file):
    with result_or_refusal():
        sheet = Sheet(Bundle([Source("sheet", file)]), settings.LIMITS)
        plan = Blueprint("new", "New", sheet, propose(sheet)).rehearse()
        assert all(map(describe_problem, [*plan.errors, *plan.notices]))


@given(data=st.data())
def test_print_options(game, pool, data):
    name = data.draw(st.sampled_from(list(PRINT_OPTIONS)))
    value = data.draw(damaged_text(PRINT_OPTIONS[name]) | st.sampled_from(AWKWARD))
    with result_or_refusal():
        order = read_order(PRINT_OPTIONS | {name: value})
        assert min(order.sheet.paper_size) >= 50


def backup_members():
    out = io.BytesIO()
    writer = ArchiveWriter(out)
    writer.add("tables/a.jsonl", [b'["id"]\n[1]\n'])
    writer.finish("2026-06-01", [("decks", "0001_initial")])
    writer.close()
    return unzipped(out.getvalue())


@given(data=damaged_zip(backup_members(), "manifest.json", "tables/a.jsonl"))
def test_a_backup(tmp_path, data):
    (tmp_path / "backup.zip").write_bytes(data)
    with result_or_refusal(), open_archive(tmp_path / "backup.zip") as archive:
        for name in archive.names_in("tables"):
            assert list(archive.rows(name)) == [["id"], [1]]
