"""Counts what a print will take, and finds what is wrong with it, before any paper is spent."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from django.utils.translation import gettext as _

from cardbase.catalogue.wording.verdicts import describe_unknown
from cardbase.core.problems import describe_problem
from cardbase.printing import Progress
from cardbase.printing.faces.styles import FaceStyle
from cardbase.printing.faces.summary import summarised
from cardbase.printing.sheets.pages import count_sheets
from decks.printing.choosing import Selection
from decks.printing.options import COCKATRICE, IMAGES, PDF, TABLETOP
from rules import Problem
from rules.links import REVERSE, TOKENS


@dataclass(frozen=True)
class Finding:
    code: str
    card: str | None
    message: str


@dataclass(frozen=True)
class Counts:
    cards: int
    pages: int | None = None  # Only sheets of cards have pages.
    sheets: int | None = None


def count(selection: Selection) -> Counts:
    """Count cards, pages and sheets. Raises InputError if the card does not fit the paper."""
    cards = len(selection.copies)
    if selection.order.form != PDF:
        return Counts(cards)
    counted = count_sheets(selection.snapshot.layout, selection.order.sheet, cards)
    return Counts(cards, counted.pages, counted.sheets)


def style_of(selection: Selection) -> FaceStyle:
    order = selection.order
    style = order.sheet.style(selection.snapshot.layout)
    if order.form in (TABLETOP, COCKATRICE):
        return replace(style, bleed=0)
    return order.images.style(style) if order.form == IMAGES else style


def face_problems(selection: Selection, progress: Progress | None = None) -> Iterator[Problem]:
    """Find problems by laying each different card out, which is most of the work of printing it."""
    snapshot, style = selection.snapshot, style_of(selection)
    different = dict.fromkeys(selection.copies)
    backs = {}
    for done, copy in enumerate(different, start=1):
        yield from snapshot.press.face(*copy, style).problems
        if selection.order.has_backs:
            backs[snapshot.press.behind_key(*copy)] = copy
        if progress:
            progress(done, len(different))
    for copy in backs.values():
        yield from snapshot.press.behind(*copy, style).problems


def findings_of(selection: Selection, problems: Iterable[Problem]) -> list[Finding]:
    """Word the lists' unknown lines, and then each different problem of the cards."""
    findings = []
    for name, line in selection.unknown:
        values = {"number": line.line, "why": describe_unknown(line)}
        message = _("Line %(number)s is not printed: %(why)s") % values
        findings.append(Finding("unknown_line", None, f"{name}: {message}" if name else message))
    summed = [*_broken_links(selection), *summarised(problems)]
    found = (Finding(p.code, p.values.get("name"), describe_problem(p)) for p in summed)
    return findings + list(dict.fromkeys(found))


def _broken_links(selection: Selection) -> Iterator[Problem]:
    links = selection.snapshot.pool.links
    for card in dict.fromkeys(copy[0] for copy in selection.copies):
        for column in (REVERSE, TOKENS) if selection.order.tokens else (REVERSE,):
            for text in links.unknown(card, column):
                yield Problem("linked_card_missing", {"name": card.name, "other": text})
