"""Search help made from a game's fields. Every example has been run, and found cards."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import date

from django.utils.translation import gettext as _

from cardbase.catalogue.wording.queries import describe_order, describe_query
from rules import CardPool, Field, InputError, Kind, Query
from rules.model.fields import Number, is_number
from rules.query.conditions import MULTICOLOR, QUERY_WORDS, RETIRED
from rules.query.nodes import Has, quote

_TYPEABLE = re.compile(r"\w[\w-]*")
_WORD = re.compile(r"[^\W\d_]{2,20}")
_SHORT_NAMES = ("t", "c", "o", "kw", "e", "set", "r")
_MOST_VALUES = 14
_CARDS_SAMPLED = 50


@dataclass(frozen=True)
class Example:
    query: str
    meaning: str
    count: int


@dataclass(frozen=True)
class FieldHelp:
    field: Field
    spellings: list[str]
    values: list[str]
    more_values: int
    examples: list[Example]


class SearchHelp:
    def __init__(self, pool: CardPool, today: date) -> None:
        self._pool, self._game, self._today = pool, pool.game, today
        self._everything = pool.search()
        self._fields = [field for field in pool.game.fields.values() if self._is_used(field)]

    def fields(self) -> list[FieldHelp]:
        return [self._field_help(field) for field in self._fields]

    def examples(self) -> dict[str, list[Example]]:
        """By topic."""
        topics = {
            "names": self._names(),
            "combining": self._combinations(),
            "terms": self._term_comparisons(),
            "numbers": self._number_comparisons(),
            "marks": self._marks(),
            "formats": self._statuses(),
            "sorting": self._orders(),
        }
        return {topic: self._run(queries) for topic, queries in topics.items()}

    def _is_used(self, field: Field) -> bool:
        if field.name == "block":
            return any(edition.block for edition in self._game.terms["edition"])
        always = field.name == "name" or not field.built_in
        return always or bool(self._pool.search(Query(Has(field.name))))

    def _field_help(self, field: Field) -> FieldHelp:
        values = self._commonest(field) if field.kind is Kind.TERMS else []
        return FieldHelp(
            field,
            self._spellings(field),
            values[:_MOST_VALUES],
            max(0, len(values) - _MOST_VALUES),
            self._run(self._conditions(field)),
        )

    def _spellings(self, field: Field) -> list[str]:
        """What can be typed for a field, the game's own label first."""
        offered = (field.label, field.name, *field.aliases, *_SHORT_NAMES)
        return [
            word
            for word in dict.fromkeys(text.lower() for text in offered)
            if _TYPEABLE.fullmatch(word)
            and word not in QUERY_WORDS
            and self._game.find_field(word) is field
        ] or [field.name]

    def _key(self, field: Field) -> str:
        return self._spellings(field)[0]

    def _of_kind(self, kind: Kind) -> list[Field]:
        return [field for field in self._fields if field.kind is kind]

    def _commonest(self, field: Field) -> list[str]:
        return list(map(str, self._everything.counts(field.name)))

    def _numbers(self, field: Field) -> list[Number]:
        return [value for value in self._everything.counts(field.name) if is_number(value)]

    def _conditions(self, field: Field) -> list[str]:
        """The plainest searches on one field."""
        key = self._key(field)
        match field.kind:
            case Kind.FLAG:
                return [f"is:{key}"]
            case Kind.TERMS:
                return [f"{key}:{quote(value)}" for value in self._commonest(field)[:1]]
            case Kind.NUMBER:
                numbers = self._numbers(field)
                lowest = min(numbers, default=0)  # `>=` the lowest would find every card.
                telling = [number for number in numbers if number > lowest] or numbers
                return [f"{key}>={number}" for number in telling[:1]]
            case Kind.TEXT:
                return [f"{key}:{quote(word)}" for word in self._words(field)[:1]]

    def _words(self, field: Field) -> list[str]:
        """Words that some card has in this field, the longest first."""
        cards = self._pool.search(Query(Has(field.name)))[:_CARDS_SAMPLED]
        texts = [str(card.each(field.name)[0]) for card in cards]
        words = next(filter(None, map(_WORD.findall, texts)), texts[:1])
        return sorted((word.lower() for word in words), key=len, reverse=True)

    def _names(self) -> Iterator[str]:
        yield from map(quote, self._words(self._game.fields["name"])[:1])
        names = [card.name for card in self._everything[:_CARDS_SAMPLED]]
        for name in sorted(names, key=lambda name: (" " not in name, not name[0].isalpha()))[:1]:
            written = quote(name)
            yield "!" + (written if written.startswith('"') else f'"{name}"')

    def _combinations(self) -> Iterator[str]:
        fields = self._of_kind(Kind.TERMS)[:2] + self._of_kind(Kind.NUMBER)[:1]
        conditions = [each for field in fields for each in self._conditions(field)]
        match conditions:
            case [first, *others] if others:
                yield from (f"{first} {others[-1]}", f"{first} or {others[0]}", f"-{first}")
                if len(others) > 1:
                    yield f"{others[1]} -({first} or {others[0]})"
            case [only]:
                yield f"-{only}"

    def _term_comparisons(self) -> Iterator[str]:
        """On a card's own pair of values, if there is one, so that each operator finds it."""
        fields = sorted(self._of_kind(Kind.TERMS), key=lambda field: field.name != "color")
        pairs = (
            (field, row)
            for field in fields
            if not field.on_printing
            for row in self._pool.index.values(field.name).rows
            if len(row) == 2
        )
        common = ((field, self._commonest(field)[:2]) for field in fields)
        if found := next(pairs, None) or next((each for each in common if each[1]), None):
            field, values = found
            written = ",".join(quote(str(value)) for value in values)
            yield from (f"{self._key(field)}{op}{written}" for op in (":", ">=", "<=", "="))

    def _number_comparisons(self) -> Iterator[str]:
        fields = self._of_kind(Kind.NUMBER)
        for field in fields[:1]:
            for value in self._numbers(field)[:1]:
                yield from (f"{self._key(field)}{op}{value}" for op in ("=", "<", "!="))
            yield from (f"{self._key(field)}:{quote(symbol)}" for symbol in field.symbols)
        if len(fields) > 1:
            yield f"{self._key(fields[1])}>{self._key(fields[0])}"

    def _marks(self) -> Iterator[str]:
        yield from (f"is:{self._key(field)}" for field in self._of_kind(Kind.FLAG))
        yield from (f"is:{MULTICOLOR}", f"is:{RETIRED}")
        for field in self._fields:
            if 0 < len(self._pool.search(Query(Has(field.name)))) < len(self._everything):
                yield from (f"has:{self._key(field)}", f"-has:{self._key(field)}")
                return

    def _statuses(self) -> Iterator[str]:
        for status in ("legal", "banned"):
            yield from (f"{status}:{quote(format_id)}" for format_id in self._game.formats)

    def _orders(self) -> Iterator[str]:
        field = next(iter(self._of_kind(Kind.NUMBER)), self._game.fields["name"])
        yield from (f"order:{sign}{self._key(field)}" for sign in ("", "-"))

    def _run(self, queries: Iterable[str]) -> list[Example]:
        examples = []
        for text in dict.fromkeys(queries):
            try:
                results = self._pool.search(text, on=self._today)
            except InputError:  # A card's own words can be too long for a query.
                continue
            if results:
                examples.append(Example(text, self._meaning(results.query), len(results)))
        return examples

    def _meaning(self, query: Query) -> str:
        return describe_query(self._game, query) or _("all cards, %(sorted)s") % {
            "sorted": describe_order(self._game, query.order)
        }
