"""Linear expressions over integer variables, and logic on top of them."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Mapping
from dataclasses import dataclass, field
from math import floor, lcm

from rules.model.bounds import Exact
from rules.repair.deadline import Deadline


@dataclass(slots=True, eq=False)
class Linear:
    """A truth is a Linear that is 0 or 1. Treat it as read-only: expressions share their parts."""

    constant: Exact = 0
    terms: Mapping[int, Exact] = field(default_factory=dict)  # Coefficients, by variable.

    def __add__(self, other: Linear) -> Linear:
        return total((self, other))

    def __sub__(self, other: Linear) -> Linear:
        if not other.terms:
            return Linear(self.constant - other.constant, self.terms)
        return total((self, other * -1))

    def __mul__(self, factor: Exact) -> Linear:
        if factor == 1:
            return self
        terms = {variable: each * factor for variable, each in self.terms.items() if factor}
        return Linear(self.constant * factor, terms)

    def __invert__(self) -> Linear:
        return TRUE - self

    def is_always(self, value: Exact) -> bool:
        return not self.terms and self.constant == value

    @property
    def key(self) -> Hashable:
        return self.constant, frozenset(self.terms.items())

    @property
    def denominator(self) -> int:
        return lcm(self.constant.denominator, *(each.denominator for each in self.terms.values()))


FALSE, TRUE = Linear(0), Linear(1)


def total(parts: Iterable[Linear]) -> Linear:
    constant: Exact = 0
    terms: dict[int, Exact] = {}
    for part in parts:
        constant += part.constant
        for variable, each in part.terms.items():
            terms[variable] = terms.get(variable, 0) + each
    if not all(terms.values()):
        terms = {variable: each for variable, each in terms.items() if each}
    return Linear(constant, terms)


class Program:
    """Variables and constraints. The variables that count changes add up to `budget` at most."""

    def __init__(self, budget: int, deadline: Deadline) -> None:
        self.budget = budget
        self.deadline = deadline
        self.ranges: list[tuple[int, int]] = []
        self.rows: list[Linear] = []  # Each has to be 0 or more.
        self._changes: set[int] = set()
        self._truths: dict[Hashable, Linear] = {}

    @property
    def changes(self) -> Linear:
        return Linear(0, dict.fromkeys(self._changes, 1))

    def variable(self, low: int, high: int) -> Linear:
        if low == high:
            return Linear(low)
        self.ranges.append((low, high))
        return Linear(0, {len(self.ranges) - 1: 1})

    def change(self, most: int) -> Linear:
        made = self.variable(0, min(max(most, 0), self.budget))
        self._changes.update(made.terms)
        return made

    def lowest(self, value: Linear) -> Exact:
        return -self._furthest(value, -1)

    def highest(self, value: Linear) -> Exact:
        return self._furthest(value, 1)

    def _furthest(self, value: Linear, sign: int) -> Exact:
        """Tight, since a loose bound here would let rounding errors through as answers."""
        self.deadline.check()  # Every constraint and every truth comes through here.
        free = value.constant * sign
        budgeted: Exact = 0
        steepest: Exact = 0
        for variable, coefficient in value.terms.items():
            each = coefficient * sign
            if variable not in self._changes:
                free += each * self.ranges[variable][each > 0]
            elif each > 0:
                budgeted += each * self.ranges[variable][1]
                steepest = max(each, steepest)
        return free + min(budgeted, steepest * self.budget)

    def demand(self, value: Linear, when: Linear = TRUE) -> None:
        """Make `value` 0 or more, whenever `when` is true."""
        if not when.is_always(0) and (lowest := self.lowest(value)) < 0:
            row = value if when.is_always(1) else value - ~when * lowest
            self.rows.append(row * row.denominator)

    def positive(self, count: Linear) -> Linear:
        return self.reaches(count, 1)

    def reaches(self, count: Linear, least: int) -> Linear:
        """Whether a whole number that is never negative is `least` or more."""
        lowest, highest = max(self.lowest(count), 0), self.highest(count)
        if lowest >= least or highest < least:
            return Linear(int(lowest >= least))
        if highest == 1:
            return count
        key = (count.key, least)
        if key not in self._truths:
            truth = self._truths[key] = self.variable(0, 1)
            self.demand(count - truth * least)
            self.demand(Linear(least - 1) - count, ~truth)
        return self._truths[key]

    def any_of(self, truths: Iterable[Linear]) -> Linear:
        open_ones = _undecided(truths, decisive=1)
        if open_ones is None:
            return TRUE
        return self.positive(total(open_ones)) if open_ones[1:] else next(iter(open_ones), FALSE)

    def all_of(self, truths: Iterable[Linear]) -> Linear:
        open_ones = _undecided(truths, decisive=0)
        if open_ones is None:
            return FALSE
        return ~self.any_of(~t for t in open_ones) if open_ones[1:] else next(iter(open_ones), TRUE)

    def only_if(self, count: Linear, truth: Linear) -> Linear:
        """The count while the truth holds, and otherwise 0."""
        if not truth.terms:
            return count if truth.constant else FALSE
        product = self.variable(0, floor(self.highest(count)))
        self.demand(count - product)
        self.demand(product - count, truth)
        self.demand(product * -1, ~truth)
        return product

    def quotient(self, value: Linear, divisor: Exact) -> Linear:
        """The value divided, and rounded down."""
        result = self.variable(self.lowest(value) // divisor, self.highest(value) // divisor)
        remainder = (value - result * divisor) * value.denominator
        self.demand(remainder)
        self.demand(Linear(divisor * value.denominator - 1) - remainder)
        return result


def _undecided(truths: Iterable[Linear], decisive: int) -> list[Linear] | None:
    """The different truths that depend on the solution, or None if one is always `decisive`."""
    found = {}
    for truth in truths:
        if truth.terms:
            found[truth.key] = truth
        elif truth.constant == decisive:
            return None
    return list(found.values())
