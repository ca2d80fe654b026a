from typing import Any

from django.core.management.base import CommandParser
from django.utils.translation import gettext as _

from cardbase.catalogue.access import game_for_command
from cardbase.catalogue.snapshots import snapshot_of
from decks.collections.lists import lacking
from decks.management.base import DeckCommand
from rules import Problem


class Command(DeckCommand):
    help = "List the copies that some decks need, all at once, and that a collection lacks."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("game", metavar="GAME")
        about = "a decklist, an example's slug or a stored deck's id"
        parser.add_argument("decks", metavar="DECK", nargs="+", help=about)
        parser.add_argument("--have", metavar="FILE", required=True, help="the cards that you own")
        parser.add_argument("--json", action="store_true", help="print the answer as JSON")

    def run(self, **options: Any) -> None:
        game = game_for_command(options["game"])
        pool, decks = snapshot_of(game).pool, []
        for name in options["decks"]:
            decks.append(deck := self.find_deck(game, name)[1])
            self.write_notices(
                Problem("not_dealt", {"text": each.text}, file=name, line=each.line)
                for each in deck.unknown_in_zones
            )
        missing = lacking(pool, decks, self.read_owned(pool, options["have"]))
        rows = [{"name": pool.names.label(e.card), "count": e.count} for e in missing.entries]
        if options["json"]:
            self.write_json({"total": missing.size(), "missing": rows})
            return
        self.stdout.write("".join("{count} {name}\n".format_map(row) for row in rows), ending="")
        told = _("Copies that you lack: %(count)s.") % {"count": missing.size()}
        self.stderr.write(told, style_func=str)
