"""A game file's `[table]` and `[attack]`."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import replace
from typing import Any

from rules.definition import schema
from rules.definition.bounds import parse_bound
from rules.definition.deck_rules import RuleReader
from rules.definition.notes import number_field
from rules.definition.vocabulary import label_for
from rules.folding import suggest
from rules.model.game import MAIN, Setup
from rules.model.table import (
    DECK,
    HAND,
    SET_ASIDE,
    Area,
    Attack,
    Counter,
    Defence,
    Marker,
    PlayTable,
)
from rules.query.nodes import Query, ZoneRef

USUAL_ROWS = [["play"], ["discard", DECK]]
USUAL_AREAS = {"play": {"click": "tap"}, "discard": {"pile": True, "discard": True}}
USUAL_TABLE = {"counters": {"score": {}}, "markers": ["counter"], "dice": [6, 20]}
_VERBS = ("draw", "choose", "move", "untap", "add")
_NEEDS = {"choose": ("from", "to"), "move": ("to",)}


def read_table(
    data: Mapping[str, Any] | None, setup: Setup | None, reader: RuleReader
) -> PlayTable:
    """A game without one gets a table for its zones. Every area gets a place in a row."""
    table = reader.mistakes.read(
        schema.PlayTableTable, USUAL_TABLE if data is None else data, "table"
    )
    areas_given = "areas" in table.model_fields_set
    usual_rows = [
        [n for n in row if not areas_given or n in (DECK, *table.areas)] for row in USUAL_ROWS
    ]
    rows = [list(row) for row in table.rows] or usual_rows
    written: dict[str, Any] = {name: {} for row in rows for name in row}
    written |= (
        table.areas if areas_given else {n: USUAL_AREAS[n] for n in USUAL_AREAS if n in written}
    )
    written |= {DECK: written.get(DECK, {})} if table.source != "box" else {}
    areas = {name: _area(name, each, reader) for name, each in written.items()}
    areas |= _zone_areas(areas, reader)
    rows[-1][:0] = [name for name in areas if not any(name in row for row in rows)]
    areas[HAND] = replace(areas.get(HAND, Area(HAND)), pile=False, face_down=False, deal=None)
    for area in areas.values():
        _check_choice(area.send, areas, f"table.areas.{area.id}.send", reader)
    counters = {name: _counter(name, each, reader) for name, each in table.counters.items()}
    draws = [{"draw": setup.draw if setup else 1}] if DECK in areas else []
    turn = [{"untap": "all"}, *draws] if table.turn is None else table.turn
    steps = {
        key: tuple(
            _step(s, f"table.{key}[{n}]", areas, counters, reader) for n, s in enumerate(each, 1)
        )
        for key, each in (("start", table.start), ("turn", turn))
    }
    return PlayTable(
        rows=tuple(_each_once(rows)),
        areas=areas,
        counters=counters,
        markers=tuple(_marker(each, n, reader) for n, each in enumerate(table.markers, 1)),
        dice=tuple(table.dice),
        seats=table.seats,
        rounds=table.rounds,
        together=table.together,
        first_turn=table.first_turn,
        from_box=table.source == "box",
        **steps,
    )


def read_attack(data: Mapping[str, Any], reader: RuleReader) -> Attack:
    table = reader.mistakes.read(schema.AttackTable, data, "attack")
    defences = []
    for name, given in table.defences.items():
        each = reader.mistakes.read(schema.DefenceTable, given, f"attack.defences.{name}")
        defences.append(
            Defence(each.label or label_for(name), each.names, getattr(each, "value", 0))
        )
    die, add = (
        number_field(getattr(table, key), f"attack.{key}", reader) for key in ("die", "add")
    )
    cards = reader.query(table.cards, "attack.cards", "card") or Query()
    return Attack(tuple(getattr(table, "dice", ())), die, add, cards, tuple(defences))


def _each_once(rows: list[list[str]]) -> Iterator[tuple[str, ...]]:
    """The hand has a place of its own."""
    placed = {HAND}
    for row in rows:
        if new := tuple(name for name in dict.fromkeys(row) if name not in placed):
            placed.update(new)
            yield new


def _area(name: str, data: object, reader: RuleReader) -> Area:
    key, zones = f"table.areas.{name}", reader.game.zones
    table = reader.mistakes.read(schema.AreaTable, data, key)
    _check_choice(table.zone, zones, f"{key}.zone", reader)
    takes, attach, deal = (
        reader.query(getattr(table, each), f"{key}.{each}", "card")
        for each in ("takes", "attach", "deal")
    )
    deal = None if name == DECK else deal
    is_stack = name == DECK or deal is not None
    area = Area(
        name,
        table.label,
        table.names,
        slots=table.slots,
        pile=table.pile or is_stack,
        discard=table.discard,
        face_down=table.face == "down" or (is_stack and table.face is None),
        taps=table.click == "tap",
        send=table.send,
        zone=MAIN if name == DECK else table.zone,
        takes=takes,
        attach=attach,
        deal=deal,
    )
    zone = zones.get(area.zone)
    return replace(area, label=zone.label, names=zone.names) if zone and not table.label else area


def _zone_areas(areas: Mapping[str, Area], reader: RuleReader) -> dict[str, Area]:
    """A zone that no area holds gets its own, so that no card of a deck is left off the table."""
    held, added = {MAIN, *(area.zone for area in areas.values())}, {}
    for zone in reader.game.zones.values():
        if zone.id not in held:
            name = f"zone {zone.id}" if zone.id in (*areas, HAND) else zone.id
            added[name] = Area(name, zone.label, zone.names, pile=not zone.leader, zone=zone.id)
    return added


def _counter(name: str, data: object, reader: RuleReader) -> Counter:
    key = f"table.counters.{name}"
    table = reader.mistakes.read(schema.CounterTable, data, key)
    start: object = 0
    with reader.mistakes.under(f"{key}.start"):
        start = parse_bound(table.start, reader.game, limits=reader.limits).expression
    if not isinstance(start, int | ZoneRef):
        reader.mistakes.add(f"{key}.start", "expected_integer")
        start = 0
    return Counter(name, table.label, table.names, start, table.goal)


def _marker(data: object, number: int, reader: RuleReader) -> Marker:
    given = {"name": data} if isinstance(data, str) else data
    table = reader.mistakes.read(schema.MarkerTable, given, f"table.markers[{number}]")
    return Marker(getattr(table, "name", ""), table.names)


def _step(
    data: object, key: str, areas: Collection[str], counters: Collection[str], reader: RuleReader
) -> dict[str, Any]:
    known = len(reader.mistakes.found)
    step = reader.mistakes.read(schema.StepTable, data, key).model_dump(
        by_alias=True, exclude_none=True
    )
    verbs = [verb for verb in _VERBS if verb in step]
    if len(verbs) != 1 and len(reader.mistakes.found) == known:
        reader.mistakes.add(key, "one_step", choices=_VERBS)
    for name in _NEEDS.get(verbs[0], ()) if verbs else ():
        if name not in step:
            reader.mistakes.add(f"{key}.{name}", "missing_key", name=name)
    if "draw" in step:
        step = {"from": DECK, "to": HAND} | step
    choices = {"move": [*areas, SET_ASIDE], "untap": [*areas, "all"], "add": list(counters)}
    for name, value in step.items():
        if isinstance(value, str):
            _check_choice(value or "?", choices.get(name, areas), f"{key}.{name}", reader)
    return step


def _check_choice(name: str, choices: Collection[str], key: str, reader: RuleReader) -> None:
    if name and name not in choices:
        near = suggest(name, choices)
        reader.mistakes.add(key, "not_a_choice", near, name=name, choices=list(choices))
