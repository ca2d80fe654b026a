"""Facets as the search page shows them: each value leads to the query with it on or off."""

from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from django.utils.translation import gettext as _

from cardbase.catalogue.games.showcase import is_color_code
from cardbase.catalogue.search.address import SearchAddress, in_a_link
from cardbase.catalogue.search.facets import Facet
from cardbase.catalogue.search.query_editing import QueryEditor
from cardbase.catalogue.wording.labels import field_label, term_label
from rules import Game, Kind
from rules.model.fields import Number, Value, is_number
from rules.query.nodes import Compare, Is, Node

MOST_NUMBERS_LISTED = 20
CHOICES_IN_SIGHT = 8
MOST_CHOSEN_LISTED = 40  # Each has a link that holds the whole query.


class _Condition(NamedTuple):
    node: Node
    text: str
    linked: str  # As an address holds it.


class Choice(NamedTuple):
    label: str
    condition: str
    url: str
    on: bool
    found: int | None  # None where the value is too rare to have been counted.
    color: str = ""


@dataclass(frozen=True)
class Range:
    lowest: Number | None  # Among the results
    highest: Number | None
    low: Number | None  # In the query
    high: Number | None


@dataclass(frozen=True)
class FacetLinks:
    name: str
    label: str
    choices: list[Choice]
    more: list[Choice]
    range: Range | None = None
    partial: bool = False


class FacetLinker:
    def __init__(self, game: Game, editor: QueryEditor, address: SearchAddress) -> None:
        self.game = game
        self.editor = editor
        self.address = address
        self._before, self._after = address.around(editor.extended(""))

    def links(self, facets: list[Facet]) -> list[FacetLinks]:
        """The facets that offer something, with all flags gathered into the last."""
        linked = [
            self._numbers(facet) if facet.field.kind is Kind.NUMBER else self._terms(facet)
            for facet in facets
            if facet.field.kind is not Kind.FLAG
        ]
        linked.append(self._flags([facet for facet in facets if facet.field.kind is Kind.FLAG]))
        return [each for each in linked if each.choices or each.range]

    def _terms(self, facet: Facet) -> FacetLinks:
        name = facet.field.name
        values = dict.fromkeys(
            map(str, [*facet.counts, *self.editor.chosen(name)[:MOST_CHOSEN_LISTED]])
        )
        choices, more = [], []
        for place, value in enumerate(values):
            term = self.game.terms[name].find(value)
            choice = self._choice(
                term_label(self.game, name, value),
                _comparing(name, ":", value),
                facet.counts.get(value, None if facet.partial else 0),
                term.hex if term and is_color_code(term.hex) else "",
            )
            if choice.on or place < CHOICES_IN_SIGHT or len(values) <= CHOICES_IN_SIGHT + 2:
                choices.append(choice)
            else:
                more.append(choice)
        return FacetLinks(name, field_label(facet.field), choices, more, partial=facet.partial)

    def _numbers(self, facet: Facet) -> FacetLinks:
        name = facet.field.name
        listed = facet.counts if len(facet.counts) <= MOST_NUMBERS_LISTED else ()
        choices = [
            self._choice(str(value), _comparing(name, "=", value), facet.counts.get(value, 0))
            for value in sorted(
                {*listed, *self.editor.chosen(name)[:MOST_CHOSEN_LISTED]}, key=_numbers_first
            )
            if not isinstance(value, tuple)
        ]
        ends = (
            *(facet.span or (None, None)),
            self.editor.bound(name, ">="),
            self.editor.bound(name, "<="),
        )
        span = Range(*ends) if any(end is not None for end in ends) else None
        return FacetLinks(name, field_label(facet.field), choices, [], span)

    def _flags(self, facets: list[Facet]) -> FacetLinks:
        choices = (
            self._choice(
                field_label(facet.field), _written(Is(facet.field.name)), facet.counts.get(True, 0)
            )
            for facet in facets
        )
        return FacetLinks("is", _("Marked as"), [c for c in choices if c.found or c.on], [])

    def _choice(
        self, label: str, condition: _Condition, count: int | None, color: str = ""
    ) -> Choice:
        node, text, linked = condition
        if self.editor.is_on(node):
            return Choice(
                label, text, self.address.url(q=self.editor.toggled(node)), True, count, color
            )
        return Choice(label, text, f"{self._before}{linked}{self._after}", False, count, color)


def _written(node: Node) -> _Condition:
    return _Condition(node, str(node), in_a_link(str(node)))


@lru_cache(maxsize=2_000, typed=True)  # Most searches offer the same ones.
def _comparing(field: str, op: str, value: str | Number) -> _Condition:
    return _written(Compare(field, op, (value,)))


def _numbers_first(value: Value) -> tuple[bool, Number, str]:
    return (False, value, "") if is_number(value) else (True, 0, str(value))
