"""What each release stored opens whole. The folders beside this file are never changed."""

import json
import shutil
from pathlib import Path

import pytest

from tests.releases.keep import GAME, sign_in, signed
from tests.sites import Site

RELEASES = sorted(path.parent for path in Path(__file__).parent.glob("*/answers.json"))
PASSING = {"page_url", "revision", "faces"}  # These differ from one start to the next.

pytestmark = pytest.mark.parametrize("release", RELEASES, ids=lambda path: path.name)


def known(release):
    return json.loads((release / "answers.json").read_text(encoding="utf-8"))


def assert_holds(now, then, skipped=PASSING):
    """A later release may add keys."""
    if isinstance(then, dict):
        for key in then.keys() - skipped:
            assert_holds(now[key], then[key], skipped)
    elif isinstance(then, list):
        for new, old in zip(now, then, strict=True):
            assert_holds(new, old, skipped)
    else:
        assert now == then


def assert_whole(site, release):
    with site.serving():
        user = signed(site, known(release)["token"])
        sign_in(user)  # A table has no route that takes a token.
        for path, answer in known(release)["answers"].items():
            today = {"on"} if path.endswith("/entries/") else set()  # The event has no date.
            assert_holds(user.get(path).json(), answer, PASSING | today)
    site.succeed("export_game", "harbour", exported := site.folder.with_name("exported"))
    for path in ("art/pilot.png", "rules.md", "layout.toml"):
        assert (exported / path).read_bytes() == (release / "game" / path).read_bytes()


@pytest.mark.slow
def test_its_database_opens(release, tmp_path):
    shutil.unpack_archive(release / "data-folder.zip", tmp_path / "data")
    assert_whole(Site(tmp_path / "data"), release)


@pytest.mark.slow
def test_its_backup_restores(release, empty_site):
    empty_site.succeed("restore", release / "backup.zip")
    assert_whole(empty_site, release)


def test_its_game_folder_and_deck_files_are_read(release, command, client):
    assert command("load_game", release / "game").status == 0
    bulk = f"{GAME}/bulk/"
    assert_holds(
        json.loads(client.get(bulk).getvalue()),
        known(release)["answers"][bulk],
        PASSING | {"id", "card_ids"},
    )
    for path in (release / "decks").iterdir():
        read = json.loads(command("convert_deck", "harbour", path, "--to", "json").out)
        assert_holds(read, json.loads((release / "decks" / "deck.json").read_bytes()))
