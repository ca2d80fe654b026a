"""A number as a format code of ECMA-376 shows it, with English separators."""

import operator
import re
from decimal import ROUND_HALF_UP, Context, Decimal
from fractions import Fraction
from math import isfinite

from cardbase.spreadsheets.reading.grids import formatted
from cardbase.spreadsheets.reading.workbooks.date_formats import DATE_CODE, show_date

# The codes that a file gives by number. A date in the reader's own locale becomes ISO 8601.
BUILT_IN = {
    1: "0",
    2: "0.00",
    3: "#,##0",
    4: "#,##0.00",
    9: "0%",
    10: "0.00%",
    11: "0.00E+00",
    **dict.fromkeys((5, 6), "$#,##0;($#,##0)"),
    **dict.fromkeys((7, 8), "$#,##0.00;($#,##0.00)"),
    12: "# ?/?",
    13: "# ??/??",
    15: "d-mmm-yy",
    16: "d-mmm",
    17: "mmm-yy",
    18: "h:mm AM/PM",
    19: "h:mm:ss AM/PM",
    20: "h:mm",
    21: "h:mm:ss",
    22: "yyyy-mm-dd h:mm",
    41: '#,##0;(#,##0);"-"',
    42: '$#,##0;$(#,##0);$"-"',
    43: '#,##0.00;(#,##0.00);"-"',
    44: '$#,##0.00;$(#,##0.00);$"-"',
    45: "mm:ss",
    46: "[h]:mm:ss",
    47: "mm:ss.0",
    48: "##0.0E+0",
    **dict.fromkeys((14, *range(27, 32), 36, *range(50, 59)), "yyyy-mm-dd"),
    **dict.fromkeys((37, 38), "#,##0;(#,##0)"),
    **dict.fromkeys((39, 40), "#,##0.00;(#,##0.00)"),
}
_LONGEST_CODE = 255  # As in Excel.
_TOKEN = re.compile(
    rf'"[^"]*"?|[\\_*].|general|e[+-]|{DATE_CODE}|\[[^\]]*\]|.', re.IGNORECASE | re.DOTALL
)
_IS_DATE = re.compile(DATE_CODE, re.IGNORECASE)
_CONDITION = re.compile(r"\[(<=|>=|<>|<|>|=)\s*(-?\d+(?:\.\d+)?)\]")
_COMPARISONS = {
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "=": operator.eq,
    "<>": operator.ne,
}
_PLACES = frozenset("0#?")
_PADDING = {"0": "0", "#": "", "?": " "}
# Over a section with each token as one character, and `x` for any longer one.
_FRACTION = re.compile(r"(?:([0#?,]+)[ x]+)?([0#?]+) ?/ ?([1-9]\d{0,5}|[0#?]{1,6})")
_EXACT = Context(prec=2_000, rounding=ROUND_HALF_UP)


class NumberFormat:
    def __init__(self, code: str, *, from_1904: bool = False) -> None:
        self._from_1904 = from_1904
        self._sections: list[list[str]] = [[]]
        for token in _TOKEN.findall(code if 0 < len(code) <= _LONGEST_CODE else "General"):
            if token == ";":
                self._sections.append([])
            else:
                self._sections[-1].append(token)
        self._sections = [each for each in self._sections[:3] if "@" not in each] or [["General"]]

    def show(self, saved: str) -> str:
        """Give the text for a number as the file saves it."""
        try:
            value = float(saved)
        except ValueError:
            return saved
        plain = f"{value:.15g}"
        if not isfinite(value):
            return saved
        section, has_sign = self._section(value)
        if any(map(_IS_DATE.fullmatch, section)):
            shown, day = show_date(section, value, _literal, from_1904=self._from_1904)
            return formatted(shown.strip(), day) if day else plain
        shown = _show_number(section, abs(Decimal(plain))).strip()
        is_zero = any(token in _PLACES for token in section) and not re.search("[1-9]", shown)
        # A format that hides the number must not lose it.
        return formatted(f"-{shown}" if has_sign and not is_zero else shown, plain) or plain

    def _section(self, value: float) -> tuple[list[str], bool]:
        """Choose the section for the value, and tell whether a minus sign goes before it."""
        sections = self._sections
        if any(_CONDITION.fullmatch(token) for token in sections[0]):
            for section in sections:
                found = next(filter(None, map(_CONDITION.fullmatch, section)), None)
                if not found or _COMPARISONS[found[1]](value, float(found[2])):
                    only_negative = found and found[1] in ("<", "<=") and float(found[2]) <= 0
                    return section, value < 0 and not only_negative
            return ["General"], value < 0
        if value < 0 and len(sections) > 1:
            return sections[1], False
        return sections[2 if value == 0 and len(sections) > 2 else 0], value < 0


def _literal(token: str) -> str:
    if token.startswith("[$"):  # A currency and a locale: `[$€-407]`.
        return token[2:-1].partition("-")[0]
    if len(token) == 1:
        return token
    return {'"': token.strip('"'), "\\": token[1], "_": " ", "*": "", "[": ""}.get(token[0], token)


def _show_number(tokens: list[str], value: Decimal) -> str:
    if _PLACES.isdisjoint(tokens):
        general = f"{float(value):.15g}"
        return "".join(general if each.lower() == "general" else _literal(each) for each in tokens)
    value = _EXACT.multiply(value, 100 if "%" in tokens else 1)
    outline = "".join(token if len(token) == 1 else "x" for token in tokens)
    if found := _FRACTION.search(outline):
        before, after = tokens[: found.start()], tokens[found.end() :]
        fraction = _fraction(Fraction(value), found[1], found[3])
        return "".join([*map(_literal, before), fraction, *map(_literal, after)])
    mark = next((at for at, token in enumerate(tokens) if token.lower() in ("e+", "e-")), None)
    if mark is None:
        return _decimal(tokens, value)
    step = max(sum(map(outline[:mark].partition(".")[0].count, _PLACES)), 1)
    decimals = sum(map(outline[:mark].partition(".")[2].count, _PLACES))
    power = value.adjusted() // step * step if value else 0
    if _rounded(value.scaleb(-power), decimals) >= 10**step:
        power += step
    sign = "-" if power < 0 else tokens[mark][1].strip("-")
    exponent = _whole(tokens[mark + 1 :], str(abs(power)))
    return f"{_decimal(tokens[:mark], value.scaleb(-power))}{tokens[mark][0]}{sign}{exponent}"


def _rounded(value: Decimal, decimals: int) -> Decimal:
    return value.quantize(Decimal(1).scaleb(-decimals), context=_EXACT)


def _decimal(tokens: list[str], value: Decimal) -> str:
    point = tokens.index(".") if "." in tokens else len(tokens)
    places = [at for at, token in enumerate(tokens) if token in _PLACES] or [0]
    grouped = "," in tokens[places[0] : min(places[-1], point)]
    end = places[-1] + 1
    while tokens[end : end + 1] == [","]:  # Each comma after the digits means thousands.
        value, end = value.scaleb(-3), end + 1
    left = [
        each for at, each in enumerate(tokens[:point]) if each != "," or not places[0] < at < end
    ]
    right = [each for at, each in enumerate(tokens[point:], point) if each != "," or at >= end][1:]
    decimals = sum(token in _PLACES for token in right)
    whole, _, part = f"{_rounded(value, decimals):f}".partition(".")
    digits = list(part.rstrip("0"))
    after = "".join(
        (digits.pop(0) if digits else _PADDING[token]) if token in _PLACES else _literal(token)
        for token in right
    )
    has_point = point < len(tokens) and (part.strip("0") or "0" in right or not decimals)
    return _whole(left, whole.lstrip("0"), grouped=grouped) + "." * bool(has_point) + after


def _whole(tokens: list[str], digits: str, *, grouped: bool = False) -> str:
    """Fill the places from the right. The first takes all the digits that are left over."""
    places = [at for at, token in enumerate(tokens) if token in _PLACES]
    shown = list(map(_literal, tokens))
    if not places:
        return "".join(shown) + digits
    count = 0
    for at in reversed(places):
        cut = 0 if at == places[0] else -1
        digits, taken = digits[:cut], digits[cut:] or _PADDING[tokens[at]]
        shown[at] = ""
        for digit in reversed(taken):
            comma = grouped and digit != " " and count > 0 and count % 3 == 0
            shown[at], count = digit + "," * comma + shown[at], count + 1
    return "".join(shown)


def _fraction(value: Fraction, whole_places: str | None, below: str) -> str:
    if below[0] in _PLACES:
        near = value.limit_denominator(10 ** len(below) - 1)
        top, bottom = near.numerator, near.denominator
    else:
        top, bottom = int(value * int(below) + Fraction(1, 2)), int(below)
    if not whole_places:
        return f"{top}/{bottom}"
    whole, top = divmod(top, bottom)
    if not top:
        return str(whole)
    return f"{whole} {top}/{bottom}" if whole or "0" in whole_places else f"{top}/{bottom}"
