"""Writing a print's file, and remembering that it was made."""

from typing import BinaryIO

from cardbase.printing.outputs.card_images import write_card_images
from cardbase.printing.sheets.pages import calibration_sheet
from decks.printing.choosing import Selection
from decks.printing.copies import Progress
from decks.printing.history import PrintHistory
from decks.printing.orders import CALIBRATION, IMAGES, PDF, TABLETOP
from decks.printing.preflight import Finding, findings_of

ENDINGS = {PDF: ".pdf", IMAGES: "-images.zip", TABLETOP: "-tabletop.zip", CALIBRATION: ".pdf"}


def write_print(selection: Selection, out: BinaryIO, progress: Progress) -> list[Finding]:
    """Gives the preflight's findings too, so that no card is laid out twice. Reads no database."""
    order, faces, press = selection.order, selection.faces, selection.snapshot.press
    if order.form == CALIBRATION:
        calibration_sheet(out, order.sheet, press.layout)
        return []
    if order.form == IMAGES:
        report = write_card_images(press, faces, out, order.sheet, order.images, progress)
    elif order.form == TABLETOP:
        from cardbase.printing.outputs.tabletop import write_tabletop

        name, base_url = selection.name, order.base_url
        report = write_tabletop(press, faces, out, order.sheet, name, base_url, progress)
    else:
        report = press.sheets(faces, out, order.sheet, progress)
    return findings_of(selection, report.problems)


def remember(selection: Selection, memory: PrintHistory) -> None:
    """Call this once the file is whole. Only sheets count as a print."""
    order = selection.order
    if order.sets_offset:
        memory.keep_offset(order.sheet.offset_x, order.sheet.offset_y)
    if order.form == PDF:
        for part in selection.parts:
            memory.keep_print(selection.game, part.subject, part.wanted, part.faces)
