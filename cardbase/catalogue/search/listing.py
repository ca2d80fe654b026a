"""One page of results, as faces, rows of a table or full text."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from cardbase.catalogue.cards.facts import cell_text
from cardbase.catalogue.cards.links import Links
from cardbase.catalogue.cards.text import Span, styled_lines, text_lines
from cardbase.catalogue.search.address import SearchAddress
from cardbase.catalogue.search.facets import tallied_fields
from cardbase.catalogue.snapshots import Snapshot
from cardbase.catalogue.wording.labels import field_label
from rules import Card, CardPool, Field, Game, Kind, Printing, Query
from rules.query.nodes import AllOf, AnyOf, Compare, Node, Order

_NOT_IN_TABLE = ("keyword", "block")  # The text and the edition imply them.


@dataclass(frozen=True)
class Cell:
    label: str
    text: str
    numeric: bool


class Listed(NamedTuple):
    card: Card
    printing: Printing | None
    name: str
    url: str
    cells: list[Cell]
    game: Game

    @property
    def lines(self) -> list[list[Span]]:
        return text_lines(self.game, self.card)

    @property
    def own_texts(self) -> list[tuple[str, list[list[Span]]]]:
        """The label and the lines of each own text field, but for addresses and the like."""
        game, fields = self.game, self.game.own_fields
        return [
            (field_label(field), styled_lines(game, field, text))
            for field in fields
            if field.kind is Kind.TEXT
            and (field.face or field.private)
            and (text := cell_text(game, self.card, self.printing, field))
        ]


@dataclass(frozen=True)
class Heading:
    name: str
    label: str
    numeric: bool
    sorted: str  # As `aria-sort` has it, or "".
    url: str


def table_fields(pool: CardPool) -> list[Field]:
    return [field for field in tallied_fields(pool) if field.name not in _NOT_IN_TABLE]


def list_cards(
    snapshot: Snapshot, cards: Sequence[Card], query: Query, fields: Sequence[Field]
) -> Iterator[Listed]:
    game, names, links = snapshot.game, snapshot.pool.names, Links(snapshot)
    labelled = [(field_label(field), field) for field in fields]
    for card, printing in with_shown_printings(game, cards, query):
        url = links.card(card)
        if printing and printing is not card.printings[0]:
            url += f"?printing={printing.id}"
        cells = [
            Cell(label, cell_text(game, card, printing, field), field.kind is Kind.NUMBER)
            for label, field in labelled
        ]
        yield Listed(card, printing, names.label(card), url, cells, game)


def with_shown_printings(
    game: Game, cards: Iterable[Card], query: Query
) -> Iterator[tuple[Card, Printing | None]]:
    """Pair each card with the printing that best fits the search that found it."""
    asked = set(_printing_terms(game, query.root))
    return ((card, _best_printing(card, asked)) for card in cards)


def headings(fields: Sequence[Field], query: Query, address: SearchAddress) -> Iterator[Heading]:
    """Each sorts by its field, and turns the order round if that is the order already."""
    order = query.order[0] if query.order else Order("name")
    for field in fields:
        way = "descending" if order.descending else "ascending"
        way = way if order.field == field.name else ""
        url = address.url(sort=f"-{field.name}" if way == "ascending" else field.name)
        yield Heading(field.name, field_label(field), field.kind is Kind.NUMBER, way, url)


def _printing_terms(game: Game, node: Node) -> Iterator[tuple[str, str]]:
    """The editions, blocks and rarities that a query asks for, and not those it rules out."""
    if isinstance(node, AllOf | AnyOf):
        for part in node.parts:
            yield from _printing_terms(game, part)
    elif isinstance(node, Compare):
        field = game.fields[node.field]
        if field.on_printing and field.kind is Kind.TERMS:
            yield from ((field.name, str(value)) for value in node.values)


def _best_printing(card: Card, asked: set[tuple[str, str]]) -> Printing | None:
    def fit(printing: Printing) -> tuple[bool, int]:
        met = [
            field
            for field, name in asked
            if isinstance(names := printing.values.get(field), tuple) and name in names
        ]
        return "edition" in met, len(met)

    return max(card.printings, key=fit, default=None) if asked else next(iter(card.printings), None)
