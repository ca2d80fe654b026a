"""Reading the `[lists]` table."""

import re
from collections.abc import Mapping
from typing import Any

from rules.definition.schema import ListsTable
from rules.definition.tables import Mistakes
from rules.model.lists import ListForm, Patterns

PATTERN_CHARACTERS = 1_000  # For each key. Matching may compare each with each one of a list.
_REGULAR_EXPRESSION = re.compile(r"^\^|(?:^|[ (:])\.[*+]|\\[dsw(\[.]")
_ANY_RUN = re.compile(r"(?:\.[*+]|\\[dsw][*+]?)+")


def read_list_form(data: Mapping[str, Any], mistakes: Mistakes) -> ListForm:
    table = mistakes.read(ListsTable, data, "lists")
    return ListForm(
        _patterns(table.start, "lists.start", mistakes),
        _patterns(table.ignore, "lists.ignore", mistakes),
    )


def _patterns(written: list[str], key: str, mistakes: Mistakes) -> Patterns:
    if sum(map(len, written)) > PATTERN_CHARACTERS:
        mistakes.add(key, "patterns_too_long", limit=PATTERN_CHARACTERS)
    for pattern in filter(_REGULAR_EXPRESSION.search, written):
        mistakes.add(key, "not_shell_style", _in_shell_style(pattern), name=pattern)
    return Patterns(tuple(written))


def _in_shell_style(expression: str) -> str:
    starred = _ANY_RUN.sub("*", expression.removeprefix("^").removesuffix("$"))
    return starred.replace("\\[", "[[]").replace("\\", "")
