from typing import Any

from django.core.management.base import CommandParser

import rules
from cardbase.management.base import SiteCommand
from decks.odds.wording import chance_json, fraction_text, percentage


class Command(SiteCommand):
    help = "Give the exact chance that dice total more than a number."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("dice", metavar="DICE", help="such as 1d8+1d12+4")
        parser.add_argument("--over", metavar="N", type=int, required=True, help="a tie loses")
        parser.add_argument("--json", action="store_true", help="print the answer as JSON")

    def run(self, **options: Any) -> None:
        chance = rules.dice_odds(options["dice"], options["over"])
        if options["json"]:
            self.write_json(chance_json(chance))
        else:
            self.stdout.write(f"{percentage(chance)} ({fraction_text(chance)})")
