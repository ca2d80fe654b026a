"""The one evaluator of queries."""

import operator
from bisect import bisect_left
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property, partial, reduce
from threading import Lock

from rules.folding import fold
from rules.markup import plain
from rules.model.cards import Card
from rules.model.fields import Kind, Value, is_number
from rules.model.game import Game
from rules.model.terms import Term, Vocabulary
from rules.query import bitsets
from rules.query.columns import TextColumn, ValueColumn
from rules.query.conditions import MULTICOLOR
from rules.query.nodes import (
    AllOf,
    AnyOf,
    Compare,
    FieldRef,
    Has,
    Is,
    Node,
    Not,
    Operand,
    Owned,
    Status,
    ZoneRef,
    leaves,
)
from rules.query.splices import Splice

_STEPS_TO_PLACE = 15  # The names that a search for one card's position folds.


@dataclass(frozen=True)
class Context:
    """What a query may ask about beyond the card: a deck's zones, legality and copies owned."""

    zones: Mapping[str, Sequence[Card]] = field(default_factory=dict)
    status: Callable[[Status], int] = lambda _: 0
    owned: Callable[[Owned], int] = lambda _: 0

    def values(self, ref: ZoneRef) -> list[Value]:
        cards = self.zones.get(ref.zone, ())
        return list(dict.fromkeys(value for card in cards for value in card.each(ref.field)))

    def lowest(self, ref: ZoneRef) -> int | float | None:
        if ref.optional and not self.zones.get(ref.zone):
            return 0
        return min(filter(is_number, self.values(ref)), default=None)


NO_DECK = Context()


class CardIndex:
    """Cards in name order. Each field's column is built when a query first needs it."""

    def __init__(self, game: Game, cards: Iterable[Card], *, ordered: bool = False) -> None:
        self.game = game
        self.cards = list(cards) if ordered else sorted(cards, key=_name_order)
        self.size = len(self.cards)
        self.everything = (1 << self.size) - 1
        self._values: dict[str, ValueColumn] = {}
        self._texts: dict[str, TextColumn] = {}
        self._terms: dict[str, Vocabulary] = {}
        self._building = Lock()  # Or each thread that wants a column would build it.

    def updated(self, game: Game, gone: Collection[Card], new: Collection[Card]) -> "CardIndex":
        """An index without some cards and with others, which starts with this one's columns."""
        before = {card.id: card for card in gone}
        # A card that only has another picture keeps its place and its cells in the columns.
        alike = {c.id: c for c in new if c.id in before and _searched_alike(before[c.id], c)}
        cards = [alike.get(card.id, card) for card in self.cards] if alike else self.cards
        splice = self._splice(
            [card for card in gone if card.id not in alike],
            sorted((card for card in new if card.id not in alike), key=_name_order),
        )
        index = CardIndex(game, splice.of_items(cards, splice.cards), ordered=True)
        # Copies, since other threads may add columns meanwhile.
        index._values = {n: each.spliced(splice, n) for n, each in self._values.copy().items()}
        if (game.markup, game.fields) == (self.game.markup, self.game.fields):
            for name, column in self._texts.copy().items():
                coming = self._text_column(splice.cards, name).texts
                index._texts[name] = TextColumn(splice.of_items(column.texts, coming))
        return index

    def _splice(self, gone: Collection[Card], new: list[Card]) -> Splice:
        are_many = (len(gone) + len(new)) * _STEPS_TO_PLACE > self.size
        keys = list(map(_name_order, self.cards)) if are_many else []

        def place(card: Card) -> int:
            if are_many:
                return bisect_left(keys, _name_order(card))
            return bisect_left(self.cards, _name_order(card), key=_name_order)

        going = sorted(map(place, gone))
        coming = [at - bisect_left(going, at) + n for n, at in enumerate(map(place, new))]
        return Splice(self.size, going, coming, new)

    @cached_property
    def positions(self) -> dict[Card, int]:
        return {card: position for position, card in enumerate(self.cards)}

    @cached_property
    def retired(self) -> int:
        return bitsets.from_flags(bytes(card.retired for card in self.cards))

    def bits_of(self, cards: Iterable[Card]) -> int:
        return bitsets.from_positions(map(self.positions.__getitem__, cards), self.size)

    def cards_in(self, bits: int) -> list[Card]:
        return [self.cards[position] for position in bitsets.to_positions(bits, self.size)]

    def values(self, name: str) -> ValueColumn:
        if name not in self._values:
            with self._building:
                if name not in self._values:
                    self._values[name] = ValueColumn.of(self.cards, name)
        return self._values[name]

    def texts(self, name: str) -> TextColumn:
        if name not in self._texts:
            with self._building:
                if name not in self._texts:
                    self._texts[name] = self._text_column(self.cards, name)
        return self._texts[name]

    def _text_column(self, cards: Sequence[Card], name: str) -> TextColumn:
        read = partial(self._without_marks, name) if self.game.markup else str
        return TextColumn.of(cards, name, read)

    def _without_marks(self, name: str, text: str) -> str:
        return plain(text, self.game.markup_of(self.game.fields[name], text))

    def terms(self, name: str) -> Vocabulary:
        """The game's terms for a field, followed by any others that its cards carry."""
        if name not in self._terms:
            known = self.game.terms[name]
            listed = {term.name for term in known}
            carried = sorted(str(v) for v in self.values(name).postings if v not in listed)
            terms = [*known, *(Term(value, declared=False) for value in carried)]
            self._terms[name] = Vocabulary(
                terms, closed=known.closed, case_sensitive=known.case_sensitive
            )
        return self._terms[name]

    def select(self, node: Node, within: int, context: Context = NO_DECK) -> int:
        """The cards of `within` that match."""
        match node:
            case AllOf(parts):
                for part in sorted(parts, key=self._scans_text):
                    within = self.select(part, within, context)
                return within
            case AnyOf(parts):
                found = 0
                for part in sorted(parts, key=self._scans_text):
                    found |= self.select(part, within & ~found, context)
                return found
            case Not(part):
                return within & ~self.select(part, within, context)
            case Compare():
                return within and within & self._compare(node, within, context)
            case Is(flag):
                return within & self._flagged(flag)
            case Has(name):
                return within & self._filled(name)
            case Status():
                return within & context.status(node)
            case Owned():
                return within & context.owned(node)

    def count_scans(self, node: Node, context: Context) -> int:
        """How often selecting by this may have to read through the cards' text."""
        compared = (leaf for leaf in leaves(node) if isinstance(leaf, Compare))
        return sum(len(list(_spell_out(c, context))) for c in compared if self._scans_text(c))

    def _scans_text(self, node: Node) -> bool:
        if isinstance(node, Compare):
            return self.game.fields[node.field].kind is Kind.TEXT
        return any(self._scans_text(leaf) for leaf in leaves(node) if isinstance(leaf, Compare))

    def _flagged(self, flag: str) -> int:
        own = self.game.fields.get(flag)
        if own and own.kind is Kind.FLAG:
            return self._filled(flag)
        return self.values("color").more_than(1) if flag == MULTICOLOR else self.retired

    def _filled(self, name: str) -> int:
        if self.game.fields[name].kind is Kind.TEXT:
            return self.texts(name).filled
        return self.values(name).more_than(0)

    def _compare(self, node: Compare, within: int, context: Context) -> int:
        kind = self.game.fields[node.field].kind
        if kind is Kind.TERMS:
            return self._compare_terms(node, within, context)
        if kind is Kind.NUMBER:
            each = (self._compare_number(node, value, within, context) for value in node.values)
        else:
            each = (self._compare_text(node, text, within) for text in _spell_out(node, context))
        return reduce(operator.or_, each, 0)

    def _compare_terms(self, node: Compare, within: int, context: Context) -> int:
        column, terms = self.values(node.field), self.terms(node.field)
        names = {t.name if (t := terms.find(text)) else text for text in _spell_out(node, context)}
        if node.op == ":":
            return column.any_of(names)
        if node.op in ("<=", "<"):
            subset = column.none_but(names, within)
            return subset if node.op == "<=" else subset & ~column.all_of(names, within)
        superset = column.all_of(names, within)
        if node.op == ">=":
            return superset
        others = column.more_than(len(names))
        return superset & (others if node.op == ">" else ~others)

    def _compare_number(self, node: Compare, value: Operand, within: int, context: Context) -> int:
        column = self.values(node.field)
        if isinstance(value, FieldRef):
            return column.compare_with(node.op, self.values(value.field), within)
        if isinstance(value, str):
            return column.any_of([value])
        number = context.lowest(value) if isinstance(value, ZoneRef) else value
        return 0 if number is None else column.compare(node.op, number)

    def _compare_text(self, node: Compare, text: str, within: int) -> int:
        column, text = self.texts(node.field), self._without_marks(node.field, text)
        if node.op == ":":
            return column.containing(text, within)
        if node.field != "name":
            return column.equal_to(text, within)
        # An exact spelling wins, even where other conditions have already ruled its card out.
        alike = column.equal_to(text, self.everything)
        return self.bits_of(card for card in self.cards_in(alike) if card.name == text) or alike


def _name_order(card: Card) -> tuple[str, str, int]:
    return fold(card.name), card.name, card.id


def _searched_alike(one: Card, other: Card) -> bool:
    if (one.name, one.values) != (other.name, other.values):
        return False
    return [each.values for each in one.printings] == [each.values for each in other.printings]


def _spell_out(node: Compare, context: Context) -> Iterator[str]:
    for value in node.values:
        if isinstance(value, ZoneRef):
            yield from map(str, context.values(value))
        else:
            yield str(value)
