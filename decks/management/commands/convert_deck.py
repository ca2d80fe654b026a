from typing import Any

from django.core.management.base import CommandParser

from cardbase.catalogue.wording.verdicts import describe_unknown
from decks.files.writing import FORMS, write_deck_file
from decks.management.base import DeckCommand
from rules import Problem


class Command(DeckCommand):
    help = "Write a decklist to standard output in another form."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("game", metavar="GAME")
        parser.add_argument("file", metavar="FILE", help="- is standard input")
        parser.add_argument("--to", required=True, choices=list(FORMS))

    def run(self, **options: Any) -> None:
        pool, path = self.snapshot(options["game"]).pool, options["file"]
        deck = self.read_deck(pool, path)
        self.write_notices(
            Problem("list_line_kept", {"fault": describe_unknown(each)}, file=path, line=each.line)
            for each in deck.unknown
        )
        data = write_deck_file(pool, deck, options["to"])
        # As bytes where possible, or Windows would double the line endings of CSV.
        if buffer := getattr(self.stdout, "buffer", None):
            buffer.write(data)
            buffer.flush()
        else:
            self.stdout.write(data.decode(), ending="")
