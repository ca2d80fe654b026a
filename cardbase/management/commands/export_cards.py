from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser

from cardbase.core.files.atomic import open_output
from cardbase.management.base import SiteCommand
from cardbase.spreadsheets.writing.cards import CARD_FORMS, write_cards
from rules import InputError, Problem


class Command(SiteCommand):
    help = "Write a game's cards: as CSV to standard output, or in the form of a file's ending."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("game", metavar="GAME")
        parser.add_argument(
            "-o", "--output", metavar="FILE", type=Path, help=".csv, .xlsx, .json or .xml"
        )

    def run(self, **options: Any) -> None:
        pool, path = self.snapshot(options["game"]).pool, options["output"]
        if path is None:
            # The terminal or the pipe chooses the line ends, and wants no byte-order mark.
            text = write_cards(pool, "csv").decode("utf-8-sig")
            self.stdout.write(text.replace("\r\n", "\n"), ending="")
            return
        form = path.suffix.lower().removeprefix(".")
        if form not in CARD_FORMS:
            values = {"name": path.suffix, "choices": [f".{each}" for each in CARD_FORMS]}
            raise InputError(Problem("not_a_choice", values, file=str(path)))
        with open_output(path) as out:
            out.write(write_cards(pool, form))
