"""Writes a print's file, in the form that was ordered."""

from typing import BinaryIO

from cardbase.printing import Progress
from cardbase.printing.outputs.card_images import write_card_images
from cardbase.printing.sheets.pages import PrintReport, calibration_sheet
from decks.printing.choosing import Selection
from decks.printing.options import CALIBRATION, COCKATRICE, IMAGES, PDF, TABLETOP
from decks.printing.preflight import Finding, findings_of

ENDINGS = {
    **dict.fromkeys((PDF, CALIBRATION), ".pdf"),
    **{form: f"-{form}.zip" for form in (IMAGES, TABLETOP, COCKATRICE)},
}


def write_print(selection: Selection, out: BinaryIO, progress: Progress) -> list[Finding]:
    """Write the file, and return the preflight's findings on the way. Reads no database."""
    order, copies, press = selection.order, selection.copies, selection.snapshot.press
    if order.form == CALIBRATION:
        calibration_sheet(out, order.sheet, press.layout)
        return []
    if order.form == PDF:
        report = press.sheets(copies, out, order.sheet, progress)
    else:
        report = _write_pictures(selection, out, progress)
    return findings_of(selection, report.problems)


def _write_pictures(selection: Selection, out: BinaryIO, progress: Progress) -> PrintReport:
    # These are slow to import, and most prints are for paper.
    from cardbase.printing.outputs.cockatrice import write_cockatrice
    from cardbase.printing.outputs.tabletop import write_tabletop
    from decks.printing.online import cockatrice_catalogue, stacks_of

    order, copies, press = selection.order, selection.copies, selection.snapshot.press
    if order.form == TABLETOP:
        name, stacks = selection.name, stacks_of(press, copies, selection.groups)
        return write_tabletop(press, stacks, out, order.sheet, name, order.tabletop, progress)
    if order.form == COCKATRICE:
        catalogue = cockatrice_catalogue(selection.snapshot, selection.deck_files)
        return write_cockatrice(press, copies, out, order.sheet, catalogue, progress)
    return write_card_images(press, copies, out, order.sheet, order.images, progress)
