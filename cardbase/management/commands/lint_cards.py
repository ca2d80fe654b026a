from typing import Any

from django.core.management.base import CommandParser
from django.utils.translation import gettext as _

from cardbase.management.base import SiteCommand
from cardbase.workshop.report.findings import Finding, report_json, text_findings, worded
from rules.analysis.lint import lint


class Command(SiteCommand):
    help = "Review a game's cards. Exits with 1 if a check fails or some text does not fit."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("game", metavar="GAME")
        parser.add_argument("--json", action="store_true", help="write the report as JSON")

    def run(self, **options: Any) -> None:
        snapshot = self.snapshot(options["game"])
        pool = snapshot.pool
        findings, cards = lint(pool), pool.search()
        listed = [*worded(pool, findings), *text_findings(snapshot, cards)]
        listed.sort(key=lambda finding: not finding.is_error)
        if options["json"]:
            self.write_json(report_json(pool, findings, listed))
        else:
            self._write_lines(listed, len(cards))
        if any(finding.is_error for finding in listed):
            self.answer_no()

    def _write_lines(self, listed: list[Finding], cards: int) -> None:
        for finding in listed:
            pattern = _("Error: %(message)s") if finding.is_error else _("Remark: %(message)s")
            self.stdout.write(pattern % {"message": finding.message})
        errors = sum(finding.is_error for finding in listed)
        totals = {"cards": cards, "errors": errors, "remarks": len(listed) - errors}
        self.stdout.write(_("Cards: %(cards)s. Errors: %(errors)s. Remarks: %(remarks)s.") % totals)
