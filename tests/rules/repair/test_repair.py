from datetime import date
from itertools import count

import pytest

import rules
from rules.repair import deadline
from rules.repair.search import repair_deck
from tests.rules.tidefall import card, codes, game, pool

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


def test_the_considering_list_and_the_notes_stay():
    made = pool([card("Imp"), card("Ogre")], 'size = { zone = "main", min = 1 }')
    thought = (rules.Entry("considering", made.cards[1], 2),)
    result = repair_deck(made, rules.Deck(notes="Mine", considering=thought))
    assert (result.changes, result.deck.considering, result.deck.notes) == (1, thought, "Mine")


def test_a_zone_gets_only_what_it_takes():
    more = """captain = { zone = "captain", exactly = 1 }
        size = { zone = "main", min = "@captain.crew_limit" }"""
    made = pool([card("Ada", type="Captain", crew_limit=5), card("Imp", type="Crew")], more)
    assert held(repair_deck(made, rules.read_decklist(made, "2 Imp"))) == {"Ada": 1, "Imp": 5}
    assert repair_deck(made, rules.Deck(), additions="!Imp").conflict == ("captain", "additions")


def test_every_asks_for_more_cards_than_a_small_program_holds():
    more = """captain = { zone = "captain", exactly = 1 }
        [formats.standard.rules.kit]
        zone = "main"
        cards = "tag:@captain.tag type:Crew"
        per = "card"
        every = true
        exactly = 1"""
    crew = [card(f"Imp {n}", type="Crew", tag="Kit") for n in range(30)]
    made = pool([card("Ada", type="Captain", tag="Kit"), *crew], more)
    deck = rules.read_decklist(made, "1 Imp 0")
    assert repair_deck(made, deck).changes == 30
    assert repair_deck(made, deck, additions='-!"Imp 9"').conflict == (
        "captain",
        "kit",
        "additions",
    )


def test_the_time_limit_covers_building_the_program(monkeypatch):
    more = "\n".join(f'r{n} = {{ cards = "cost={n}", min = 1 }}' for n in range(450))
    made = pool([card(f"Imp {n}", cost=n) for n in range(450)], more)
    clock = count(step=0.01)
    monkeypatch.setattr(deadline, "monotonic", clock.__next__)
    result = repair_deck(made, rules.Deck())
    assert (result.deck, result.optimal) == (None, False)
    assert next(clock) < made.limits.repair_seconds + 0.1


def shaped(shape, decklist="1 Ada"):
    everyone = [card("Ada", type="Captain", color="Red"), card("Dock", type="Ally", tag="Basic")]
    everyone += [card(f"Port {n}", type="Ally") for n in range(9)]
    everyone += [card(f"Imp {n}", type="Crew", color="Red", cost=n % 5) for n in range(60)]
    more = f"""size = {{ zone = "main", exactly = 30 }}
        copies = {{ cards = "-tag:Basic", per = "name", max = 1 }}
        [formats.standard.shape]
        {shape}
        [formats.later]
        extends = "standard"
        """
    made = pool(everyone, more)
    return repair_deck(made, rules.read_decklist(made, decklist), "later")


def copies(result, start):
    return sum(n for name, n in held(result).items() if name.startswith(start))


@pytest.mark.parametrize("allies", ["12", '"40%"'])
def test_a_completed_deck_has_its_formats_shape(allies):
    result = shaped(f'"type:Ally" = {allies}\n"tag:Basic" = 7')
    assert [copies(result, start) for start in ("Dock", "Port", "Imp")] == [7, 5, 18]


def test_a_shape_chooses_among_the_smallest_repairs_and_is_no_rule():
    spells = "1 Ada\n" + "".join(f"1 Imp {n}\n" for n in range(27))
    result = shaped('"type:Ally" = 12\n"cost>20" = 5', spells)
    assert (result.changes, copies(result, "Imp")) == (3, 27)
    assert shaped('"type:Ally" = 12', spells + "1 Imp 27\n1 Imp 28\n1 Imp 29").changes == 0


@pytest.mark.parametrize(
    ("line", "code"),
    [
        *((f'"type:Ally" = {bad}', "bad_aim") for bad in ("0.4", "-1", '"140%"', "true", '"x"')),
        ('"typ:Ally" = 3', "unknown_field"),
    ],
)
def test_a_mistake_in_a_shape_is_reported_under_its_key(line, code):
    with pytest.raises(rules.InputError) as error:
        game(f"[formats.standard.shape]\n{line}")
    assert codes(error) == [code]
    assert error.value.problems[0].key == f"formats.standard.shape.{line.split()[0]}"
