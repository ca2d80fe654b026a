"""Changing a query's conditions, while the rest stays as its author typed it."""

import math
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import cached_property

from rules import CardPool, InputError, Query
from rules.model.fields import Number, is_number
from rules.query.nodes import AllOf, AnyOf, Compare, Node
from rules.query.parser import parse_query

_TOKEN = re.compile(r'["“”„](?:[^"“”„\\]|\\.)*["“”„]|\s+|.', re.DOTALL)
_DEPTH_CHANGE = {"(": 1, ")": -1}
_EQUALS = (":", "=")
_LONGEST_KEPT_AS_TYPED = 400  # Keeping it means reading the text again for each of a page's links.

_Change = Callable[[Node], Node | None]  # None removes the condition.


class QueryEditor:
    """Edits the conditions that every result meets: those outside any `or` and `-`."""

    def __init__(self, pool: CardPool, text: str) -> None:
        self._pool = pool
        self.query = pool.read_search(text)
        self.text = text.strip() if self._means(text.strip(), self.query) else str(self.query)
        self.conditions = _conditions(self.query.root)

    def is_on(self, choice: Node) -> bool:
        rivals = self._on(choice.field) if isinstance(choice, Compare) else self.conditions
        return bool(rivals) and any(_without(each, choice) != each for each in rivals)

    def toggled(self, choice: Node) -> str:
        if self.is_on(choice):
            return self._changed(lambda each: _without(each, choice))
        return self.extended(str(choice))

    def extended(self, condition: str) -> str:
        return f"{self._open_to_more} {condition}".lstrip()

    def chosen(self, field: str) -> list[str | Number]:
        """The values that the query asks this field to have."""
        values = (v for each in self._on(field) if each.op in _EQUALS for v in each.values)
        return [value for value in values if isinstance(value, str | int | float)]

    def bound(self, field: str, op: str) -> Number | None:
        """The tightest bound as `op`, `>=` or `<=`, would say it: `cost<4` gives 3."""
        ends = (_end(each) for each in self._on_numbers(field) if each.op in (op, op[0]))
        return max(ends, default=None) if op == ">=" else min(ends, default=None)

    def with_range(self, field: str, low: Number | None, high: Number | None) -> str:
        """The query with these bounds in place of the numbers that it held the field to.

        A `<` or `>` whose box was left as `bound` filled it stays as typed.
        """
        shown = (self.bound(field, ">="), self.bound(field, "<="))
        if low is not None and high is not None and low > high and (low, high) != shown:
            low, high = high, low
        wanted = {">": low, "<": high}
        held = self._on_numbers(field)
        kept = [each for each in held if each.op in wanted and _end(each) == wanted[each.op]]
        old = [each for each in held if each not in kept]
        rest = self._changed(lambda each: None if each in old else each) if old else self.text
        for op, number in wanted.items():
            if number is not None and all(each.op != op for each in kept):
                rest = QueryEditor(self._pool, rest).toggled(Compare(field, f"{op}=", (number,)))
        return rest

    def _on_numbers(self, field: str) -> list[Compare]:
        return [each for each in self._on(field) if all(map(is_number, each.values))]

    def _on(self, field: str) -> list[Compare]:
        return self._by_field.get(field, [])

    @cached_property
    def _by_field(self) -> dict[str, list[Compare]]:
        found: dict[str, list[Compare]] = {}
        for each in self.conditions:
            if isinstance(each, Compare):
                found.setdefault(each.field, []).append(each)
        return found

    @cached_property
    def _open_to_more(self) -> str:
        """The text, in brackets if an `or` would take a further condition for its last part."""
        if not isinstance(self.query.root, AnyOf):
            return self.text
        enclosed = self.text.startswith("(") and self._means(self.text[1:-1], self.query)
        return self.text if enclosed else f"({self.text})"

    def _changed(self, change: _Change) -> str:
        wanted = _applied(self.query, change)
        if len(self.text) > _LONGEST_KEPT_AS_TYPED:
            return str(wanted)
        with suppress(InputError):  # Some pieces cannot be read apart, as in `a and(b)`.
            text = " ".join(filter(None, self._changed_pieces(change)))
            for candidate in (text[1:-1] if text.startswith("(") else text, text):
                if self._means(candidate, wanted):
                    return candidate
        return str(wanted)

    def _changed_pieces(self, change: _Change) -> Iterator[str]:
        for piece, query in self._read_pieces:
            changed = _applied(query, change)
            yield piece if changed == query else str(changed)

    @cached_property
    def _read_pieces(self) -> list[tuple[str, Query]]:
        pieces = (piece for piece in _pieces(self.text) if piece.lower() != "and")
        # The space makes a lone dash a word.
        return [(piece, _applied(self._parse(f"{piece} "), _same)) for piece in pieces]

    def _means(self, text: str, query: Query) -> bool:
        try:
            return _applied(self._parse(text), _same) == _applied(query, _same)
        except InputError:
            return False

    def _parse(self, text: str) -> Query:
        return parse_query(text, self._pool.game, limits=self._pool.limits)


def _conditions(node: Node) -> list[Node]:
    if isinstance(node, AllOf):
        return [each for part in node.parts for each in _conditions(part)]
    return [node]


def _end(bound: Compare) -> Number:
    """The bound's number, or for `<` and `>` the nearest whole number that it lets through."""
    number = next(filter(is_number, bound.values))
    if bound.op == "<":
        return math.ceil(number) - 1
    return math.floor(number) + 1 if bound.op == ">" else number


def _same(condition: Node) -> Node:
    return condition


def _applied(query: Query, change: _Change) -> Query:
    changed = map(change, _conditions(query.root))
    kept = tuple(condition for condition in changed if condition is not None)
    return replace(query, root=kept[0] if len(kept) == 1 else AllOf(kept))


def _without(condition: Node, choice: Node) -> Node | None:
    """The condition less the choice, which may be one of several values, as in `type:A,B`."""
    if not (isinstance(condition, Compare) and isinstance(choice, Compare)):
        return None if condition == choice else condition
    alike = condition.op == choice.op or {condition.op, choice.op} == set(_EQUALS)
    if condition.field != choice.field or not alike:
        return condition
    values = tuple(value for value in condition.values if value not in choice.values)
    return replace(condition, values=values) if values else None


def _pieces(text: str) -> Iterator[str]:
    """The text, cut at each space that is outside quotes and brackets."""
    piece, depth = "", 0
    for token in _TOKEN.findall(text):
        depth += _DEPTH_CHANGE.get(token, 0)
        if token.isspace() and not depth:
            yield piece
            piece = ""
        else:
            piece += token
    yield piece
