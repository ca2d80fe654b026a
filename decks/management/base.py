"""What the commands that read decklists share. The readers are imported once there is a list."""

import hashlib
from collections import Counter
from datetime import date
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management.base import CommandParser

import rules
from cardbase.catalogue.models import Game
from cardbase.catalogue.snapshots import snapshot_of
from cardbase.core.problems import describe_problem
from cardbase.management.base import SiteCommand, read_input
from decks.models import Deck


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
        from decks.files.reading import read_deck_file

        try:
            data = read_input(path, settings.LIMITS.decklist_bytes)
            deck, notices = read_deck_file(pool, data, format=format or "", on=on)
        except rules.InputError as error:
            raise error.at(file=path) from None
        self.write_notices(notice.at(file=path) for notice in notices)
        return deck

    def find_deck(self, game: Game, name: str) -> tuple[str, rules.Deck]:
        """A file, an example or a stored deck, with its subject in the record of prints."""
        if name != "-" and not Path(name).exists():
            try:
                # The printing code is slow to import, and most commands never draw.
                from decks.printing.choosing import deck_finder

                return deck_finder(game, Deck.objects.all())(name)
            except rules.InputError as error:
                if error.problems[0].suggestion and not Path(name).suffix:
                    raise
        deck = self.read_deck(snapshot_of(game).pool, name)
        place = b"-" if name == "-" else bytes(Path(name).resolve())
        return f"file:{hashlib.sha256(place).hexdigest()}", deck

    def read_owned(self, pool: rules.CardPool, path: str) -> Counter[int]:
        from decks.collections.lists import copies_in, read_owned

        try:
            listed = read_owned(pool, read_input(path, settings.LIMITS.collection_bytes))
        except rules.InputError as error:
            raise error.at(file=path) from None
        unknown = (
            rules.Problem("not_dealt", {"text": u.text}, line=u.line) for u in listed.unknown
        )
        self.write_notices(notice.at(file=path) for notice in (*listed.notices, *unknown))
        return copies_in([listed])


def notices_of(deck: rules.Deck) -> dict[str, Any]:
    """The key that a command's JSON gains when its list was read with notices."""
    notices = [
        {"code": each.code, "message": describe_problem(each, place=False), "line": each.line}
        for each in deck.notices
    ]
    return {"notices": notices} if notices else {}
