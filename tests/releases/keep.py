"""Keeps what users of this release would store: `uv run python -m tests.releases.keep`.

The key, token and password in those files belong to a site that is thrown away at once.
"""

import json
import shutil
import sqlite3
import zipfile
from contextlib import closing
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryDirectory

from django.conf import settings

from tests.bad_input import samples
from tests.bad_input.damage import zipped
from tests.sites import Site
from tests.visitors import Visitor

PASSWORD = "tide-and-harbour-7"
GAME = "/api/v1/games/harbour"
FILL = f"""
from cardbase.accounts.models import User
from cardbase.accounts.tokens import issue_token
from cardbase.catalogue.models import Game
from cardbase.workshop.folders.loading import load_game
from tests.bad_input.scene import picture
from tests.releases.keep import game_zip
game = load_game(game_zip(picture())).game
game.editors.add(user := User.objects.create_user("editor", password="{PASSWORD}"))
print(issue_token(user, "kept"))
"""
# The bundled games would make the files large, and every start brings them back.
SHRINK = """
from cardbase.backups.writing import write_safety_backup
from cardbase.catalogue.models import Game
Game.objects.exclude(slug="harbour").delete()
print(write_safety_backup("kept"))
"""


def game_zip(picture):
    art = {"art/pilot.png": picture, "art/a.png": picture}
    (path := settings.DATA_DIR / "game.zip").write_bytes(zipped(samples.FOLDER | art))
    return path


def signed(site, token):
    visitor = Visitor(site.url)
    visitor.headers["Authorization"] = f"Bearer {token}"
    return visitor


def build_deck(user):
    order = {"game": "harbour", "name": "Flota de 도깨비", "decklist": samples.DECKLIST}
    deck = f"/api/v1/decks/{user.post('/api/v1/decks/', json=order).json()['id']}"
    user.patch(f"{deck}/", json={"notes": "*Sail* first.", "as_of": "2026-06-01"})
    user.post(f"{deck}/changes/", json={"key": "a", "steps": [{"op": "drop_line", "line": 6}]})
    user.post(f"{deck}/changes/", json={"key": "b", "steps": [{"op": "undo"}]})
    return deck


def own_and_play(user, deck):
    """Gives the addresses of a collection, labels, an event and a table, which has had moves."""
    user.post(f"{GAME}/collection/changes/", json={"decklist": samples.DECKLIST}).raise_for_status()
    user.patch(f"{deck}/labels/", json={"tags": ["liga"]}).raise_for_status()
    made = user.post("/api/v1/events/", json={"game": "harbour", "name": "Copa"}).json()
    entries = f"/api/v1/events/{made['id']}/entries/"
    user.post(entries, json={"player": "Uno", "decklist": samples.DECKLIST}).raise_for_status()
    sign_in(user)
    table = user.post("/tables/new/harbour/", data={"deck": deck.rpartition("/")[2]}).url
    for key, move in enumerate(({"op": "turn"}, {"op": "restart"}, {"op": "roll", "dice": "9d6"})):
        user.post(f"{table}moves/", json={"key": str(key), "move": move}).raise_for_status()
    moves = f"{table.removeprefix(user.url)}moves/"
    return f"{GAME}/collection/", f"{deck}/labels/", entries, moves


def sign_in(user):
    assert user.post(
        "/accounts/sign-in/", data={"username": "editor", "password": PASSWORD}
    ).history


def keep(folder, site):
    site.succeed("search", "myl", "")
    token = site.succeed("shell", "--no-imports", "-c", FILL).stdout.strip()
    site.succeed("export_game", "harbour", folder / "game")
    with site.serving():
        deck = build_deck(user := signed(site, token))
        paths = (f"{GAME}/bulk/", f"{deck}/", f"{deck}/changes/", *own_and_play(user, deck))
        answers = {path: user.get(path).json() for path in paths}
        (folder / "decks").mkdir()
        for form in ("text", "csv", "json", "cod", "dek"):
            (folder / "decks" / f"deck.{form}").write_bytes(
                user.get(f"{deck}/export/{form}/").content
            )
    known = json.dumps({"token": token, "answers": answers}, ensure_ascii=False)
    (folder / "answers.json").write_text(known + "\n", encoding="utf-8")
    backup = site.succeed("shell", "--no-imports", "-c", SHRINK).stdout.strip()
    shutil.copy(backup, folder / "backup.zip")
    with closing(sqlite3.connect(site.folder / "cardbase.sqlite3")) as database:
        database.execute("VACUUM")
    with zipfile.ZipFile(folder / "data-folder.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        for path in (site.folder / "cardbase.sqlite3", *(site.folder / "media").rglob("*.*")):
            archive.write(path, path.relative_to(site.folder))


if __name__ == "__main__":
    (kept := Path(__file__).parent / version("cardbase")).mkdir()  # Never over an earlier one.
    with TemporaryDirectory() as scratch:
        keep(kept, Site(Path(scratch) / "data"))
