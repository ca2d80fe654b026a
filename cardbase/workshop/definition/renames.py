"""Carries a term's new name into the queries that name it.

A renamed term keeps its old name as an alias, which carries its cards and lets old sheets in.
Fields, zones and formats have ids that a rename leaves alone, so nothing has to follow them.
"""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any, NamedTuple

import rules
from cardbase.workshop.toml_edits import Edit, apply_edits
from rules import fold
from rules.definition.tables import parse_toml
from rules.model.fields import TERM_LISTS
from rules.query.nodes import AllOf, AnyOf, Compare, Node, Not, leaves

_QUERY_KEYS = {"cards", "require", "when", "unless", "takes", "set_aside", "allow", "landscape"}
_QUERY_KEYS |= {"attach", "deal"}
_ALLOWED_COPIES = re.compile(r"\s*(?:\d+\s+of\s+)?", re.IGNORECASE)


class Rename(NamedTuple):
    field: str
    old: str
    new: str


def renamed_terms(before: rules.Game, after: rules.Game) -> list[Rename]:
    return [
        Rename(field, term.name, successor.name)
        for field in TERM_LISTS
        for term in before.terms[field]
        if (successor := after.terms[field].find(term.name)) and successor.name != term.name
    ]


def carried(text: str, game: rules.Game, renames: Sequence[Rename]) -> str:
    """A game.toml or a layout.toml, with the new names in its queries."""
    edits = list(_edits(parse_toml(text), (), game, renames)) if renames else []
    return apply_edits(text, edits) if edits else text


def with_later_names(text: str, renames: Sequence[Rename]) -> str:
    """An earlier game.toml that knows its terms' later names, so that it gets their cards back."""
    edits = []
    for field, key in TERM_LISTS.items():
        for place, item in enumerate(parse_toml(text).get(key, ())):
            table = {"name": item} if isinstance(item, str) else item
            name = table["name"]
            for rename in renames:
                name = rename.new if (rename.field, rename.old) == (field, name) else name
            if name != table["name"]:
                aliases = list(dict.fromkeys([*_listed(table.get("aliases", [])), name]))
                edits.append(Edit("set", (key, place), table | {"aliases": aliases}))
    return apply_edits(text, edits)


def _listed(value: str | list[str]) -> list[str]:
    return [value] if isinstance(value, str) else value


def _edits(
    value: Any, path: tuple[str | int, ...], game: rules.Game, renames: Sequence[Rename]
) -> Iterator[Edit]:
    keys = [part for part in path if isinstance(part, str)]
    if isinstance(value, str) and keys[-1] in _QUERY_KEYS and keys[0] not in ("icons", "fonts"):
        yield Edit("set", path, _rewritten(value, game, renames))
    elif isinstance(value, dict) and len(keys) == 3 and keys[::2] == ["formats", "shape"]:
        for query in value:
            if (new := _rewritten(query, game, renames)) not in value:
                yield Edit("rename", (*path, query), to=new)
    elif isinstance(value, dict | list):
        for key, item in value.items() if isinstance(value, dict) else enumerate(value):
            yield from _edits(item, (*path, key), game, renames)


def _rewritten(text: str, game: rules.Game, renames: Sequence[Rename]) -> str:
    """A query that names no renamed term stays as it was typed."""
    copies = _ALLOWED_COPIES.match(text)
    head = copies[0] if copies else ""
    with suppress(rules.InputError):
        root = rules.parse_query(text.removeprefix(head), game, scope="rule").root
        written = _renamed(root, {(each.field, fold(each.old)): each.new for each in renames})
        if any(fold(each.old) in fold(text) and _names(written, each) for each in renames):
            return f"{head}{written}"
    return text


def _names(node: Node, rename: Rename) -> bool:
    compared = (leaf for leaf in leaves(node) if isinstance(leaf, Compare))
    return any(leaf.field == rename.field and rename.new in leaf.values for leaf in compared)


def _renamed(node: Node, names: dict[tuple[str, str], str]) -> Node:
    if isinstance(node, Not):
        return Not(_renamed(node.part, names))
    if isinstance(node, AllOf | AnyOf):
        return replace(node, parts=tuple(_renamed(part, names) for part in node.parts))
    if isinstance(node, Compare):
        values = (names.get((node.field, fold(str(value))), value) for value in node.values)
        return replace(node, values=tuple(values))
    return node
