"""Places an icon as many times as a card's number says."""

from math import ceil

from cardbase.printing.drawing.steps import Rect

PLAIN = "coin"  # For a card whose look has no symbol.
_MOST = 20  # Nobody counts more at a glance, so a larger number is written out.
_PITCH = 1.12  # From one icon to the next, in multiples of their side.


def count_of(value: str) -> int | None:
    """Read how many icons a value asks for. None is for a value to write out, such as X or -1."""
    digits = value.strip()
    is_count = digits.isdecimal() and len(digits) <= len(str(_MOST)) and int(digits) <= _MOST
    return int(digits) if is_count else None


def squares(count: int, rect: Rect, align: str) -> list[Rect]:
    """Place the icons along the box's longer side, in as many rows as make them largest."""
    if rect.height > rect.width:
        lying = squares(count, Rect(rect.y, rect.x, rect.height, rect.width), align)
        return [Rect(each.y, each.x, each.height, each.width) for each in lying]

    def side_in(rows: int) -> float:
        return min(rect.width / _length(ceil(count / rows)), rect.height / _length(rows))

    rows = max(range(1, count + 1), key=side_in)
    side, in_a_row = side_in(rows), ceil(count / rows)
    share = {"left": 0, "center": 0.5, "right": 1}[align]
    top = rect.y + (rect.height - side * _length(rows)) / 2
    places = []
    for number in range(count):
        row, place = divmod(number, in_a_row)
        spare = rect.width - side * _length(min(in_a_row, count - row * in_a_row))
        x, y = rect.x + spare * share + place * _PITCH * side, top + row * _PITCH * side
        places.append(Rect(x, y, side, side))
    return places


def _length(icons: int) -> float:
    return (icons - 1) * _PITCH + 1
