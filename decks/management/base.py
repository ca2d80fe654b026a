"""What the commands that read decklists share."""

from django.conf import settings
from django.core.management.base import CommandParser

import rules
from cardbase.management.base import SiteCommand, read_input
from decks.files.reading import read_deck_file


class DeckCommand(SiteCommand):
    def add_format_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--format", help="a format's id; the game's first by default")
        parser.add_argument(
            "--on", metavar="DATE", help="use the ban list of this day (YYYY-MM-DD)"
        )

    def read_deck(self, pool: rules.CardPool, path: str) -> rules.Deck:
        try:
            deck, notices = read_deck_file(pool, read_input(path, settings.LIMITS.decklist_bytes))
        except rules.InputError as error:
            raise error.at(file=path) from None
        self.write_notices(notice.at(file=path) for notice in notices)
        return deck
