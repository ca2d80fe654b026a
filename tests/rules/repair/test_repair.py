from datetime import date
from itertools import product

from hypothesis import given, settings
from hypothesis import strategies as st

import rules
from rules.repair.search import repair_deck
from tests.rules.tidefall import card, pool

ZONES = {"main": {}, "side": {}}
MOST = 3  # Brute force tries every deck within this many changes.

queries = st.sampled_from(
    [
        *("c:Red", "-c:Blue", "cost>=2", "c<=@side.color", "c:@side.color", "c>=@main.color"),
        *("c=@side.color,Red", "c<@main.color", "cost>@side.cost", "name:@side.name"),
        "-(cost<=@main.cost or c>@side.color)",
    ]
)
bounds = st.integers(0, 3) | st.sampled_from(
    ["@side.cost", "#total // 2", "2 * #total - 3", "(@main.cost + #total) // 2"]
)


def bounded(values, **demand):
    sides = st.sampled_from(["min", "max", "exactly"])
    limit = st.dictionaries(sides, values, min_size=1, max_size=1)
    return st.builds(dict.__or__, limit, st.fixed_dictionaries(demand))


demands = st.one_of(
    bounded(bounds),
    bounded(bounds, sum=st.just("cost")),
    bounded(bounds, span=st.just("cost")),
    bounded(bounds, distinct=st.sampled_from(["name", "color", "cost"])),
    bounded(bounds | st.just("cost"), per=st.sampled_from(["name", "card", "color"])),
    st.fixed_dictionaries({"require": queries}),
    st.fixed_dictionaries({"share": st.sampled_from(["color", "cost"])}),
)
scopes = st.fixed_dictionaries(
    {}, optional={"zone": st.sampled_from(list(ZONES)), "cards": queries, "when": queries}
)
cards = st.builds(
    card,
    st.sampled_from(["Imp", "Ogre", "Titan", "Wyrm"]),
    color=st.sampled_from(["", "Red", "Blue", "Red Blue"]),
    cost=st.sampled_from([None, "X", -1, 1, 1.5, 2, 3]),
)


def decks_at(distance, counts):
    if not counts:
        yield from [()] if distance == 0 else []
        return
    for step in range(-min(distance, counts[0]), distance + 1):
        yield from (
            (counts[0] + step, *rest) for rest in decks_at(distance - abs(step), counts[1:])
        )


@settings(max_examples=120)
@given(
    st.lists(cards, min_size=2, max_size=4),
    st.lists(st.builds(dict.__or__, demands, scopes), min_size=1, max_size=3),
    st.lists(st.sampled_from([0, 0, 1, 2]), min_size=8, max_size=8),
    st.integers(0, 4),
    st.dictionaries(st.just("Imp"), st.integers(0, 1)),
)
def test_repair_equals_the_brute_force_minimum(everyone, drawn, counts, least, bans):
    given_rules = {f"r{n}": rule for n, rule in enumerate(drawn)}
    given_rules["total"] = {"zone": "main", "min": least}
    banlists = [rules.BanList("f", date(2020, 1, 1), bans)]
    made = pool(everyone, "", banlists, zones=ZONES, formats={"f": {"rules": given_rules}})
    slots = list(product(ZONES, made.cards))

    def deck(copies):
        return rules.Deck(
            tuple(rules.Entry(*s, n) for s, n in zip(slots, copies, strict=False) if n)
        )

    def has_legal_deck(distance):
        nearby = decks_at(distance, counts[: len(slots)])
        return any(rules.check_deck(made, deck(each)).legal for each in nearby)

    fewest = next(filter(has_legal_deck, range(MOST + 1)), None)
    repair = repair_deck(made, deck(counts))
    assert repair.optimal
    assert repair.deck is None or rules.check_deck(made, repair.deck).legal
    assert (repair.changes if repair.deck and repair.changes <= MOST else None) == fewest


RULES = """
captain = { zone = "captain", exactly = 1 }
captain-type = { zone = "captain", require = "type:Captain" }
size = { zone = "main", exactly = 4 }
colors = { zone = "main", require = "color<=@captain.color -type:Captain" }
copies = { per = "name", max = 2 }
"""


def repair(decklist, more="", locked=(), bans=None, **options):
    everyone = [
        card("Ada", type="Captain", color="Red"),
        card("Bo", type="Captain", color="Blue"),
        card("Axe", color="Red", cost=6),
        card("Imp", color="Red", tribe="Fiend", cost=1),
        card("Rogue Imp", color="Red", tribe="Fiend", cost=1),
        card("Eel", color="Blue", cost=2),
        card("Ray", color="Blue", cost=2),
    ]
    made = pool(everyone, RULES + more, [rules.BanList("standard", date(2020, 1, 1), bans or {})])
    deck = rules.read_decklist(made, decklist.replace(";", "\n"))
    return repair_deck(made, deck, locked=[made.names.find(n)[0] for n in locked], **options)


def held(result):
    return {entry.card.name: entry.count for entry in result.deck.entries}


def test_the_leader_stays_even_where_another_would_take_fewer_changes():
    result = repair("1 Ada; 2 Eel; 2 Ray")
    assert (result.changes, "Ada" in held(result)) == (8, True)


def test_a_missing_banned_or_false_leader_gives_way_to_the_one_that_suits_the_deck():
    wanted = {"Bo": 1, "Eel": 2, "Ray": 2}
    assert held(repair("2 Eel; 2 Ray")) == wanted
    assert held(repair("1 Ada; 2 Eel; 2 Ray", bans={"Ada": 0})) == wanted
    assert held(repair("Captain: 1 Imp; 2 Eel; 2 Ray")) == wanted
    assert held(repair("1 Ada; 1 Bo; 2 Eel; 2 Ray")) == wanted


def test_among_equal_repairs_the_cards_most_like_the_deck_win():
    assert held(repair("1 Ada; 2 Imp")) == {"Ada": 1, "Imp": 2, "Rogue Imp": 2}


def test_additions_keep_to_their_query():
    assert held(repair("1 Ada; 2 Imp", additions="cost>3")) == {"Ada": 1, "Imp": 2, "Axe": 2}


def test_a_locked_card_stays():
    assert held(repair("1 Ada; 2 Imp; 2 Rogue Imp; 1 Axe", locked=["Axe"]))["Axe"] == 1


def test_without_an_answer_the_conflict_is_named():
    assert repair("1 Ada; 1 Eel", locked=["Eel"]).conflict == ("colors", "locks")
    assert repair("1 Bo", bans={"Eel": 1}).conflict == ("size", "colors", "copies", "banlist")
    assert repair("1 Ada", 'big = { zone = "main", min = 5 }').conflict == ("size", "big")


def test_a_leader_alone_is_built_up_to_meet_the_warnings_that_it_can():
    more = """side = { zone = "side", min = 2, severity = "warning" }
        never = { cards = "cost>9", min = 1, severity = "warning" }"""
    assert repair("1 Ada", more).deck.size("side") == 2
    assert repair("1 Ada; 1 Imp", more).deck.size("side") == 0


def test_unknown_lines_are_listed():
    result = repair("1 Bo; 2 Eel; 2 Ray; 1 Nonesuch")
    assert (result.changes, [line.text for line in result.unknown]) == (0, ["1 Nonesuch"])
