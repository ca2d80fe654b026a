"""JSON: a list of objects, or an object that holds one beside the tables that it refers to."""

import json
import re
from collections.abc import Iterator, Mapping
from typing import Any

from cardbase.core.limits import SiteLimits
from cardbase.spreadsheets.reading.grids import (
    Grid,
    HeaderScore,
    Items,
    check_area,
    check_characters,
    check_marks,
    check_row,
)
from rules import InputError, Problem
from rules.folding import singulars

_Objects = list[dict[str, Any]]

_START = re.compile(r'\s*(?:\[\s*[{\]]|\{\s*["}]|\[\s*(?:\[\s*)?"[^"\n]*"\s*[,\]])')
_SPACE = re.compile(r"(?:\s|//.*)*+")  # Comments too, outside the values.
_NEVER_IN_TEXT = re.compile("[\x00-\x08\ud800-\udfff]")
_ID_SUFFIX = re.compile(r"(?:[_ -]ids?|Ids?|IDs?)$")
_NAME_KEYS = ("name", "title", "label", "slug")
_DEEPEST_LIST = 4
_OBJECTS_TO_FIND_KEYS = 50
# Numbers stay as they were written, and NaN is how some programs write a blank.
_DECODER = json.JSONDecoder(parse_int=str, parse_float=str, parse_constant=lambda _: None)


def is_json(text: str) -> bool:
    return bool(_START.match(text, _after_space(text, 0)))


def _after_space(text: str, at: int) -> int:
    return space.end() if (space := _SPACE.match(text, at)) else at


def read_json(text: str, score: HeaderScore, limits: SiteLimits) -> Grid:
    check_marks(text, ",[{", limits)
    try:
        document = _parse(text)
        if isinstance(document, list) and document and all(isinstance(r, list) for r in document):
            return Grid([[_cell(value) for value in row] for row in document])
        return _read_objects(dict(_lists(document, "", 0)), score, limits)
    except json.JSONDecodeError as error:
        raise InputError(Problem("sheet_bad_json", line=error.lineno)) from None
    except RecursionError:
        raise InputError(Problem("sheet_bad_json")) from None


def _parse(text: str) -> Any:
    """One value, or the list of several that follow one another."""
    values, at = [], 0
    while (at := _after_space(text, at)) < len(text):
        value, at = _DECODER.raw_decode(text, at)
        values.append(value)
    return values[0] if len(values) == 1 else values


def _lists(value: Any, key: str, depth: int) -> Iterator[tuple[str, _Objects]]:
    if isinstance(value, dict) and depth < _DEEPEST_LIST:
        if len(value) > 1 and all(isinstance(each, dict) for each in value.values()):
            yield key, [{"id": own, **each} if depth else each for own, each in value.items()]
        for name, each in value.items():
            yield from _lists(each, name, depth + 1)
    elif isinstance(value, list) and any(value) and all(isinstance(v, dict | None) for v in value):
        yield key, [each or {} for each in value]


def _read_objects(lists: dict[str, _Objects], score: HeaderScore, limits: SiteLimits) -> Grid:
    if not lists:
        raise InputError(Problem("no_objects"))

    def merit(name: str) -> tuple[int, int]:
        return score(_keys(lists[name][:_OBJECTS_TO_FIND_KEYS])), len(lists[name])

    chosen = max(lists, key=merit)
    check_row([], sum(map(bool, lists[chosen])), 1, limits)
    objects = [_flatten(each) for each in lists.pop(chosen)]
    keys = _keys(objects)
    check_area(len(keys) * len(objects), limits)
    named = {name: _names_by_id(table) for name, table in lists.items()}
    tables = {form: names for name, names in named.items() for form in singulars(name)}
    grid = Grid([], keyed=True)
    columns, looked_up = [], 0
    for key in keys:
        cells = [_cell(each.get(key)) for each in objects]
        stem = _ID_SUFFIX.sub("", key)
        names = next((tables[form] for form in singulars(stem) if form in tables), {})
        if names and (ids := _ids(cells, names)):
            if stray := next((each for each in ids if each not in names), None):
                grid.notices.append(Problem("ids_not_in_table", {"name": key, "id": stray}))
                continue
            looked_up += sum(len(names[each]) for cell in cells for each in cell.splitlines())
            check_characters(looked_up, limits)
            cells = [_items([names[each] for each in cell.splitlines()]) for cell in cells]
            key = key if stem in keys else stem
        columns.append([key, *cells])
    grid.records = [list(cells) for cells in zip(*columns, strict=True)]
    return grid


def _keys(objects: _Objects) -> list[str]:
    keys = list(dict.fromkeys(key for each in objects for key in each))
    if _NEVER_IN_TEXT.search("".join(keys)):
        raise InputError(Problem("not_text"))
    return keys


def _flatten(row: dict[str, Any]) -> dict[str, Any]:
    """An inner object without a name, such as `stats`, gives columns of its own."""
    flat: dict[str, Any] = {}
    for key, value in row.items():
        if isinstance(value, dict) and not _name(value):
            flat |= {(f"{key} {k}" if k in row else k): v for k, v in value.items()}
        else:
            flat[key] = value
    return flat


def _names_by_id(table: _Objects) -> dict[str, str]:
    return {_cell(each["id"]): name for each in table if "id" in each and (name := _name(each))}


def _ids(cells: list[str], names: Mapping[str, str]) -> list[str]:
    """The column's values, if they are ids and not names already."""
    values = list(dict.fromkeys(each for cell in cells for each in cell.splitlines()))
    return values if all(each in names or each.isdigit() for each in values) else []


def _name(value: dict[str, Any]) -> str:
    return next((_cell(value[key]) for key in _NAME_KEYS if isinstance(value.get(key), str)), "")


def _cell(value: Any) -> str:
    if isinstance(value, str):
        if _NEVER_IN_TEXT.search(value):
            raise InputError(Problem("not_text"))
        return value.replace("\r\n", "\n").replace("\r", "\n").strip()
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, list):
        return _items([_cell(each) for each in value])
    return _name(value) if isinstance(value, dict) else ""


def _items(values: list[str]) -> str:
    return Items("\n".join(filter(None, values)))
