"""What a table copies from a game and its decks, so that no later edit changes a game in progress.

It is all plain data, fit to be stored as JSON.
"""

from collections.abc import Iterable
from dataclasses import asdict
from typing import Any, TypedDict

from rules.model.cards import Card
from rules.model.decks import Deck, Entry
from rules.model.game import MAIN, Setup
from rules.model.table import HAND, Area, PlayTable
from rules.play.dealing import draw_pile
from rules.pool import CardPool
from rules.query.nodes import Query, ZoneRef

USUAL_SETUP = Setup(hand=5, draw=1, mulligan="same", set_aside=None)


class Copies(TypedDict):
    """Some copies of a card, with what the table needs to know of it."""

    card: int | None  # None for a token that is only a name.
    printing: int | None
    name: str
    count: int
    starts: str  # The area in which it starts.
    home: str  # The area that it is played to.
    attaches: bool  # Whether it is played onto a card there.
    reverse: int | None


class SeatCopy(TypedDict):
    name: str
    cards: list[Copies]
    set_aside: int | None  # A card's id.
    counters: dict[str, int]


class Plan(TypedDict):
    rows: list[list[str]]
    areas: dict[str, dict[str, Any]]
    counters: list[dict[str, Any]]
    markers: list[dict[str, Any]]
    dice: list[int]
    start: list[dict[str, Any]]
    turn: list[dict[str, Any]]
    seats: int
    rounds: int
    together: bool
    first_turn: bool
    from_box: bool
    hand: int
    mulligan: str
    discard: str
    box: list[Copies]


def copy_plan(pool: CardPool) -> Plan:
    table, setup = table_of(pool), pool.game.setup or USUAL_SETUP
    in_box = (Entry(MAIN, c, p.copies, p) for c in pool.search() for p in c.printings if p.copies)
    box = copy_cards(pool, in_box if table.from_box else ())
    return Plan(
        rows=list(map(list, table.rows)),
        areas={name: _plain(area) for name, area in table.areas.items()},
        counters=[{**asdict(each), "start": None} for each in table.counters.values()],
        markers=list(map(asdict, table.markers)),
        dice=list(table.dice),
        start=list(map(dict, table.start)),
        turn=list(map(dict, table.turn)),
        seats=table.seats,
        rounds=table.rounds,
        together=table.together,
        first_turn=table.first_turn,
        from_box=table.from_box,
        hand=0 if table.from_box else setup.hand,
        mulligan="none" if table.from_box else setup.mulligan,
        discard=next((name for name, area in table.areas.items() if area.discard), ""),
        box=[each for each in box if each["starts"] != HAND],
    )


def copy_seat(pool: CardPool, deck: Deck) -> SeatCopy:
    aside = draw_pile(pool, deck)[1] if pool.game.setup else None
    counters = {name: _start(each.start, deck) for name, each in table_of(pool).counters.items()}
    cards = copy_cards(pool, deck.entries)
    return SeatCopy(
        name=deck.title, cards=cards, set_aside=aside.card.id if aside else None, counters=counters
    )


def copy_cards(pool: CardPool, entries: Iterable[Entry]) -> list[Copies]:
    entries, areas = list(entries), table_of(pool).areas.values()
    cards = {entry.card for entry in entries}

    def first(query_of: dict[str, Query | None]) -> dict[Card, str]:
        found = ((name, pool.matching(q, cards)) for name, q in reversed(query_of.items()) if q)
        return {card: name for name, matching in found for card in matching}

    dealt, taken, attached = (
        first({a.id: getattr(a, key) for a in areas}) for key in ("deal", "takes", "attach")
    )
    by_zone = {area.zone: area.id for area in reversed(list(areas))}
    rows = (a.id for a in areas if not (a.pile or a.zone or a.face_down or a.id == HAND))
    usual = next(rows, HAND)
    return [
        Copies(
            card=entry.card.id,
            printing=entry.printing.id if entry.printing else None,
            name=pool.names.label(entry.card),
            count=entry.count,
            starts=dealt.get(entry.card) or by_zone.get(entry.zone, HAND),
            home=taken.get(entry.card) or attached.get(entry.card, usual),
            attaches=entry.card in attached and entry.card not in taken,
            reverse=other.id if (other := pool.links.reverse_of(entry.card)) else None,
        )
        for entry in entries
    ]


def copy_token(pool: CardPool, name: str) -> Copies:
    """The game's card of this name, or else a token that is only the name."""
    found = pool.names.find(name, loosely=False)
    if found:
        return copy_cards(pool, [Entry(MAIN, found[0], 1)])[0]
    return Copies(
        card=None,
        printing=None,
        name=name,
        count=1,
        starts=HAND,
        home="",
        attaches=False,
        reverse=None,
    )


def table_of(pool: CardPool) -> PlayTable:
    assert pool.game.table, "parse_game gives every game a table"
    return pool.game.table


def _plain(area: Area) -> dict[str, Any]:
    values = {
        key: value for key, value in vars(area).items() if key not in ("takes", "attach", "deal")
    }
    return values | {"names": dict(area.names), "shared": area.deal is not None}


def _start(start: int | ZoneRef, deck: Deck) -> int:
    if isinstance(start, int):
        return start
    numbers = (entry.card.number(start.field) for entry in deck.entries if entry.zone == start.zone)
    return int(min((number for number in numbers if number is not None), default=0))
