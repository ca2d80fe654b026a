"""Importing a sheet, previewing one in which every name is new, and making new games."""

import io
import json
import tempfile
from pathlib import Path

from django.core.management import call_command

from cardbase.spreadsheets.planning.options import ImportOptions
from cardbase.spreadsheets.reading.sources import Bundle
from cardbase.spreadsheets.reading.tables import Source
from cardbase.workshop.folders.loading import load_game
from cardbase.workshop.imports.importing import import_cards
from cardbase.workshop.imports.previews import SheetImport
from tests.benchmarks import generated
from tests.benchmarks.timing import Figure, milliseconds

ROWS = 20_000
FILES = 9_000


def seconds(game, text, size, dry_run):
    def read():
        given = SheetImport(Bundle([Source("cards.csv", text)]), ImportOptions())
        plan = import_cards(game, given, dry_run=dry_run).plan
        assert not plan.errors
        assert len(plan.added) > size * 0.99

    return milliseconds(read) / 1000


def new_game_seconds(slug, files):
    with tempfile.TemporaryDirectory() as folder:
        for name, text in files.items():
            Path(folder, name).write_text(text, encoding="utf-8")
        quiet = {"stdout": io.StringIO(), "stderr": io.StringIO()}
        return milliseconds(lambda: call_command("new_game", slug, folder, **quiet)) / 1000


def one_card(number):
    attacks = [{"name": f"Nip {number}", "damage": "20", "text": "Flip a coin."}]
    return json.dumps({"name": f"Pup {number}", "cost": number % 7, "attacks": attacks})


def run(scale):
    size = ROWS * scale
    game = load_game(generated.folder("imported")).game
    text = generated.sheet(size).encode()
    misspelt = text.replace(b"\r\n", b"\r\nQ").removesuffix(b"Q")
    targets = {"at_most": 5, "growth_at_most": 12}
    yield Figure(f"Import {ROWS:,} rows", seconds(game, text, size, False), "s", **targets)
    what = f"Preview {ROWS:,} names that are close to known ones"
    yield Figure(what, seconds(game, misspelt, size, True), "s", **targets)
    taken = new_game_seconds("sheet", {"cards.csv": text.decode()})
    yield Figure(f"A new game from {ROWS:,} rows", taken, "s", **targets)
    if scale == 1:
        rows = "".join(f"Ambush,{n % 9},Steal {n} coins.\n" for n in range(ROWS))
        taken = new_game_seconds("namesakes", {"cards.csv": f"Name,Cost,Text\n{rows}"})
        yield Figure(f"A new game from {ROWS:,} different cards of one name", taken, "s", at_most=5)
        taken = new_game_seconds("files", {f"{n}.json": one_card(n) for n in range(FILES)})
        yield Figure(f"A new game from {FILES:,} files of one card", taken, "s", at_most=15)
