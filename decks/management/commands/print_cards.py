"""Prints cards from the command line. Its flags are made from the declared options."""

from argparse import BooleanOptionalAction
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser
from django.utils.translation import gettext as _

import rules
from cardbase.catalogue.access import game_for_command
from cardbase.catalogue.snapshots import snapshot_of
from cardbase.core.files.atomic import open_output
from cardbase.printing import Progress
from decks.management.base import DeckCommand
from decks.printing.choosing import Selection, choose
from decks.printing.history import COMMAND_LINE
from decks.printing.options import CALIBRATION, OPTIONS, Order
from decks.printing.orders import read_order
from decks.printing.outputs import write_print
from decks.printing.preflight import Counts, Finding, count, face_problems, findings_of
from decks.printing.receipts import receipt_for, remember, take_back
from rules.query.holdings import Holdings

_SOURCES = ("query", "edition", "box", "cards")
_FLAGS = {name: each for name, each in OPTIONS.items() if name != "lacking"}  # That is --have.
_PLACEHOLDERS = {"query": "Q", "since": "DATE", "cards": "LIST", "base_url": "PLACE"}


class Command(DeckCommand):
    help = "Print decks, a search, an edition or a box as PDF sheets, or as images."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("game", metavar="GAME")
        parser.add_argument("-o", "--output", metavar="OUT", type=Path)
        instead = parser.add_mutually_exclusive_group()
        instead.add_argument("--dry-run", action="store_true", help="only count and preflight")
        about = "forget your last print of it, so that --changed prints those cards again"
        instead.add_argument("--take-back", action="store_true", help=about)
        what = parser.add_mutually_exclusive_group()
        about = "a decklist, an example's slug or a stored deck's id; may be repeated"
        what.add_argument("--deck", metavar="FILE", action="append", help=about)
        parser.add_argument("--have", metavar="FILE", help="leave out the copies that you own")
        for name, option in _FLAGS.items():
            details: dict[str, Any] = {"help": option.about}
            if option.kind is bool:
                details["action"] = BooleanOptionalAction if name == "reminders" else "store_true"
            else:
                usual = "MM" if option.kind is float else None
                details["metavar"] = "|".join(option.choices) or _PLACEHOLDERS.get(name, usual)
            (what if name in _SOURCES else parser).add_argument(_flag(name), **details)

    def run(self, **options: Any) -> None:
        game = game_for_command(options["game"])
        try:
            order = _read_order(options)
            have = options["have"]
            owned = Holdings(self.read_owned(snapshot_of(game).pool, have) if have else {})
            selection = choose(order, game, partial(self.find_deck, game), COMMAND_LINE, owned)
        except rules.InputError as error:
            raise rules.InputError(map(_name_the_flag, error.problems)) from None
        self.write_notices(selection.notices)
        if options["take_back"]:
            self.stdout.write(take_back(selection, COMMAND_LINE))
            return
        if selection.unchanged:
            self._report(selection, findings_of(selection, ()))
            unchanged = _("No card has been added or reworded, so nothing was written.")
            self.stdout.write(
                _("You own all of these, so nothing was written.") if have else unchanged
            )
            return
        if not selection.copies:
            self.write_findings(findings_of(selection, ()))
        selection.require_cards()
        counts = _describe(count(selection)) if selection.copies else ""
        if options["dry_run"]:
            with self._progress() as progress:
                findings = findings_of(selection, face_problems(selection, progress))
            self.stdout.write(counts)
            self._report(selection, findings)
            return
        with open_output(options["output"]) as out:
            with self._progress() as progress:
                findings = write_print(selection, out, progress)
            self._report(selection, findings)
        remember(receipt_for(selection, COMMAND_LINE))
        self.stdout.write(f"{_('Wrote %(file)s.') % {'file': options['output']}} {counts}".strip())

    def write_findings(self, findings: list[Finding]) -> None:
        for finding in findings:
            self.stderr.write(finding.message, style_func=str)

    def _report(self, selection: Selection, findings: list[Finding]) -> None:
        self.write_findings(findings)
        if findings and selection.order.strict:
            self.stderr.write(_("Nothing was printed, because the preflight found problems."))
            self.answer_no()

    @contextmanager
    def _progress(self) -> Iterator[Progress]:
        if not self.stderr.isatty():
            yield lambda done, total: None
            return
        from tqdm import tqdm

        with tqdm(leave=False) as bar:

            def advance(done: int, total: int) -> None:
                bar.total = total
                bar.update(done - bar.n)

            yield advance


def _read_order(options: dict[str, Any]) -> Order:
    given = {name: str(options[name]) for name in _FLAGS if options[name] is not None}
    given |= {"lacking": "yes"} if options["have"] else {}
    if options["output"] and not (given.get("base_url") or given.get("addresses")):
        output = options["output"].absolute()
        given["base_url"] = str(output.parent / output.stem)  # Where the zip unpacks.
    order = read_order(given, options["deck"] or (), COMMAND_LINE.offset())
    chosen = (order.decks, order.query is not None, order.edition, order.box, order.cards)
    if not (any(chosen) or order.reference or order.form == CALIBRATION):
        raise rules.InputError(rules.Problem("nothing_chosen"))
    if options["output"] is None and not (options["dry_run"] or options["take_back"]):
        raise rules.InputError(rules.Problem("no_output"))
    return order


def _flag(name: str) -> str:
    return "--" + name.replace("_", "-")


def _name_the_flag(problem: rules.Problem) -> rules.Problem:
    ours = not problem.file and problem.key in (*OPTIONS, "deck")
    return problem.at(key=_flag(problem.key)) if ours else problem


def _describe(counts: Counts) -> str:
    if counts.pages is None:
        return _("Cards: %(cards)s.") % vars(counts)
    return _("Cards: %(cards)s. Pages: %(pages)s. Sheets: %(sheets)s.") % vars(counts)
