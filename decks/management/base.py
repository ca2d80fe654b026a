"""What the commands that read decklists share."""

from datetime import date
from typing import Any

from django.conf import settings
from django.core.management.base import CommandParser

import rules
from cardbase.core.problems import describe_problem
from cardbase.management.base import SiteCommand, read_input
from decks.files.reading import read_deck_file


class DeckCommand(SiteCommand):
    def add_format_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "--format", help="a format's id; by default the list's, or else the game's first"
        )
        parser.add_argument(
            "--on", metavar="DATE", help="use the ban list of this day (YYYY-MM-DD)"
        )

    def read_deck(
        self, pool: rules.CardPool, path: str, format: str | None = None, on: date | None = None
    ) -> rules.Deck:
        try:
            data = read_input(path, settings.LIMITS.decklist_bytes)
            deck, notices = read_deck_file(pool, data, format=format or "", on=on)
        except rules.InputError as error:
            raise error.at(file=path) from None
        self.write_notices(notice.at(file=path) for notice in notices)
        return deck


def notices_of(deck: rules.Deck) -> dict[str, Any]:
    """The key that a command's JSON gains when its list was read with notices."""
    notices = [
        {"code": each.code, "message": describe_problem(each, place=False), "line": each.line}
        for each in deck.notices
    ]
    return {"notices": notices} if notices else {}
