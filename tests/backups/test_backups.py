import json
import shutil
import sqlite3
import zipfile
from contextlib import closing

import pytest

from tests.sites import Site

pytestmark = pytest.mark.slow

FILL = """
from cardbase.accounts.models import User
from cardbase.core.files import storage
from cardbase.catalogue.models import Game
from cardbase.catalogue.snapshots import snapshot_of
from decks.store.changes import create_deck
from decks.store.steps import Add
game = Game.objects.get(slug="race-battle")
game.files.create(path="art/a.png", stored_name=storage.store(b"picture", ".png"))
deck = snapshot_of(game).examples["dokkaebi-feast"].deck
maybe = Add(card=deck.entries[0].card.id, zone="considering")
create_deck(User.objects.get_or_create(username="ada")[0], game, "도깨비", "", deck, more=[maybe])
"""


def contents(site):
    """A checksum for every table and upload."""
    path = site.folder.with_suffix(".zip")
    site.succeed("backup", path)
    with zipfile.ZipFile(path) as archive:
        return json.loads(archive.read("manifest.json"))["checksums"]


@pytest.fixture(scope="module")
def backup(started_folder, tmp_path_factory):
    site = Site(shutil.copytree(started_folder, tmp_path_factory.mktemp("backup") / "data"))
    site.succeed("shell", "-c", FILL)
    with site.serving():
        return site.folder.with_suffix(".zip"), contents(site)


def test_a_backup_restores_whole_and_overwrites_only_when_told(backup, tmp_path):
    (path, original), site = backup, Site(tmp_path / "data")
    assert any(name.startswith("media/") for name in original)
    site.succeed("restore", path)
    site.succeed("shell", "-c", FILL.replace("a.png", "b.png"))
    refused = site.run("restore", path)
    assert (refused.returncode, "--force" in refused.stderr) == (2, True)
    assert "before-restore" in site.succeed("restore", path, "--force").stdout
    assert contents(site) == original


def test_a_site_moves_to_postgresql_and_back(backup, new_postgres, tmp_path):
    path, original = backup
    there, back = Site(tmp_path / "there", DATABASE_URL=new_postgres()), Site(tmp_path / "back")
    there.succeed("restore", path)
    assert contents(there) == original
    back.succeed("restore", tmp_path / "there.zip")
    assert contents(back) == original
    there.succeed("shell", "-c", FILL.replace("a.png", "b.png"))  # New rows get free ids.


@pytest.mark.parametrize(
    ("member", "old", "new", "message"),
    [
        ("tables/decks_deck.jsonl", b"private", b"public", "damaged"),
        ("manifest.json", b'"format_version": 1', b'"format_version": 2', "Upgrade Cardbase"),
        ("manifest.json", b"0001_initial", b"0099_future", "newer Cardbase"),
        ("manifest.json", b"{", b"", "not a Cardbase backup"),
    ],
)
def test_a_damaged_or_newer_backup_changes_nothing(backup, own_site, member, old, new, message):
    path, database = own_site.folder.with_name("bad.zip"), own_site.folder / "cardbase.sqlite3"
    with zipfile.ZipFile(backup[0]) as good, zipfile.ZipFile(path, "w") as bad:
        for name in good.namelist():
            data = good.read(name)
            bad.writestr(name, data.replace(old, new) if name == member else data)
    before = database.read_bytes()
    result = own_site.run("restore", path, "--force")
    assert (result.returncode, message in result.stderr) == (2, True), result.stderr
    assert database.read_bytes() == before


def test_a_pending_migration_takes_a_backup_that_restores(own_site, tmp_path):
    own_site.succeed("migrate", "decks", "0001")
    own_site.succeed("search", "myl", "")
    (taken,) = (own_site.folder / "backups").glob("before-upgrade-*.zip")
    other = Site(tmp_path / "other")
    other.succeed("restore", taken)
    other.succeed("shell", "-c", FILL)


def test_a_database_of_a_newer_release_is_refused(own_site):
    with closing(sqlite3.connect(own_site.folder / "cardbase.sqlite3")) as database, database:
        database.execute(
            "INSERT INTO django_migrations VALUES (999, 'decks', '0099_x', '2030-01-01')"
        )
    result = own_site.run("search", "myl", "")
    assert (result.returncode, "newer Cardbase" in result.stderr) == (2, True)


def test_a_damaged_database_is_explained_and_a_backup_replaces_it(backup, own_site):
    (own_site.folder / "cardbase.sqlite3").write_bytes(b"scribbled over" * 1000)
    result = own_site.run("search", "myl", "")
    assert (result.returncode, "restore FILE --force" in result.stderr) == (2, True)
    own_site.succeed("restore", backup[0], "--force")
    assert contents(own_site) == backup[1]
    (kept,) = (own_site.folder / "backups").iterdir()
    assert kept.read_bytes().startswith(b"scribbled")
