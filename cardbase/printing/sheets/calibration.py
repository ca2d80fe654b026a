"""Draws a two-sided sheet that shows how far a printer's backs are off."""

from typing import BinaryIO

from django.utils.translation import gettext as _

from cardbase.printing.drawing.colors import BLACK
from cardbase.printing.drawing.paths import circle, line
from cardbase.printing.drawing.pdf import Document
from cardbase.printing.drawing.steps import Group, Paint, Rect, Step
from cardbase.printing.options import options_of
from cardbase.printing.sheets.imposition import Grid
from cardbase.printing.sheets.margins import flip_name, legend, paper_name
from cardbase.printing.sheets.options import SheetOptions
from cardbase.printing.text.typesetting import BOLD, letter

_REACH = options_of(SheetOptions)["offset_x"].limits[1]
_APART = 26  # From the centre to each scale.
_DESIGN = 180  # The side of the square that the words are laid out in.


def draw_calibration(out: BinaryIO, grid: Grid) -> None:
    """Draw both pages. The cross is at the centre, which turning the paper over cannot move."""
    width, height = grid.paper
    document = Document(out, width, height, _("Calibration sheet"))
    document.ask_for_duplex(grid.options.backs)
    # Only words shrink on small paper. The scales are always true.
    shrink = min(1, (min(grid.paper) - 2 * grid.options.margin) / _DESIGN)
    sides = [(_cross(), _front_words(grid)), (_scales(grid), _back_words(grid))]
    for page, (drawing, words) in enumerate(sides, 1):
        steps = (*drawing, Group(tuple(words), matrix=(shrink, 0, 0, shrink, 0, 0)))
        centred = Group(steps, matrix=(1, 0, 0, 1, width / 2, height / 2))
        document.add_page([], [centred, *legend(grid, page, len(sides))])
    document.save()


def _cross() -> list[Step]:
    arm = _APART + _REACH
    return [Paint(line([(-arm, 0), (arm, 0)]) + line([(0, -arm), (0, arm)]), None, BLACK, 0.35)]


def _scales(grid: Grid) -> list[Step]:
    """Draw the scales. They ignore the offset in use, so a reading is the whole offset."""
    steps: list[Step] = []
    ticks = ""
    for n in range(-_REACH, _REACH + 1):
        end = -_APART + (5 if n % 5 == 0 else 3)
        ticks += line([(n, -_APART), (n, end)]) + line([(-_APART, n), (end, n)])
        if n % 5 == 0:
            label = f"{n:+}" if n else "0"
            steps += letter(label, Rect(n - 3, -_APART - 4, 6, 4), 7, align="center")
            steps += letter(label, Rect(-_APART - 7, n - 2, 6, 4), 7, align="right")
    steps += letter("x", Rect(_REACH + 3, -_APART - 1, 6, 6), 13, BOLD)
    steps += letter("y", Rect(-_APART, _REACH + 2, 6, 6), 13, BOLD)
    ring = circle(grid.options.offset_x, grid.options.offset_y, 1.5)
    return [*steps, Paint(ticks + ring, None, BLACK, 0.15)]


def _front_words(grid: Grid) -> list[Step]:
    way = _("Landscape") if grid.is_landscape else _("Portrait")
    return _words(
        _("Calibration sheet: front"),
        " · ".join([paper_name(grid), way, flip_name(grid)]),
        [
            _("Print both pages on one sheet, at actual size, as you will print the cards."),
            _("Then turn the sheet over, and follow the steps on the back."),
            _("Another printer, paper, orientation or edge needs a new sheet."),
        ],
    )


def _back_words(grid: Grid) -> list[Step]:
    offset = {"x": f"{grid.options.offset_x:g}", "y": f"{grid.options.offset_y:g}"}
    return _words(
        _("Calibration sheet: back"),
        _("The ring marks the offset in use: x = %(x)s mm, y = %(y)s mm.") % offset,
        [
            _("1. Hold the sheet against a light, with this side towards you and upright."),
            _("2. Read where the cross on the front passes through the x scale and the y scale."),
            _("3. Enter both numbers as the offset, with their signs: right and down are plus."),
            _("The offset is right when the centre of the cross lies in the ring."),
        ],
    )


def _words(title: str, subtitle: str, sentences: list[str]) -> list[Step]:
    left = -_DESIGN / 2
    steps: list[Step] = [
        *letter(title, Rect(left, -74, _DESIGN, 10), 18, BOLD, align="center"),
        *letter(subtitle, Rect(left, -63, _DESIGN, 7), 11, align="center"),
    ]
    for n, sentence in enumerate(sentences):
        steps += letter(sentence, Rect(left, 50 + 7 * n, _DESIGN, 7), 11, align="center")
    return steps
