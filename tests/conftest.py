import io
import os
from dataclasses import dataclass
from pathlib import Path

import pytest
from django.core.management import CommandError, call_command
from django.utils import translation
from hypothesis import HealthCheck, settings

from cardbase.catalogue.models import Game
from cardbase.catalogue.snapshots import snapshot_of

pytest_plugins = ["tests.sites", "tests.browsers", "tests.databases"]

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=60,
    suppress_health_check=[HealthCheck.too_slow, HealthCheck.function_scoped_fixture],
)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def django_db_setup(django_db_setup, django_db_blocker):
    """Every test starts, as every site does, with the bundled games."""
    from cardbase.workshop.folders.bundled import install_bundled_games

    with django_db_blocker.unblock():
        install_bundled_games()


@pytest.fixture(autouse=True)
def default_language():
    """A request in Spanish would leave its language active for the next test."""
    translation.deactivate()


@pytest.fixture
def bundled(db):
    """`bundled(slug)` gives that game's CardPool as the database now has it."""
    return lambda slug: snapshot_of(Game.objects.get(slug=slug)).pool


@pytest.fixture(scope="session")
def corpora():
    folder = os.environ.get("CARDBASE_CORPORA")
    if not folder:
        pytest.skip("CARDBASE_CORPORA does not name a folder of real cards and decks")
    return Path(folder).resolve()


@dataclass
class Outcome:
    status: int
    out: str
    err: str


@pytest.fixture
def command(db):
    """Run a command in this process, against the test's database."""

    def run(*args):
        out, err, status = io.StringIO(), io.StringIO(), 0
        try:
            call_command(*map(str, args), stdout=out, stderr=err)
        except CommandError as error:
            status = error.returncode
            err.write(str(error))
        except SystemExit as stop:
            status = stop.code
        return Outcome(status, out.getvalue(), err.getvalue())

    return run
