"""A parsed query. Each node prints itself back as text that parses to the same node."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass
from dataclasses import field as member
from functools import cached_property

from rules.model.fields import Number

_NEEDS_QUOTES = re.compile(r'[\s()",:=<>!“”„]|^[-@]|^(?:or|and)$|^$', re.IGNORECASE)


def quote(value: str) -> str:
    """Write any text as one value of a query."""
    return _in_quotes(value) if _NEEDS_QUOTES.search(value) else value


def _in_quotes(value: str) -> str:
    return '"' + re.sub(r'(["“”„\\])', r"\\\1", value) + '"'


@dataclass(frozen=True)
class ZoneRef:
    """`@zone.field`: that field's values over the cards in that zone."""

    zone: str
    field: str
    # Whether the zone is optional, so that while it is empty this is no terms, or 0.
    optional: bool = member(default=False, compare=False)

    def __str__(self) -> str:
        return f"@{self.zone}.{self.field}"


@dataclass(frozen=True)
class FieldRef:
    """Another number field of the same card."""

    field: str

    def __str__(self) -> str:
        return self.field


Operand = str | Number | ZoneRef | FieldRef


@dataclass(frozen=True)
class Compare:
    """A field against values. `!=` never appears: it is read as `Not` around `=`."""

    field: str
    op: str
    values: tuple[Operand, ...]

    def __str__(self) -> str:
        written = (quote(v) if isinstance(v, str) else str(v) for v in self.values)
        return f"{self.field}{self.op}{','.join(written)}"


@dataclass(frozen=True)
class Is:
    """A flag field, `multicolor` or `retired`."""

    flag: str

    def __str__(self) -> str:
        return f"is:{self.flag}"


@dataclass(frozen=True)
class Has:
    field: str

    def __str__(self) -> str:
        return f"has:{self.field}"


@dataclass(frozen=True)
class Status:
    status: str  # "legal" or "banned"
    format: str

    def __str__(self) -> str:
        return f"{self.status}:{self.format}"


@dataclass(frozen=True)
class Owned:
    """The reader's copies of a card, against a number."""

    op: str = ">="
    count: int = 1
    flag: str = member(default="owned", compare=False)  # A game may have taken that word.

    def __str__(self) -> str:
        return f"is:{self.flag}" if self == Owned() else f"owned{self.op}{self.count}"


@dataclass(frozen=True)
class Not:
    part: Node

    def __str__(self) -> str:
        nested = isinstance(self.part, AllOf | AnyOf | Not)
        return f"-({self.part})" if nested else f"-{self.part}"


@dataclass(frozen=True)
class AllOf:
    parts: tuple[Node, ...] = ()

    def __str__(self) -> str:
        return " ".join(f"({p})" if isinstance(p, AllOf | AnyOf) else str(p) for p in self.parts)


@dataclass(frozen=True)
class AnyOf:
    parts: tuple[Node, ...]

    def __str__(self) -> str:
        return " or ".join(f"({p})" if isinstance(p, AnyOf) else str(p) for p in self.parts)


Node = Compare | Is | Has | Status | Owned | Not | AllOf | AnyOf


def leaves(node: Node) -> Iterator[Compare | Is | Has | Status | Owned]:
    if isinstance(node, Not):
        yield from leaves(node.part)
    elif isinstance(node, AllOf | AnyOf):
        for part in node.parts:
            yield from leaves(part)
    else:
        yield node


@dataclass(frozen=True)
class Order:
    field: str
    descending: bool = False

    def __str__(self) -> str:
        return f"order:{'-' if self.descending else ''}{self.field}"


@dataclass(frozen=True)
class Query:
    root: Node = AllOf()
    order: tuple[Order, ...] = ()

    def __str__(self) -> str:
        return " ".join(filter(None, map(str, (self.root, *self.order))))

    @property
    def asks_owned(self) -> bool:
        return any(isinstance(leaf, Owned) for leaf in leaves(self.root))

    @cached_property
    def zone_refs(self) -> tuple[ZoneRef, ...]:
        compared = (leaf for leaf in leaves(self.root) if isinstance(leaf, Compare))
        return tuple(v for leaf in compared for v in leaf.values if isinstance(v, ZoneRef))
