"""A hundred players on one server, with a generated game. `comparison` has them with Magic."""

import os
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.benchmarks import generated
from tests.benchmarks.comparison.parts import players
from tests.benchmarks.comparison.versions import SLUG, Sizes, Version
from tests.databases import postgres_databases
from tests.sites import ROOT

CARDS = 20_000


def load(database, **variables):
    game = generated.GAME.format(slug=SLUG), [row._asdict() for row in generated.rows(CARDS)]
    with TemporaryDirectory() as folder:
        for figure in players(Version(ROOT, Path(folder), *game, **variables), Sizes()):
            yield replace(figure, what=f"On {database}, {figure.what}")


def run():
    yield from load("SQLite")
    if server := os.environ.get("CARDBASE_BENCHMARK_POSTGRES"):
        with postgres_databases(server) as create:
            yield from load("PostgreSQL", DATABASE_URL=create())
