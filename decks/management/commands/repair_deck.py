from collections.abc import Iterator
from typing import Any

from django.core.management.base import CommandParser
from django.utils.translation import gettext as _

from cardbase.catalogue.wording.verdicts import describe_unknown
from cardbase.core.dates import read_date
from decks.management.base import DeckCommand, notices_of
from decks.repair.proposals import Proposal, cards_to_lock, propose


class Command(DeckCommand):
    help = "Make a decklist legal with the fewest changes, and print the new list."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("game", metavar="GAME")
        parser.add_argument("file", metavar="FILE", help="- is standard input")
        self.add_format_arguments(parser)
        parser.add_argument(
            "--lock", metavar="NAME", action="append", help="remove no copy of this card"
        )
        parser.add_argument("--only", metavar="QUERY", default="", help="add only these cards")
        parser.add_argument("--have", metavar="FILE", help="add only copies that this list holds")
        parser.add_argument("--json", action="store_true", help="print the repair as JSON")

    def run(self, **options: Any) -> None:
        snapshot = self.snapshot(options["game"])
        on = read_date(options["on"])
        deck = self.read_deck(snapshot.pool, options["file"], options["format"], on)
        format = snapshot.game.get_format(options["format"] or deck.format)
        locked = cards_to_lock(snapshot.pool, deck, options["lock"] or ())
        owned = self.read_owned(snapshot.pool, options["have"]) if options["have"] else None
        proposal = propose(
            snapshot, deck, format, on, locked=locked, only=options["only"], owned=owned
        )
        if options["json"]:
            self.write_json(proposal.as_json() | notices_of(deck))
        else:
            self.stdout.write(proposal.text() or "", ending="")
            self.stderr.write("\n".join(filter(None, _summary(proposal))), style_func=str)
        if proposal.repair.deck is None:
            self.answer_no()


def _summary(proposal: Proposal) -> Iterator[str]:
    yield proposal.summary()
    for row in proposal.comparison.changed:
        yield f"{row.counts.change:+d} {row.name} ({row.zone})"
    for name, sentence in proposal.conflicts():
        yield f"[{name}] {sentence}"
    for line in proposal.repair.unknown:
        place = _("line %(number)s") % {"number": line.line}
        yield f"[{place}] {describe_unknown(line)}"
    yield proposal.caveat()
