"""A list of objects as columns, with a place for every leaf."""

from collections.abc import Iterator
from itertools import islice
from typing import Any

from cardbase.spreadsheets.reading.grids import Budget, HeaderScore, check_row, is_known
from cardbase.spreadsheets.reading.nested.lines import cell_text
from cardbase.spreadsheets.reading.nested.values import Object, keys_of, name_key, scalar_text, word

Column = tuple[str, list[str]]
_Path = tuple[str, ...]

# Keys that only gather other keys, and say nothing about them.
_GROUPINGS = frozenset(
    (
        *("stats", "statistics", "attributes", "attrs", "properties", "props", "fields", "values"),
        *("data", "info", "details", "card", "atributos", "estadisticas"),
    )
)
# Keys that mean nothing without their parent's.
_VAGUE = frozenset(("id", "type", "value", "text", "name", "code", "number", "count", "url"))
_REFERENCE_KEYS = frozenset(("id", "slug", "code", "uuid", "url"))
_LANGUAGES = ("en", "es", "pt", "fr", "de", "it", "ja", "ko", "zh", "ru", "pl", "nl", "jp")
_MOST_KEYS = 24  # More keys than this, of which each card has few, are values and not columns.


def columns_of(objects: list[Object], score: HeaderScore, budget: Budget) -> list[Column]:
    found = list(islice(_columns(objects, (), budget), budget.limits.sheet_columns + 1))
    check_row([path[-1] for path, _ in found], 0, 1, budget.limits)
    taken = {word(path[0]) for path, _ in found if len(path) == 1}
    columns = []
    for path, cells in found:
        header = " ".join(path)
        if len(path) > 1 and word(alone := " ".join(path[1:])) not in taken:
            header = alone if _stands_alone(path[0], alone, score) else header
            taken.add(word(header))
        check_row([header], 0, 1, budget.limits)
        budget.spend("headers", characters=len(header))
        columns.append((scalar_text(header), cells))
    return columns


def _stands_alone(parent: str, key: str, score: HeaderScore) -> bool:
    if word(parent) in _GROUPINGS:
        return True
    if word(key) in _VAGUE or not is_known(key, score):
        return False
    return not is_known(parent, score) and not is_known(f"{parent} {key}", score)


def _columns(
    objects: list[Object], path: _Path, budget: Budget
) -> Iterator[tuple[_Path, list[str]]]:
    keys = keys_of(objects)
    budget.spend("columns", cells=len(keys) * len(objects))
    for key in keys:
        values = [each.get(key) for each in objects]
        kinds = set(map(type, values))
        if list in kinds and dict not in kinds and _are_references(values):
            values = [_transposed(each) if isinstance(each, list) else each for each in values]
            own, inner = _split(values, named=True, lists=True)
        elif dict in kinds and _has_columns(values):
            own, inner = _split(values, named=word(key) not in _GROUPINGS)
        else:
            own, inner = values, []
        if any(cells := [cell_text(each) for each in own]) or not any(inner):
            yield (*path, key), cells
        yield from _columns(inner, (*path, key), budget)


def _has_columns(values: list[Any]) -> bool:
    objects = [each for each in values if isinstance(each, dict)]
    keys = len(keys_of(objects))
    return keys <= _MOST_KEYS or 4 * sum(map(len, objects)) > keys * len(objects)


def _split(
    values: list[Any], *, named: bool, lists: bool = False
) -> tuple[list[Any], list[Object]]:
    """Give what stays in the parent's column, such as an object's name, and the rest."""
    keys = keys_of(each for each in values if isinstance(each, dict))
    is_translated = all(key[:2] in _LANGUAGES and key[2:3] in "-_" for key in keys)
    language = next((key for key in ("en", *keys) if key in keys), None) if is_translated else None
    own, inner = [], list[Object]()
    for value in values:
        if not isinstance(value, dict):
            own.append(value)
            inner.append({})
            continue
        key = language or (
            name_key(dict.fromkeys(value, "") if lists else value) if named else None
        )
        if isinstance(value.get(key), dict):
            key = None
        own.append(value.get(key))
        inner.append({other: each for other, each in value.items() if other != key})
    return own, inner


def _are_references(values: list[Any]) -> bool:
    """Whether the lists' items are only names with ids, as a list of tags may be."""
    items = [item for each in values if isinstance(each, list) for item in each]
    return bool(items) and all(
        isinstance(item, dict)
        and name_key(item)
        and item.keys() - _REFERENCE_KEYS in ({"name"}, {"title"}, {"label"}, {"Name"}, set())
        for item in items
    )


def _transposed(items: list[Object]) -> Object:
    return {key: [item.get(key) for item in items] for key in keys_of(items)}
