"""The options of a print, as the command's help and the API's schema list them."""

from typing import NamedTuple

from cardbase.printing.outputs.card_images import SHOPS
from cardbase.printing.sheets.options import CARD_SIZES, CHOICES, PAPERS
from decks.printing.orders import FORMS


class Option(NamedTuple):
    kind: type
    about: str
    choices: tuple[str, ...] = ()


OPTIONS = {
    "query": Option(str, "each matching card once"),
    "edition": Option(str, "each printing of an edition once"),
    "box": Option(bool, "each printing `copies` times"),
    "cards": Option(str, "chosen cards with counts, a line each, as in a decklist"),
    "reference": Option(bool, "add reference cards: turn order and keywords"),
    "changed": Option(bool, "only what is new or reworded since your last print of it"),
    "since": Option(str, "only cards added or reworded on or after this day (YYYY-MM-DD)"),
    "form": Option(str, "what to make; pdf by default", FORMS),
    "paper": Option(str, f"{', '.join(PAPERS)}, or WxH in mm; a4 by default"),
    "orientation": Option(str, "of the paper; auto by default", CHOICES["orientation"]),
    "card": Option(str, f"{', '.join(CARD_SIZES)}, or WxH in mm; the layout's by default"),
    "landscape": Option(bool, "cards wider than they are high"),
    "gap": Option(float, "between cards, in mm; 0 by default"),
    "bleed": Option(float, "around each card, in mm; 0 by default"),
    "margin": Option(float, "that the printer cannot reach, in mm; 5 by default"),
    "marks": Option(str, "for cutting; crosses by default", CHOICES["marks"]),
    "backs": Option(str, "duplex on an edge, or folded; none by default", CHOICES["backs"]),
    "offset_x": Option(float, "moves duplex backs to the right, in mm; remembered"),
    "offset_y": Option(float, "moves duplex backs down, in mm; remembered"),
    "low_ink": Option(bool, "no art and no fills"),
    "reminders": Option(bool, "reminder text, where the layout has it; on by default"),
    "shop": Option(str, "images at a print shop's size", tuple(SHOPS)),
    "dpi": Option(int, "of images; 300 by default"),
    "base_url": Option(str, "where you will host the Tabletop Simulator sheets"),
    "strict": Option(bool, "make no file if the preflight finds anything"),
}
