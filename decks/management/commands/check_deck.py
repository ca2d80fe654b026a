from typing import Any

from django.core.management.base import CommandParser
from django.utils.translation import gettext as _

import rules
from cardbase.catalogue.wording.verdict_json import verdict_json
from cardbase.catalogue.wording.verdicts import describe_unknown, describe_violation
from cardbase.core.dates import read_date
from decks.management.base import DeckCommand, notices_of


class Command(DeckCommand):
    help = "Check decklists against a format, and print one verdict for each, a line each."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("game", metavar="GAME")
        parser.add_argument("files", metavar="FILE", nargs="+", help="- is standard input")
        self.add_format_arguments(parser)
        parser.add_argument("--json", action="store_true", help="print each verdict as JSON")

    def run(self, **options: Any) -> None:
        pool = self.snapshot(options["game"]).pool
        asked = options["format"] and pool.game.get_format(options["format"]).id
        on = read_date(options["on"])
        unusable: list[rules.Problem] = []
        all_legal = True
        for path in options["files"]:
            # One unreadable file should not cost an organiser the other verdicts.
            try:
                deck = self.read_deck(pool, path, asked, on)
                verdict = rules.check_deck(pool, deck, asked or deck.format or None, on)
            except rules.InputError as error:
                unusable += error.problems
                continue
            all_legal &= verdict.legal
            if options["json"]:
                self.write_json({"file": path, **verdict_json(pool, verdict), **notices_of(deck)})
            else:
                self.stdout.write(f"{path}: {_in_one_line(pool, verdict)}")
        if unusable:
            raise rules.InputError(unusable)
        if not all_legal:
            self.answer_no()


def _in_one_line(pool: rules.CardPool, verdict: rules.Verdict) -> str:
    pattern = (
        _("legal in %(format)s on %(date)s.")
        if verdict.legal
        else _("illegal in %(format)s on %(date)s.")
    )
    sentences = [pattern % {"format": pool.game.formats[verdict.format].name, "date": verdict.on}]
    for violation in verdict.violations:
        tag = (
            violation.rule if violation in verdict.errors else violation.rule + ", " + _("warning")
        )
        sentences.append(f"[{tag}] {describe_violation(pool, verdict, violation)}")
    for line in verdict.unknown:
        place = _("line %(number)s") % {"number": line.line}
        sentences.append(f"[{place}] {describe_unknown(line)}")
    return " ".join(sentences)
