"""The index against an evaluator that reads one card at a time."""

import operator
from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import rules
from rules import fold
from rules.query import columns
from rules.query.nodes import AllOf, AnyOf, Compare, FieldRef, Has, Is, Not, Order, Query, ZoneRef
from tests.rules.tidefall import card, game

GAME = game()
TERMS = {
    "color": ["Red", "Blue", "Green"],
    "tag": ["a", "b c", "or", 'd"e'],
    "edition": ["B", "Rex"],
}
WORDS = ["Imp", "imp", "Ímp", "Fire Imp", "불꽃", "a, b", "-"]
NUMBERS = [-1, 0, 1, 2.5, 3]
NUMBER_OPS = {":": operator.eq, "=": operator.eq, "<": operator.lt, "<=": operator.le}
NUMBER_OPS |= {">": operator.gt, ">=": operator.ge}
SET_OPS = NUMBER_OPS | {":": lambda has, wanted: bool(has & wanted)}


def some(values, least=0):
    return st.lists(st.sampled_from(values), min_size=least, max_size=3, unique=True).map(tuple)


cards = st.lists(
    st.builds(
        card,
        st.sampled_from(WORDS),
        text=st.sampled_from(["", *WORDS]),
        color=some(TERMS["color"]),
        tag=some(TERMS["tag"]),
        editions=some(TERMS["edition"]),
        cost=st.sampled_from([None, "X", *NUMBERS]),
        power=st.sampled_from([None, "*", *NUMBERS]),
        foil=st.sampled_from([None, True]),
    ),
    max_size=12,
)
ops = st.sampled_from(list(NUMBER_OPS))
conditions = st.one_of(
    *(
        st.builds(Compare, st.just(field), ops, some([*values, ZoneRef("main", field)], 1))
        for field, values in TERMS.items()
    ),
    st.builds(
        Compare,
        st.just("cost"),
        ops,
        some([*NUMBERS, FieldRef("power"), ZoneRef("main", "power")], 1),
    ),
    st.just(Compare("cost", ":", ("X",))),
    st.builds(Compare, st.sampled_from(["name", "text"]), st.sampled_from(":="), some(WORDS, 1)),
    st.builds(Is, st.sampled_from(["foil", "multicolor"])),
    st.builds(Has, st.sampled_from(["cost", "text", "tag", "edition"])),
)


def compound(parts):
    several = st.lists(parts, min_size=2, max_size=3).map(tuple)
    return st.builds(Not, parts) | st.builds(AllOf, several) | st.builds(AnyOf, several)


nodes = st.recursive(conditions, compound, max_leaves=5)


def matches(node, one, everyone, main):
    match node:
        case Not(part):
            return not matches(part, one, everyone, main)
        case AllOf(parts) | AnyOf(parts):
            join = all if isinstance(node, AllOf) else any
            return join(matches(part, one, everyone, main) for part in parts)
        case Is("multicolor"):
            return len(one.terms("color")) > 1
        case Is(field) | Has(field):
            return one.get(field) is not None
        case Compare(field, op, values) if field in TERMS:
            wanted = {value for value in values if isinstance(value, str)}
            if ZoneRef("main", field) in values:
                wanted |= {term for other in main for term in other.terms(field)}
            return SET_OPS[op](set(one.terms(field)), wanted)
        case Compare("cost", op, values):
            return any(number_matches(one, op, value, main) for value in values)
        case Compare(field, op, values):
            return any(text_matches(one, field, op, value, everyone) for value in values)


def number_matches(one, op, value, main):
    if value == "X":
        return one.get("cost") == "X"
    if not isinstance(value, int | float):
        sources = main if isinstance(value, ZoneRef) else [one]
        powers = [other.number("power") for other in sources]
        value = min((power for power in powers if power is not None), default=None)
    cost = one.number("cost")
    return cost is not None and value is not None and NUMBER_OPS[op](cost, value)


def text_matches(one, field, op, value, everyone):
    text = one.get(field) or ""
    if op == ":":
        return fold(value) in fold(text)
    if field == "name" and any(other.name == value for other in everyone):
        return text == value
    return fold(value) == fold(text)


@pytest.mark.parametrize("bitsets", [256, 1], ids=["bitsets", "posting-lists"])
@settings(max_examples=150)
@given(everyone=cards, node=nodes, in_deck=st.integers(0, 2))
def test_the_index_agrees_with_a_naive_evaluator(monkeypatch, bitsets, everyone, node, in_deck):
    monkeypatch.setattr(columns, "_BITSETS_PER_FIELD", bitsets)
    monkeypatch.setattr(columns, "_CARDS_PER_STEP", 3)
    main = everyone[:in_deck]
    deck = rules.Deck(tuple(rules.Entry("main", each, 1) for each in main))
    results = rules.CardPool(GAME, everyone).search(str(node), deck=deck)
    expected = [one for one in everyone if matches(node, one, everyone, main)]
    assert set(results) == set(expected)
    assert len(results) == len(expected)
    tags = Counter(tag for one in expected for tag in one.terms("tag"))
    assert results.counts("tag") == tags
    assert list(results.counts("tag", 1).values()) == sorted(tags.values())[-1:]


@given(nodes, st.lists(st.builds(Order, st.just("cost"), st.booleans()), max_size=1).map(tuple))
def test_a_query_prints_itself_back(node, order):
    query = Query(node, order)
    assert rules.parse_query(str(query), GAME, scope="deck") == query


@settings(max_examples=300)
@given(st.lists(st.sampled_from([*'()-"!:=<>,@. \\“', "or", "and", "cost", "is", "order", "1"])))
def test_any_text_is_a_query_or_a_placed_fault(parts):
    text = "".join(parts)
    problems = ()
    try:
        rules.CardPool(GAME, [card("Imp")]).search(text)
    except rules.InputError as error:
        problems = error.problems
    assert all(0 <= problem.position <= len(text) for problem in problems)
