from typing import Any

from django.core.management.base import CommandParser
from django.utils.translation import ngettext

import rules
from cardbase.catalogue.cards.card_json import card_json
from cardbase.catalogue.wording.labels import value_text
from cardbase.management.base import SiteCommand


class Command(SiteCommand):
    help = "List the cards that match a query. Write -- before a query that starts with -."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("game", metavar="GAME")
        parser.add_argument("query", metavar="QUERY")
        parser.add_argument("--limit", type=int, metavar="N", help="list at most this many")
        parser.add_argument("--json", action="store_true", help="print the cards as JSON")

    def run(self, **options: Any) -> None:
        if (options["limit"] or 0) < 0:
            raise rules.InputError(rules.Problem("negative", key="--limit"))
        pool = self.snapshot(options["game"]).pool
        results = pool.search(options["query"])
        self.write_notices(results.notices)
        cards = results[: options["limit"]]
        if options["json"]:
            self.write_json({"count": len(results), "cards": [card_json(pool, c) for c in cards]})
            return
        for card in cards:
            types = value_text(pool.game, "type", card.get("type"))
            self.stdout.write(f"{pool.names.label(card)}\t{types}".rstrip())
        total = ngettext("%(count)s card", "%(count)s cards", len(results))
        self.stdout.write(total % {"count": len(results)})
