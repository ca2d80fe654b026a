import os
import time
from datetime import timedelta

import pytest
from django.contrib.sessions.models import Session
from django.utils import timezone

from cardbase.accounts.models import User
from cardbase.catalogue.models import Game, GameFile
from cardbase.core.files import storage
from cardbase.hosting.clearing import clear_leftovers
from cardbase.jobs.state import Job
from cardbase.spreadsheets.reading.tables import Source
from cardbase.workshop.uploads.keeping import keep_upload, upload_folder
from decks.models import Deck
from decks.store.changes import apply_change, create_deck
from decks.store.steps import Add, KeepLine, SetNotes

DAY = 24 * 60 * 60


@pytest.fixture(autouse=True)
def own_folders(db, settings, tmp_path, caplog):
    settings.CACHE_DIR, settings.MEDIA_ROOT = tmp_path / "cache", tmp_path / "media"
    yield
    assert not caplog.get_records("call")


def test_only_abandoned_visitors_empty_decks_are_removed(bundled):
    game, card = Game.objects.get(slug="nameless"), bundled("nameless").cards[0]

    def make(name, days, *steps, keeper=None):
        deck = create_deck(keeper or name, game, name)
        if steps:
            deck = apply_change(deck, list(steps))
        changed_at = timezone.now() - timedelta(days=days)
        Deck.objects.filter(pk=deck.pk).update(changed_at=changed_at)
        return Deck.objects.get(pk=deck.pk)

    make("never filled", 31)
    make("new", 29)
    make("an account's", 999, keeper=User.objects.create(username="ada"))
    make("cards", 999, Add(card=card.id))
    make("considered", 999, Add(card=card.id, zone="considering"))
    make("a line", 999, KeepLine(line=1, text="Dragon"))
    make("notes", 999, SetNotes(notes="An idea"))
    make("of an active visitor", 999, keeper="new")
    make("emptied", 31, Add(card=card.id)).entries.all().delete()
    make("emptied long ago", 401, Add(card=card.id)).entries.all().delete()
    before = set(Deck.objects.values_list("name", flat=True))
    clear_leftovers()
    after = set(Deck.objects.values_list("name", flat=True))
    assert before - after == {"never filled", "emptied long ago"}


def test_what_has_expired_is_removed():
    for key, days in (("expired", -1), ("live", 1)):
        Session.objects.create(session_key=key, expire_date=timezone.now() + timedelta(days=days))
    ada = User.objects.create(username="ada")
    uploads = [upload_folder(ada, keep_upload(ada, [Source("a.csv", b"name")])) for _ in "ab"]
    folders = [each.store.on_disk(each.path) for each in uploads]
    for job in (Job(digit * 32, "Cards", "/", state="done") for digit in "12"):
        job.save()
        folders.append(job.folder)
    for folder in folders[::2]:
        for path in (folder, *folder.iterdir()):
            os.utime(path, (0, 0))
    clear_leftovers()
    assert [folder.exists() for folder in folders] == [False, True, False, True]
    assert [session.pk for session in Session.objects.all()] == ["live"]


def test_a_file_is_removed_once_no_game_has_had_it_for_a_week(monkeypatch):
    names = used, _unused, again = [storage.store(data, ".png") for data in (b"1", b"2", b"3")]
    GameFile.objects.create(game=Game.objects.first(), path="art/a.png", stored_name=used)
    start = time.time()

    def left_on(day):
        monkeypatch.setattr(time, "time", lambda: start + day * DAY)
        clear_leftovers()
        return [name for name in names if storage.read(name)]

    assert left_on(100) == left_on(106) == names
    os.utime(storage.path_of(again), (start + 108 * DAY,) * 2)
    assert left_on(108) == [used, again]
