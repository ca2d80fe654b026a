"""A count of days as the date or time that a format code shows, with English names."""

import re
from collections.abc import Callable
from datetime import datetime, timedelta

_UNIT = re.compile(r"\[(?:h+|m+|s+)\]|y+|m+|d+|h+|s+")
DATE_CODE = f"am/pm|a/p|{_UNIT.pattern}"
# Those of `calendar` follow the locale of this computer.
_MONTHS = (
    *("January", "February", "March", "April", "May", "June", "July", "August", "September"),
    *("October", "November", "December"),
)
_DAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
_SECONDS = {"h": 3600, "m": 60, "s": 1}
_LAST_DAY = 2_950_000  # In the year 9976.


def show_date(
    tokens: list[str], days: float, literal: Callable[[str], str], *, from_1904: bool
) -> tuple[str, str]:
    """Give the text, and the moment in ISO 8601. Both are blank if there is no such date."""
    if not 0 <= days < _LAST_DAY:
        return "", ""
    # Excel counts a 29 February 1900.
    start = datetime(1904, 1, 1) if from_1904 else datetime(1899, 12, 31 if days < 60 else 30)
    elapsed = timedelta(milliseconds=round(days * 86_400_000))
    moment = start + elapsed
    codes = [token.lower() for token in tokens]
    units = [(at, code.strip("[]")[0]) for at, code in enumerate(codes) if _UNIT.fullmatch(code)]
    minutes = {
        at
        for place, (at, _) in enumerate(units)
        if (place and units[place - 1][1] == "h") or [u for _, u in units[place + 1 :][:1]] == ["s"]
    }
    hour = (moment.hour % 12 or 12) if {"am/pm", "a/p"} & set(codes) else moment.hour
    decimals = iter(f"{moment.microsecond:06}")
    shown = []
    for at, code in enumerate(codes):
        if code in ("am/pm", "a/p"):
            shown.append(tokens[at].split("/")[moment.hour >= 12])
        elif not _UNIT.fullmatch(code):
            shown.append(next(decimals, "0") if code == "0" else literal(tokens[at]))
        elif code[0] == "[":
            shown.append(f"{int(elapsed.total_seconds()) // _SECONDS[code[1]]:0{len(code) - 2}}")
        else:
            shown.append(_unit(code, moment, hour, is_minute=at in minutes))
    return "".join(shown), moment.isoformat(" ").removesuffix(" 00:00:00")


def _unit(code: str, moment: datetime, hour: int, *, is_minute: bool) -> str:
    unit, length = code[0], len(code)
    if unit == "y":
        return str(moment.year) if length > 2 else f"{moment.year % 100:02}"
    if unit in "md" and length > 2:
        name = _MONTHS[moment.month - 1] if unit == "m" else _DAYS[moment.weekday()]
        return name[:3] if length == 3 else name[0] if code == "mmmmm" else name
    month_or_minute = moment.minute if is_minute else moment.month
    number = {"m": month_or_minute, "d": moment.day, "h": hour, "s": moment.second}[unit]
    return f"{number:0{min(length, 2)}}"
