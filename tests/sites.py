"""Real sites: a data folder, commands in processes of their own, and `cardbase serve`."""

import os
import re
import shutil
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import pytest

from tests.unthrottled import UNTHROTTLED

ROOT = Path(__file__).resolve().parent.parent


class Site:
    def __init__(self, folder, entry=(sys.executable, str(ROOT / "manage.py")), **variables):
        self.folder = folder
        self.entry = list(entry)
        self.url = None
        self.log = folder.with_suffix(".log")
        inherited = {
            name: value
            for name, value in os.environ.items()
            if not name.startswith(("DJANGO_", "CARDBASE_", "DATABASE_URL"))
        }
        self.env = {**inherited, **UNTHROTTLED, "CARDBASE_DATA_DIR": str(folder), **variables}

    def run(self, *args, stdin=None):
        return subprocess.run(
            [*self.entry, *map(str, args)],
            env=self.env,
            cwd=self.folder.parent,
            input=stdin,
            capture_output=True,
            encoding="utf-8",
            timeout=120,
        )

    def succeed(self, *args, stdin=None):
        result = self.run(*args, stdin=stdin)
        assert result.returncode == 0, result.stderr
        return result

    @contextmanager
    def serving(self, *args):
        """Serve on a free port, whose address is then in `url`, without a final slash."""
        log = self.log
        command = [*self.entry, "serve", "--port", "0", *args]
        with (
            log.open("w") as errors,
            subprocess.Popen(
                command,
                env=self.env,
                cwd=self.folder.parent,
                stdout=subprocess.PIPE,
                stderr=errors,
                encoding="utf-8",
            ) as self.process,
        ):
            try:
                address = re.search(r"http://[^/]+", self.process.stdout.readline())
                assert address, log.read_text(encoding="utf-8")
                self.url = address[0]
                yield self
            finally:
                self.process.terminate()


@pytest.fixture(scope="session")
def started_folder(tmp_path_factory):
    """A data folder after its first start. Copying it is quicker than starting again."""
    site = Site(tmp_path_factory.mktemp("started") / "data")
    first = site.run("search", "nameless", "", "--limit", "1")
    assert first.returncode == 0, first.stderr
    return site.folder


@pytest.fixture
def own_site(started_folder, tmp_path):
    """A site that is not yet serving, for a test that changes its games or settings."""
    return Site(shutil.copytree(started_folder, tmp_path / "data"))


@pytest.fixture(scope="session")
def site(started_folder, tmp_path_factory):
    """A running site that tests share. They may add decks, but must leave its games alone."""
    folder = shutil.copytree(started_folder, tmp_path_factory.mktemp("shared") / "data")
    with Site(folder).serving() as running:
        yield running
