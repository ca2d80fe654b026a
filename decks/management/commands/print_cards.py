from io import BytesIO
from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser
from django.utils.translation import gettext as _

import rules
from cardbase.catalogue.print_jobs import Face, box_faces, deck_faces, print_faces, search_faces
from cardbase.catalogue.wording.verdicts import describe_unknown
from cardbase.printing.sheets import SheetOptions
from decks.commands import DeckCommand


class Command(DeckCommand):
    help = "Print a deck, a search or a game's box as PDF sheets."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("game", metavar="GAME")
        what = parser.add_mutually_exclusive_group(required=True)
        what.add_argument("--deck", metavar="FILE", help="every copy in every zone of a decklist")
        what.add_argument("--query", metavar="Q", help="each matching card once")
        what.add_argument("--box", action="store_true", help="each printing `copies` times")
        parser.add_argument("-o", "--output", metavar="OUT", required=True, type=Path)
        parser.add_argument("--paper", default="a4", type=str.lower, help="a4 or letter")

    def run(self, **options: Any) -> None:
        snapshot, out = self.snapshot(options["game"]), BytesIO()
        faces = self._faces(snapshot.pool, options)
        report = print_faces(snapshot, faces, out, SheetOptions(paper=options["paper"]))
        options["output"].write_bytes(out.getvalue())
        self.write_notices(report.problems)
        counts = {"file": options["output"], "cards": report.cards, "pages": report.pages}
        self.stdout.write(_("Wrote %(file)s. Cards: %(cards)s. Pages: %(pages)s.") % counts)

    def _faces(self, pool: rules.CardPool, options: dict[str, Any]) -> list[Face]:
        if options["box"]:
            return box_faces(pool)
        if options["query"] is not None:
            return search_faces(pool, options["query"])
        deck = self.read_deck(pool, options["deck"])
        for line in deck.unknown:
            values = {"number": line.line, "why": describe_unknown(line)}
            self.stderr.write(_("Line %(number)s is not printed: %(why)s") % values)
        return deck_faces(deck)
