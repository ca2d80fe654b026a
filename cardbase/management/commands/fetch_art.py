from argparse import ArgumentParser, ArgumentTypeError
from typing import Any

from django.utils.translation import gettext as _
from tqdm import tqdm

from cardbase.catalogue.access import game_for_command
from cardbase.core.problems import describe_problem
from cardbase.management.base import SiteCommand
from cardbase.workshop.art.fetching import fetch_art

_LONGEST_PAUSE = 3_600
_PICTURES_PER_LINE = 50  # Of progress, where there is no terminal for a bar.


class Command(SiteCommand):
    help = "Download the pictures whose addresses are in the game's art and image columns."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("game", metavar="GAME")
        parser.add_argument(
            "--pause",
            type=seconds,
            default=0.2,
            metavar="SECONDS",
            help=_("the time to wait between pictures"),
        )
        parser.add_argument(
            "--allow-private-hosts",
            action="store_true",
            help=_("also fetch from this computer and from private networks"),
        )

    def run(self, **options: Any) -> None:
        game = game_for_command(options["game"])
        with tqdm(unit="", leave=False, disable=not self.stderr.isatty()) as bar:

            def advance(done: int, total: int) -> None:
                bar.total = total
                bar.update(done - bar.n)
                if bar.disable and done and done % _PICTURES_PER_LINE == 0:
                    line = _("Pictures tried: %(done)s of %(total)s.")
                    self.stderr.write(line % {"done": done, "total": total}, style_func=str)

            report = fetch_art(
                game,
                pause=options["pause"],
                allow_private=options["allow_private_hosts"],
                progress=advance,
            )
        for failure in report.failures:
            self.stderr.write(describe_problem(failure), style_func=str)
        counts = {"fetched": report.fetched, "had": report.had, "failed": len(report.failures)}
        if not any(counts.values()):
            self.stdout.write(_("No card has an address in its art or image column."))
            return
        line = _("Pictures: %(fetched)s fetched, %(had)s already here, %(failed)s failed.")
        self.stdout.write(line % counts)
        if report.failures:
            self.answer_no()


def seconds(text: str) -> float:
    if not 0 <= float(text) <= _LONGEST_PAUSE:
        raise ArgumentTypeError(_("give from 0 to %(limit)s seconds") % {"limit": _LONGEST_PAUSE})
    return float(text)
