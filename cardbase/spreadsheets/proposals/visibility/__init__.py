"""Which of a game's own columns play, and so belong on a card's face.

A column plays unless one of these tests finds a reason against it: a stray value on a face is seen
and mended, and a missing one is not.
"""

from enum import StrEnum

from cardbase.spreadsheets.card_rows.headers import has_mark, roles_of
from cardbase.spreadsheets.proposals import tallies as cell
from cardbase.spreadsheets.proposals.cell_columns import SOME
from cardbase.spreadsheets.proposals.sheets import Sheet
from cardbase.spreadsheets.proposals.tallies import share
from cardbase.spreadsheets.proposals.visibility.filing import is_for_filing
from cardbase.spreadsheets.proposals.visibility.program_data import is_for_a_program
from cardbase.spreadsheets.proposals.visibility.repeats import adds_nothing


class Shown(StrEnum):
    FACE = "face"
    OFF = "off"
    PRIVATE = "private"


def propose_showing(sheet: Sheet, header: str) -> tuple[Shown, bool]:
    """Give where a column shows, and whether it belongs to the printing."""
    tally = sheet.tallies[header]
    has_words = not tally or share(tally, cell.has_letters) > 0.5
    # A `Prompt` asks the players something, unless it tells an illustrator what to paint.
    may_play = "text" in roles_of(header) and share(tally, cell.is_an_art_brief) <= SOME
    if (has_mark(header, "notes") and has_words and not may_play) or _is_personal(sheet, header):
        return Shown.PRIVATE, True
    if is_for_filing(sheet, header) or is_for_a_program(sheet, header):
        return Shown.OFF, True
    if has_mark(header, "reference") or adds_nothing(sheet, header):
        return Shown.OFF, False
    return Shown.FACE, False


def _is_personal(sheet: Sheet, header: str) -> bool:
    # A picture may be called `imp@2x.png`.
    are_emails = sheet.mostly(header, lambda text: cell.is_email(text) and not cell.is_file(text))
    return are_emails or header in sheet.account_headers
