"""A parsed query as the builder's rows, and those rows as a query again."""

from __future__ import annotations

from typing import Literal

from pydantic import BaseModel, ConfigDict

from cardbase.workshop.queries.menus import TESTS
from rules import Game, Kind, Query
from rules.query.nodes import AllOf, AnyOf, Compare, FieldRef, Has, Is, Node, Not, Operand, ZoneRef

_DEEPEST_GROUP = 3
_FLAG = "is:"


class Row(BaseModel):
    """A field, a test from its menu, and either values or one reference."""

    model_config = ConfigDict(extra="forbid", defer_build=True)
    field: str
    test: str
    values: list[str] = []
    reference: str = ""


class Group(BaseModel):
    model_config = ConfigDict(extra="forbid", defer_build=True)
    join: Literal["all", "any", "none"]
    parts: list[Row | Group]


class _TooIntricateError(Exception):
    """No menu can show this part of a query."""


def rows_of(game: Game, query: Query) -> Group | None:
    """None for a query that is too intricate for menus."""
    try:
        root = _part(game, query.root, depth=1)
    except _TooIntricateError:
        return None
    if query.order:
        return None
    return root if isinstance(root, Group) else Group(join="all", parts=[root])


def query_text(group: Group) -> str:
    """Print the rows, without those that have no value yet. The parser judges the result."""
    return str(_group_node(group) or "")


def _part(game: Game, node: Node, depth: int) -> Row | Group:
    join: Literal["all", "any", "none"]
    match node:
        case AllOf(parts):
            join = "all"
        case AnyOf(parts):
            join = "any"
        case Not(AnyOf(parts)):
            join = "none"
        case Not(part):
            return _row(game, part, "-")
        case _:
            return _row(game, node, "")
    if depth > _DEEPEST_GROUP:
        raise _TooIntricateError
    return Group(join=join, parts=[_part(game, part, depth + 1) for part in parts])


def _row(game: Game, node: Node, sign: str) -> Row:
    if isinstance(node, Is):
        return Row(field=str(node), test=f"{sign}is")
    if isinstance(node, Has) and game.fields[node.field].kind is not Kind.FLAG:
        return Row(field=node.field, test=f"{sign}has")
    if not isinstance(node, Compare):
        raise _TooIntricateError
    kind = game.fields[node.field].kind
    test = sign + ("=" if kind is Kind.NUMBER and node.op == ":" else node.op)
    refers = any(isinstance(value, ZoneRef | FieldRef) for value in node.values)
    if test not in TESTS[kind] or (refers and len(node.values) > 1):
        raise _TooIntricateError
    if refers:
        return Row(field=node.field, test=test, reference=str(node.values[0]))
    return Row(field=node.field, test=test, values=[str(value) for value in node.values])


def _group_node(group: Group) -> Node | None:
    nodes = (_row_node(p) if isinstance(p, Row) else _group_node(p) for p in group.parts)
    parts = tuple(node for node in nodes if node)
    if not parts:
        return None
    node: Node = (
        parts[0] if len(parts) == 1 else AllOf(parts) if group.join == "all" else AnyOf(parts)
    )
    return Not(node) if group.join == "none" else node


def _row_node(row: Row) -> Node | None:
    test = row.test.removeprefix("-")
    node: Node
    if test == "is":
        node = Is(row.field.removeprefix(_FLAG))
    elif test == "has":
        node = Has(row.field)
    elif operands := _operands(row):
        node = Compare(row.field, test, operands)
    else:
        return None
    return node if test == row.test else Not(node)


def _operands(row: Row) -> tuple[Operand, ...]:
    if row.reference.startswith("@"):
        zone, _, field = row.reference[1:].partition(".")
        return (ZoneRef(zone, field),)
    if row.reference:
        return (FieldRef(row.reference),)
    return tuple(filter(None, map(str.strip, row.values)))
