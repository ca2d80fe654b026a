"""Importing a sheet into an empty game, and previewing one in which every name is new."""

from cardbase.spreadsheets.planning.options import ImportOptions
from cardbase.spreadsheets.reading.sources import Bundle
from cardbase.spreadsheets.reading.tables import Source
from cardbase.workshop.folders.loading import load_game
from cardbase.workshop.imports.importing import import_cards
from cardbase.workshop.imports.previews import SheetImport
from tests.benchmarks import generated
from tests.benchmarks.timing import Figure, milliseconds

ROWS = 20_000


def seconds(game, text, size, dry_run):
    def read():
        given = SheetImport(Bundle([Source("cards.csv", text)]), ImportOptions())
        plan = import_cards(game, given, dry_run=dry_run).plan
        assert not plan.errors
        assert len(plan.added) > size * 0.99

    return milliseconds(read) / 1000


def run(scale):
    size = ROWS * scale
    game = load_game(generated.folder("imported")).game
    text = generated.sheet(size).encode()
    misspelt = text.replace(b"\r\n", b"\r\nQ").removesuffix(b"Q")
    targets = {"at_most": 5, "growth_at_most": 12}
    yield Figure(f"Import {ROWS:,} rows", seconds(game, text, size, False), "s", **targets)
    what = f"Preview {ROWS:,} names that are close to known ones"
    yield Figure(what, seconds(game, misspelt, size, True), "s", **targets)
