"""Parsing JSON."""

import json
import re
from typing import Any

from cardbase.spreadsheets.reading.grids import Budget
from cardbase.spreadsheets.reading.nested.values import make_object, too_deep
from rules import InputError, Problem

_START = re.compile(
    r'\s*(?:[\[{]\s*/[/*]|\[\s*[{\]]|\{\s*["}]|\[\s*(?:\[\s*)?"[^"\n]*"\s*[,\]]'
    r"|\[\s*\[\s*(?:null|true|false|-?[\d.]+)\s*,)"
)
_SPACE = re.compile(r"(?:\s|//.*)*+")  # Comments too, outside the values.
_TEXT = r'(?P<text>"(?:[^"\\]++|\\.)*+"?)'
_COMMENT = re.compile(rf"{_TEXT}|//[^\n]*|/\*.*?(?:\*/|\Z)", re.DOTALL)
_LAST_COMMA = re.compile(rf"{_TEXT}|,(?=\s*+[\]}}])", re.DOTALL)
# Numbers stay as they were written, and NaN is how some programs write a blank.
_DECODER = json.JSONDecoder(
    parse_int=str,
    parse_float=str,
    parse_constant=lambda text: None if text == "NaN" else text,
    object_pairs_hook=make_object,
    strict=False,  # A line break typed inside a text.
)


def is_json(text: str) -> bool:
    return bool(_START.match(text, _after_space(text, 0)))


def parse_json(text: str, budget: Budget) -> Any:
    """One value, or the list of several that follow one another."""
    budget.spend("values", cells=sum(map(text.count, ",[{")))
    try:
        try:
            values = _values(text)
        except json.JSONDecodeError:
            values = _values(_as_strict(text))
    except json.JSONDecodeError as error:
        raise InputError(Problem("sheet_bad_json", line=error.lineno)) from None
    except RecursionError:
        raise too_deep(budget.limits) from None
    if _nests_deeper(values, budget.limits.sheet_depth):
        raise too_deep(budget.limits)
    return values[0] if len(values) == 1 else values


def _values(text: str) -> list[Any]:
    values, at = [], 0
    while (at := _after_space(text, at)) < len(text):
        value, at = _DECODER.raw_decode(text, at)
        values.append(value)
    return values


def _as_strict(text: str) -> str:
    """Drop the comments and last commas that people type. Every line keeps its number."""
    for slip in (_COMMENT, _LAST_COMMA):
        text = slip.sub(lambda found: found["text"] or "\n" * found[0].count("\n"), text)
    return text


def _after_space(text: str, at: int) -> int:
    return space.end() if (space := _SPACE.match(text, at)) else at


def _nests_deeper(values: list[Any], depth: int) -> bool:
    level: list[Any] = [values]
    for _ in range(depth + 1):
        level = [
            inner
            for each in level
            for inner in (each.values() if isinstance(each, dict) else each)
            if isinstance(inner, (dict, list))
        ]
    return bool(level)
