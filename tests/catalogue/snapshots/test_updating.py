"""A snapshot that was brought up to date is the one that reading the whole game gives."""

import gc
import weakref

import pytest
from django.db import transaction

import rules
from cardbase.catalogue.models import Card, Game, card_log, cards
from cardbase.catalogue.snapshots import editor_snapshot_of, readings, snapshot_of
from cardbase.catalogue.snapshots.privacy import public_pool
from cardbase.catalogue.snapshots.readings import read_game
from cardbase.workshop.art.files import changing_art
from cardbase.workshop.editing import editing
from rules import Kind
from rules.query import columns, index, splices
from tests.catalogue.snapshots.editors import CHANGES, Editor, described

QUERIES = ["", "im", "cost<=2 order:-cost", "color:Red or tribe:Elf", "text:bites", "is:retired"]
QUERIES += ["banned:standard", "edition:Core order:rarity", "is:multicolor", "has:artist"]


def searched(pool):
    """Also builds every column, for the next snapshot to start from."""
    tallied = [name for name, field in pool.game.fields.items() if field.kind is not Kind.TEXT]
    texts = {name: pool.index.texts(name).texts for name in pool.game.fields if name not in tallied}
    postings = {name: list(pool.index.values(name).postings.items()) for name in tallied}
    found = [
        ([card.id for card in results], [list(results.counts(name).items()) for name in tallied])
        for results in map(pool.search, QUERIES)
    ]
    return texts, postings, found


def assert_as_if_read_whole(game):
    snapshot, whole = editor_snapshot_of(game), read_game(game).pool
    for pool, wanted in ((snapshot.pool, whole), (snapshot.public.pool, public_pool(whole))):
        assert described(pool) == described(wanted)
        assert searched(pool) == searched(wanted)
    assert snapshot.public.files == dict(game.files.values_list("path", "stored_name"))


@pytest.mark.parametrize(
    "seed", [0, *(pytest.param(n, marks=pytest.mark.slow) for n in range(1, 6))]
)
def test_any_changes_give_the_snapshot_of_a_full_reading(
    seed, command, admin_client, tmp_path, monkeypatch
):
    if seed % 2:  # As if the game were large.
        monkeypatch.setattr(card_log, "MOST_LISTED", 2)
        monkeypatch.setattr(cards, "MOST_LISTED", 2)
        monkeypatch.setattr(card_log, "_ENTRIES_KEPT", 9)
        monkeypatch.setattr(index, "_STEPS_TO_PLACE", 0)
        monkeypatch.setattr(splices, "_MANY", 3)
        monkeypatch.setattr(columns, "_BITSETS_PER_FIELD", 2)
    editor = Editor(seed, command, admin_client, tmp_path)
    assert_as_if_read_whole(editor.game)
    for change in editor.chance.sample(CHANGES, len(CHANGES)):
        change(editor)
        if seed < 2 or editor.chance.random() < 0.6:
            assert_as_if_read_whole(editor.game)


@pytest.fixture
def nameless(db):
    return lambda: Game.objects.get(slug="nameless")


def reword(card_id, text):
    Card.objects.filter(pk=card_id).update(text=text)


def test_one_changed_card_is_all_that_is_read_and_indexed(nameless, monkeypatch):
    before = snapshot_of(nameless()).pool
    card = before.search("text:e cost>0")[0]
    reword(card.id, "Xyzzy.")
    monkeypatch.setattr(columns.ValueColumn, "of", None)
    after = snapshot_of(nameless()).pool
    assert [each.id for each in after.search("text:xyzzy cost>0")] == [card.id]
    assert set(before.cards) - set(after.cards) == {card}
    assert after.game is before.game
    assert not before.search("text:xyzzy")


def test_new_pictures_are_read_without_their_cards_and_leave_the_index(nameless, monkeypatch):
    before = snapshot_of(nameless()).pool
    found = [card.id for card in before.search("text:e cost>0")]
    with editing(nameless()) as edit, changing_art(edit) as art:
        for card in before.cards:
            art.attach([card.printings[0].id], "image", f"{card.id}.png", "stored.png")
    monkeypatch.setattr(readings, "load_cards", None)
    monkeypatch.setattr(rules.Card, "each", None)
    after = snapshot_of(nameless()).pool
    assert [(card.id, card.printings[0].image) for card in after.search("text:e cost>0")] == [
        (pk, f"finished/{pk}.png") for pk in found
    ]
    assert not any(card.printings[0].image for card in before.cards)


def test_a_change_that_was_read_and_rolled_back_is_gone(nameless):
    one, other = snapshot_of(nameless()).pool.cards[:2]
    with transaction.atomic():
        reword(one.id, "Never.")
        assert snapshot_of(nameless()).pool.by_id[one.id].get("text") == "Never."
        transaction.set_rollback(True)
    reword(other.id, "Kept.")  # On SQLite, its entry in the log gets the same id.
    pool = snapshot_of(nameless()).pool
    assert [pool.by_id[c.id].get("text") for c in (one, other)] == [one.get("text"), "Kept."]


def test_a_write_in_the_middle_of_a_reading_is_caught_up_with(nameless, monkeypatch):
    one, other = snapshot_of(nameless()).pool.cards[:2]
    load = readings.load_cards

    def load_and_write(*arguments):
        monkeypatch.undo()
        loaded = load(*arguments)
        Card.objects.filter(pk__in=[one.id, other.id]).update(text="Later.")
        return loaded

    reword(one.id, "Sooner.")
    monkeypatch.setattr(readings, "load_cards", load_and_write)
    snapshot = snapshot_of(nameless())
    assert snapshot.revision == nameless().revision
    assert {card.id for card in snapshot.pool.search("text:later.")} >= {one.id, other.id}


def test_an_old_snapshot_is_freed_without_the_garbage_collector(command, client, tmp_path):
    editor = Editor(0, command, client, tmp_path)
    gc.collect()
    gc.disable()
    try:
        snapshot = editor_snapshot_of(editor.game)
        searched(snapshot.public.pool)
        assert snapshot.face_key(snapshot.pool.cards[0])
        assert snapshot.public.design
        parts = [(s, s.pool, s.pool.index) for s in (snapshot, snapshot.public)]
        old = [weakref.ref(part) for each in parts for part in each]
        reword(snapshot.pool.cards[0].id, "New.")
        del snapshot, parts
        editor_snapshot_of(editor.game)
        assert [each() for each in old] == [None] * 6
    finally:
        gc.enable()
