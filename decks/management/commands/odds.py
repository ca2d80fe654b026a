from typing import Any

from django.core.management.base import CommandParser
from django.utils.translation import gettext as _

import rules
from decks.management.base import DeckCommand, notices_of
from decks.odds.wording import chance_json, fraction_text, left_out, percentage
from rules.play.odds import read_wanted


class Command(DeckCommand):
    help = "Give the exact chance of drawing cards that match a query."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("game", metavar="GAME")
        parser.add_argument("file", metavar="FILE", help="a decklist; - is standard input")
        parser.add_argument("query", metavar="QUERY")
        for flag, name, default, meaning in (
            ("--at-least", "N", 1, "how many matches are wanted; 1 by default"),
            ("--turn", "T", 0, "draw steps after the opening hand; 0 by default"),
            ("--mulligans", "M", 0, "how often a hand with too few may be thrown back"),
        ):
            parser.add_argument(flag, metavar=name, type=int, default=default, help=meaning)
        about = "a further condition, which has to hold at the same time; may be repeated"
        parser.add_argument(
            "--and", metavar='"N of QUERY"', action="append", default=[], help=about
        )
        parser.add_argument("--json", action="store_true", help="print the answer as JSON")

    def run(self, **options: Any) -> None:
        pool = self.snapshot(options["game"]).pool
        deck = self.read_deck(pool, options["file"])
        numbers = {name: options[name] for name in ("at_least", "turn", "mulligans")}
        also = list(map(read_wanted, options["and"]))
        odds = rules.draw_odds(pool, deck, options["query"], also=also, **numbers)
        self.write_notices(notice.at(file=options["file"]) for notice in left_out(deck))
        if odds.mulligans < options["mulligans"]:
            notice = _("Note: %(notice)s") % {"notice": _("This game has no mulligan.")}
            self.stderr.write(notice, style_func=str)
        if options["json"]:
            self.write_json({**chance_json(odds.probability), **notices_of(deck)})
        else:
            self.stdout.write(f"{percentage(odds.probability)} ({fraction_text(odds.probability)})")
