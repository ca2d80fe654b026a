"""Importing a sheet into an empty game, and previewing one in which every name is new."""

from cardbase.spreadsheets.options import ImportOptions
from cardbase.spreadsheets.tables import Source
from cardbase.workshop.imports import import_cards
from cardbase.workshop.loading import load_game
from tests.benchmarks import generated
from tests.benchmarks.timing import Figure, milliseconds

SMALL, LARGE = 20_000, 200_000


def read(game, text, size, dry_run):
    plan = import_cards(game, [Source("cards.csv", text)], ImportOptions(), dry_run=dry_run)
    assert not plan.errors
    assert len(plan.added) > size * 0.99


def seconds(size):
    game = load_game(generated.folder(f"imported-{size}")).game
    text = generated.sheet(size).encode()
    misspelt = text.replace(b"\r\n", b"\r\nQ").removesuffix(b"Q")
    return [
        milliseconds(read, game, text, size, False) / 1000,
        milliseconds(read, game, misspelt, size, True) / 1000,
    ]


def run():
    small, large = seconds(SMALL), seconds(LARGE)
    yield Figure(f"Import {SMALL:,} rows", small[0], "s", at_most=5)
    yield Figure(f"Import {LARGE:,} rows, against {SMALL:,}", large[0] / small[0], "times", 12)
    yield Figure(f"Preview {SMALL:,} names that are close to known ones", small[1], "s", at_most=5)
    yield Figure(f"Preview {LARGE:,}, against {SMALL:,}", large[1] / small[1], "times", 12)
