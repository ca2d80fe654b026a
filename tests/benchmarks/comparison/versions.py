"""A version of Cardbase with one large game, served afresh for each measurement."""

import csv
import io
import shutil
import subprocess
import sys
import tarfile
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from tests.benchmarks.comparison.editor import OWNER, PASSWORD
from tests.sites import ROOT, Site

SLUG = "measured"


@dataclass(frozen=True)
class Sizes:
    rounds: int = 5
    searches: int = 64
    changes: int = 25
    players: int = 100
    seconds: int = 25
    rows: int = 20_000
    pictures: int = 10_000
    patience: int = 75


def check_out(commit, folder):
    """Give the commit's files an environment with the packages that it was locked to."""
    archive = subprocess.check_output(["git", "archive", commit], cwd=ROOT)
    with tarfile.open(fileobj=io.BytesIO(archive)) as files:
        files.extractall(folder, filter="data")
    for arguments in (
        ["venv", "-p", sys.executable, ".venv"],
        ["export", "--frozen", "--no-dev", "--no-emit-project", "--no-hashes", "-o", "locked.txt"],
        ["pip", "install", "-p", ".venv", "-r", "locked.txt"],
    ):
        subprocess.run(["uv", "-q", *arguments], cwd=folder, check=True)
    return folder


def as_sheet(rows):
    writer = csv.DictWriter(out := io.StringIO(), list(rows[0]))
    writer.writeheader()
    writer.writerows(rows)
    return out.getvalue().encode()


class Version:
    """`rows` are the game's cards as a sheet has them. `variables` go to each of its processes."""

    def __init__(self, code, folder, game_toml, rows, **variables):
        self.code, self.folder, self.game_toml, self.rows = code, folder, game_toml, rows
        self.variables = variables
        self.decks = []  # Each with the cookies of its player, once `players.py` has made them.

    def site(self, name):
        python = sys.executable if self.code == ROOT else str(self.code / ".venv/bin/python")
        entry = (python, str(self.code / "manage.py"))
        return Site(self.folder / name, entry, PYTHONPATH=str(self.code), **self.variables)

    def write_game(self):
        (game := self.folder / "game").mkdir(parents=True, exist_ok=True)
        lines = self.game_toml.splitlines()
        toml = (f'slug = "{SLUG}"' if line.startswith("slug =") else line for line in lines)
        (game / "game.toml").write_text("\n".join(toml), encoding="utf-8")
        (game / "cards.csv").write_bytes(as_sheet(self.rows))
        return game

    @cached_property
    def original(self):
        """The site as every measurement finds it."""
        game, site = self.write_game(), self.site("original")
        site.succeed("load_game", game)
        site.env["DJANGO_SUPERUSER_PASSWORD"] = PASSWORD
        site.succeed("createsuperuser", "--noinput", "--username", OWNER, "--email", "")
        return site

    @contextmanager
    def serving(self):
        site = self.site("served")
        shutil.copytree(self.original.folder, site.folder, ignore=shutil.ignore_patterns("cache"))
        try:
            with site.serving("--no-browser"):
                try:
                    yield site
                finally:
                    site.process.terminate()
                    _end(site.process)
        finally:
            shutil.rmtree(site.folder)


def _end(process):
    """A server would finish its jobs first, however long they take."""
    try:
        process.wait(5)
    except subprocess.TimeoutExpired:
        process.kill()


def resident_megabytes(site):
    return int(subprocess.check_output(["ps", "-o", "rss=", "-p", str(site.process.pid)])) / 1000


def magic(corpora, most=None):
    """The text of Magic's game.toml, and its cards."""
    folder = Path(corpora) / "magic"
    with (folder / "cards.csv").open(encoding="utf-8", newline="") as sheet:
        rows = list(csv.DictReader(sheet))
    return (folder / "game.toml").read_text(encoding="utf-8"), rows[:most]
