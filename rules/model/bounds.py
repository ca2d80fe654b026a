"""A rule's bound: an integer, or linear arithmetic over what the deck holds."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

from rules.model.fields import Number
from rules.query.nodes import FieldRef, ZoneRef

# Decimals are added as fractions, so that ten cards of 0.1 make exactly 1.
Exact = int | Fraction


@dataclass(frozen=True)
class RuleRef:
    """`#rule`: what another rule measured."""

    rule: str


@dataclass(frozen=True)
class Arithmetic:
    op: str
    left: Expression
    right: Expression


Reference = ZoneRef | FieldRef | RuleRef
Expression = int | Reference | Arithmetic


@dataclass(frozen=True)
class Bound:
    text: str
    expression: Expression

    def __str__(self) -> str:
        return self.text

    @cached_property
    def references(self) -> tuple[Reference, ...]:
        return tuple(_references(self.expression))

    @property
    def zone_refs(self) -> tuple[ZoneRef, ...]:
        return tuple(ref for ref in self.references if isinstance(ref, ZoneRef))

    def evaluate(self, look_up: Callable[[Reference], Exact | None]) -> Exact | None:
        """The bound's value, or None when something in it is blank."""
        return _evaluate(self.expression, look_up)


def exact(number: Number) -> Exact:
    return number if isinstance(number, int) else Fraction(repr(number))


def _references(expression: Expression) -> Iterator[Reference]:
    if isinstance(expression, Arithmetic):
        yield from _references(expression.left)
        yield from _references(expression.right)
    elif not isinstance(expression, int):
        yield expression


def _evaluate(expression: Expression, look_up: Callable[[Reference], Exact | None]) -> Exact | None:
    if isinstance(expression, int):
        return expression
    if not isinstance(expression, Arithmetic):
        return look_up(expression)
    left, right = _evaluate(expression.left, look_up), _evaluate(expression.right, look_up)
    return None if left is None or right is None else calculate(expression.op, left, right)


def calculate(op: str, left: Exact, right: Exact) -> Exact:
    if op == "+":
        return left + right
    if op == "-":
        return left - right
    return left * right if op == "*" else left // right
