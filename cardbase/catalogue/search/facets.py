"""What a search's results have in each of the game's fields, for narrowing it further."""

from collections.abc import Mapping
from dataclasses import dataclass

from rules import CardPool, Field, Kind
from rules.model.fields import Number, Value, is_number
from rules.query.results import Results

# A field with more terms than the first number shows only as many as the second.
MOST_TERMS_IN_FULL = 40
COMMONEST_TERMS = 12
_LONG_LISTS = ("tribe", "keyword")  # They go after the numbers, which they would push out of sight.


@dataclass(frozen=True)
class Facet:
    field: Field
    counts: Mapping[Value, int]  # The commonest first. A flag counts under True.
    partial: bool = False  # Whether rarer values may have been left out.

    @property
    def span(self) -> tuple[Number, Number] | None:
        """The lowest and the highest number among the results."""
        numbers = [value for value in self.counts if is_number(value)]
        return (min(numbers), max(numbers)) if numbers else None


def facets_of(pool: CardPool, results: Results) -> list[Facet]:
    """One for each field that `tallied_fields` gives, even where no result has a value."""
    return [_facet(pool, results, field) for field in tallied_fields(pool)]


def tallied_fields(pool: CardPool) -> list[Field]:
    """The terms, number and flag fields that some card fills, with the printings' last."""
    fields = (field for field in pool.game.fields.values() if field.kind is not Kind.TEXT)
    filled = (field for field in fields if pool.index.values(field.name).postings)
    return sorted(filled, key=lambda field: (field.on_printing, field.name in _LONG_LISTS))


def _facet(pool: CardPool, results: Results, field: Field) -> Facet:
    known = len(pool.index.values(field.name).postings)
    limit = COMMONEST_TERMS if field.kind is Kind.TERMS and known > MOST_TERMS_IN_FULL else None
    counts = results.counts(field.name, limit)
    return Facet(field, counts, partial=len(counts) == limit)
