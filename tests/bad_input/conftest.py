import json
import shutil
from types import SimpleNamespace

import pytest

from cardbase.catalogue.snapshots import snapshot_of
from cardbase.workshop.folders.loading import load_game
from tests.bad_input.damage import zipped
from tests.bad_input.samples import FOLDER
from tests.bad_input.scene import set_scene
from tests.sites import Site


@pytest.fixture
def load(db, tmp_path):
    """`load(files)` loads a game folder that holds these texts, and gives the game."""

    def load_(files):
        path = tmp_path / "game.zip"
        path.write_bytes(files if isinstance(files, bytes) else zipped(files))
        game = load_game(path).game
        game.refresh_from_db()
        return game

    return load_


@pytest.fixture
def game(load):
    return load(FOLDER)


@pytest.fixture
def pool(game):
    return snapshot_of(game).pool


@pytest.fixture
def scene(db):
    return set_scene()


@pytest.fixture(scope="session")
def staged(started_folder, tmp_path_factory):
    """The scene on a running site: `site`, the owner's `token` and `session`, and `values`."""
    site = Site(shutil.copytree(started_folder, tmp_path_factory.mktemp("staged") / "data"))
    script = "from tests.bad_input.scene import print_scene; print_scene()"
    done = site.run("shell", "--no-imports", "-c", script)
    assert done.returncode == 0, done.stderr
    with site.serving():
        yield SimpleNamespace(site=site, **json.loads(done.stdout))
