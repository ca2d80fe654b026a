"""Parsing YAML, from its events: so no tag makes an object, and `007` and `no` stay as written."""

import re
from dataclasses import dataclass, field
from itertools import islice
from typing import Any

import yaml

from cardbase.spreadsheets.reading.grids import CHARACTERS_TO_FIND_HEADER, Budget
from cardbase.spreadsheets.reading.nested.values import make_object, too_deep
from rules import InputError, Problem

_LOADER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
_BLANKS = ("", "~", "null", "Null", "NULL")
_MERGE = "<<"
_SAYS_SOMETHING = re.compile(r"^ *+(?!#|---|%)(\S.*)", re.MULTILINE)
_YAML_LINE = re.compile(r"-\s*$|(?:- +)?(?:\{ *)?[^,;\t|]{1,80}?:(?: |$)")
_RUBY_SYMBOL = re.compile(r":(?=\w+$)")


def looks_like_yaml(text: str) -> bool:
    lines = islice(_SAYS_SOMETHING.finditer(text[:CHARACTERS_TO_FIND_HEADER]), 2)
    return [bool(_YAML_LINE.match(line[1])) for line in lines] == [True, True]


@dataclass(slots=True)
class _Node:
    """A value, and its size once every alias in it is written out."""

    value: Any
    cells: int = 1
    characters: int = 0
    depth: int = 0


@dataclass(slots=True)
class _Open(_Node):
    """A list or an object that has not ended yet. An object's keys and values alternate."""

    anchor: str | None = None
    merges: list[int] = field(default_factory=list)  # The places of its `<<` keys.


def parse_yaml(text: str, budget: Budget) -> Any:
    """One document, or the list of several."""
    try:
        root = _build(text, budget)
    except yaml.YAMLError as error:
        mark = getattr(error, "problem_mark", None)
        raise InputError(Problem("sheet_bad_yaml", line=mark.line + 1 if mark else None)) from None
    budget.spend("values", cells=root.cells, characters=root.characters)
    documents = [each for each in root.value if each is not None]
    return documents[0] if len(documents) == 1 else documents


def _build(text: str, budget: Budget) -> _Node:
    limits = budget.limits
    stack, anchors = [_Open([])], dict[str | None, _Node]()
    cells = characters = 0
    for event in yaml.parse(text, _LOADER):
        if isinstance(event, yaml.ScalarEvent):
            if event.value == _MERGE and not event.style:
                stack[-1].merges.append(len(stack[-1].value))
            is_blank = event.value in _BLANKS and not event.style
            node = _Node(None if is_blank else event.value, 1, len(event.value))
            anchors[event.anchor] = added = node
        elif isinstance(event, yaml.AliasEvent):
            if event.anchor not in anchors:
                raise _broken(event)
            node = added = anchors[event.anchor]
        elif isinstance(event, yaml.CollectionStartEvent):
            if len(stack) > limits.sheet_depth:
                raise too_deep(limits, _line(event))
            stack.append(_Open([], depth=1, anchor=event.anchor))
            continue
        elif isinstance(event, yaml.CollectionEndEvent):
            node = ended = stack.pop()
            if isinstance(event, yaml.MappingEndEvent):
                ended.value = _object(ended, event)
            anchors[ended.anchor], added = node, _Node(None)
        else:
            continue
        cells, characters = cells + added.cells, characters + added.characters
        if cells > limits.sheet_cells or characters > limits.sheet_bytes:
            budget.spend("values", cells=cells, characters=characters)
        if len(stack) - 1 + node.depth > limits.sheet_depth:
            raise too_deep(limits, _line(event))
        parent = stack[-1]
        parent.value.append(node.value)
        parent.cells += node.cells
        parent.characters += node.characters
        parent.depth = max(parent.depth, node.depth + 1)
    return stack[0]


def _object(node: _Open, event: yaml.Event) -> dict[str, Any]:
    pairs, merged, merges = [], dict[str, Any](), set(node.merges)
    for at in range(0, len(node.value), 2):
        key, value = node.value[at : at + 2]
        if isinstance(key, (dict, list)):
            raise _broken(event)
        if at not in merges:
            key = key or ""
            pairs.append((key[1:] if _RUBY_SYMBOL.match(key) else key, value))
            continue
        for each in value if isinstance(value, list) else [value]:
            if not isinstance(each, dict):
                raise _broken(event)
            merged.update({key: inner for key, inner in each.items() if key not in merged})
    own = make_object(pairs)
    return own | {key: value for key, value in merged.items() if key not in own} if merged else own


def _line(event: yaml.Event) -> int | None:
    return event.start_mark.line + 1 if event.start_mark else None


def _broken(event: yaml.Event) -> InputError:
    return InputError(Problem("sheet_bad_yaml", line=_line(event)))
