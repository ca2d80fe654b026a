"""The name and count on a line that stands outside its list."""

import rules
from rules.decklist.lines import CardLine, read_card_line
from rules.decklist.reader import find_heading

_BULLETS_AND_EMPHASIS = " *_-–—+>•·◦▪●‣"


def read_line(pool: rules.CardPool, text: str) -> CardLine:
    text = text.strip(_BULLETS_AND_EMPHASIS) or text
    prefix, _, rest = text.partition(":")
    if rest.strip() and find_heading(pool.game, prefix):
        text = rest.strip()
    # What is left of a foil mark, or of `2 *Imp*`.
    return read_card_line(pool, text.removesuffix(" *F").replace("*", ""))
