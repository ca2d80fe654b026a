"""Which of a game's own columns play, and so belong on a card's face.

A column plays unless one of these tests finds a reason against it: a stray value on a face is seen
and mended, and a missing one is not.
"""

from enum import StrEnum
from itertools import compress

from cardbase.spreadsheets.card_rows.headers import has_mark, is_all_mark, roles_of
from cardbase.spreadsheets.proposals import tallies as cell
from cardbase.spreadsheets.proposals.cell_columns import SOME
from cardbase.spreadsheets.proposals.sheets import Sheet
from cardbase.spreadsheets.proposals.tallies import share
from cardbase.spreadsheets.proposals.visibility.filing import is_for_filing, says_what_happens
from cardbase.spreadsheets.proposals.visibility.program_data import is_for_a_program
from cardbase.spreadsheets.proposals.visibility.repeats import adds_nothing


class Shown(StrEnum):
    FACE = "face"
    OFF = "off"
    PRIVATE = "private"


def propose_showing(sheet: Sheet, header: str) -> tuple[Shown, bool]:
    """Give where a column shows, and whether it belongs to the printing."""
    if _are_notes(sheet, header) or _is_personal(sheet, header):
        return Shown.PRIVATE, True
    if is_for_filing(sheet, header) or is_for_a_program(sheet, header):
        return Shown.OFF, True
    if has_mark(sheet.short_header(header), "reference") or adds_nothing(sheet, header):
        return Shown.OFF, False
    return Shown.FACE, False


def _are_notes(sheet: Sheet, header: str) -> bool:
    tally = sheet.tallies[header]
    if tally and share(tally, cell.has_letters) <= 0.5:
        return False
    if is_all_mark(header, "musings"):
        return _annotates_the_text(sheet, header)
    # A `Prompt` asks the players something, unless it tells an illustrator what to paint.
    may_play = "text" in roles_of(header) and share(tally, cell.is_an_art_brief) <= SOME
    return has_mark(header, "notes") and not (may_play or says_what_happens(header, tally))


def _annotates_the_text(sheet: Sheet, header: str) -> bool:
    """Whether a few cards have a phrase here, and each has a text as well."""
    if sheet.text_header in ("", header) or sheet.is_filled(header):
        return False
    beside = compress(sheet.cells[sheet.text_header], sheet.cells[header])
    return all(beside) and share(sheet.tallies[header], cell.is_phrase) > 0.5


def _is_personal(sheet: Sheet, header: str) -> bool:
    # A picture may be called `imp@2x.png`.
    are_emails = sheet.mostly(header, lambda text: cell.is_email(text) and not cell.is_file(text))
    return are_emails or header in sheet.account_headers
