"""Lists in the forms that players exchange."""

import pytest

import rules
from cardbase.core.problems import describe_problem
from rules.decklist.kinds import looks_like_list_line
from tests.rules.tidefall import card, game, pool

RULES = (
    'size = { zone = "main", min = 4 }\n[formats.big.rules]\nsize = { zone = "main", min = 9 }\n'
)
LOOKALIKES = ["Maybe", "Total: 60", "Format: Big", "#side", "Ogre (2)", "x3 Imp", "1. Imp", "1002"]


def with_id(name, key, **values):
    made = card(name, editions=["Core Set#14"], **values)
    made.printings[0].key = key
    return made


def make_pool(*more, **top_level):
    cards = [
        with_id("Ada", "9001", type="Captain"),
        with_id("Imp", "1001"),
        with_id("Ogre", "1002"),
        with_id("Xeno", "AB01-016"),
        with_id("7 Sisters", "AB01-017"),
        with_id("Dart", "2001", color="Red"),
        with_id("Dart", "2002", color="Blue"),
        with_id("Agent", "2"),
        *map(card, ["Agent 46", "Bone", "Bone Rex", "Imp (Elder)", *more]),
        card("Vey", color="Green"),
    ]
    return pool(cards, RULES, identity=["name", "color"], **top_level)


POOL = make_pool()
TAUGHT = make_pool(lists={"start": "Hold (*", "ignore": ["Made with *", "* players", "*x *"]})


def read(text, pool=POOL, **options):
    return rules.read_decklist(pool, text.replace(";", "\n"), **options)


def summary(deck, pool=POOL):
    entries = (*deck.entries, *deck.considering)
    return "; ".join(f"{e.zone} {e.count} {pool.names.label(e.card)}" for e in entries)


def notices(deck):
    return [(notice.line, notice.code) for notice in deck.notices]


COUNTS = ["{c} {n}", "{c}x {n}", "x{c} {n}", "{c}.- {n}", "{c}) {n}", "({c}) {n}", "[{c}] {n}"]
COUNTS += [
    "{c},{n}",
    "{c}\t{n}",
    "{c} - {n}",
    "{c} copies of {n}",
    "{n} {c}",
    "{n}\t{c}",
    "{n}×{c}",
]
COUNTS += ["{n} ({c})", "{n} (x{c})", "{n} [{c}]", "{n}: {c}", "{n} {c}x", "{n} (CORE) x{c}"]


@pytest.mark.parametrize("form", COUNTS)
def test_a_count_in_any_spelling_is_read_and_kept_for_an_unknown_name(form):
    for count in ("3", "３"):
        deck = read(form.format(c=count, n="Imp"))
        assert (summary(deck), deck.unknown, deck.notices) == ("main 3 Imp", (), ())
        (line,) = read("Sideboard;" + form.format(c=count, n="Ipm")).unknown
        assert (line.count, line.zone, line.suggestions[0]) == (3, "side", "Imp")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("1001;1001", "main 2 Imp"),
        ("2x1001;4xAB01-016;3 2;1002 x2", "main 2 Imp; main 4 Xeno; main 3 Agent; main 2 Ogre"),
        ("1001 2;(2) Agent", "main 2 Imp; main 2 Agent"),
        ("4 Dart (2002);3 2001 Dart", "main 4 Dart (Blue); main 3 Dart (Red)"),
        ("1001 Imp;Ogre (1002);Agent (2)", "main 1 Imp; main 1 Ogre; main 2 Agent"),
        ("4 Imp CORE 14;Ogre Core Set 14", "main 4 Imp; main 1 Ogre"),
        (
            "Bone Rex 2;Imp (Elder) 2;7 Sisters x2",
            "main 2 Bone Rex; main 2 Imp (Elder); main 2 7 Sisters",
        ),
        ("2 Dart (R);2 Vey - Green", "main 2 Dart (Red); main 2 Vey"),
        ("2x Dart   4  Crew:Blue", "main 2 Dart (Blue)"),
        ("1. Imp;2. Ogre;3. 2 Xeno", "main 1 Imp; main 1 Ogre; main 2 Xeno"),
        ("1. Imp;2. Ogre;3. Xeno;3. Bone", "main 1 Imp; main 2 Ogre; main 3 Xeno; main 3 Bone"),
        ("1) 1001 Imp;2) 7 Sisters", "main 1 Imp; main 2 7 Sisters"),
        ("1 Imp;2 Ogre;3 Xeno", "main 1 Imp; main 2 Ogre; main 3 Xeno"),
        ("#made by me;#main;1001;!side;1002", "main 1 Imp; side 1 Ogre"),
        ("//Main;1 Ada;2 Imp;//Sideboard;1 Ogre", "captain 1 Ada; main 2 Imp; side 1 Ogre"),
        ("//Main;1 Ada;//Captain;1 Ada", "main 1 Ada; captain 1 Ada"),
        ("Deck;1 Ada;2 Imp", "main 1 Ada; main 2 Imp"),
        ("1x Imp (core) 14 [Sideboard];1 Ogre;1\tXeno\tSB", "side 1 Imp; main 1 Ogre; side 1 Xeno"),
        ("1 Imp [Maybeboard{noDeck},Ramp];1 Ogre", "main 1 Ogre; considering 1 Imp"),
        ("Captain;1 Ada;99 Imp;1 Ogre", "captain 1 Ada; main 99 Imp; main 1 Ogre"),
        ("4 Imp;;1 Ogre", "main 4 Imp; side 1 Ogre"),
        ("3 Imp;;1 Ogre", "main 3 Imp; main 1 Ogre"),
        ("4 Imp;;1 Ogre;;1 Xeno", "main 4 Imp; main 1 Ogre; main 1 Xeno"),
        ("4 Imp;;Allies (1);1 Ogre", "main 4 Imp; main 1 Ogre"),
        ("4 Imp;;1 Ada", "main 4 Imp; captain 1 Ada"),
        ("Format: Big;4 Imp;;1 Ogre", "main 4 Imp; main 1 Ogre"),
    ],
)
def test_a_list_reads_as_its_writer_meant(text, expected):
    deck = read(text)
    assert (summary(deck), deck.unknown) == (expected, ())


@pytest.mark.parametrize(
    ("heading", "zone"),
    [
        *((h, "side") for h in ("//Sideboard", "[Sideboard]", "Side Deck:", "== Side ==", "SB: 2")),
        *((h, "side") for h in ("// 15 Sideboard", "Sideboard (15 cards)")),
        *((h, "considering") for h in ("Maybeboard", "Maybe:", "# Considering", "Quizás (1)")),
    ],
)
def test_a_heading_in_any_dress_starts_its_zone(heading, zone):
    assert summary(read(f"1 Imp;{heading};1 Ogre")) == f"main 1 Imp; {zone} 1 Ogre"


def test_no_rule_sees_what_is_considered():
    assert not rules.check_deck(POOL, read("3 Imp;Maybeboard;1 Ogre")).legal
    deck = read("4 Imp;Maybeboard;2 Orge")
    assert [(line.zone, line.count) for line in deck.unknown] == [("considering", 2)]
    assert rules.check_deck(POOL, deck).legal


def test_the_format_that_is_asked_for_says_what_a_whole_deck_is():
    assert read("4 Imp;;1 Ogre", format="big").size("main") == 5


def test_columns_may_name_a_printing():
    deck = read("2\tImp\tCore Set;1\tOgre\tCORE\t14;1\tXeno\tPromo;1 Agent -- CORE")
    assert [bool(entry.printing) for entry in deck.entries] == [True, True, False, False]
    assert notices(deck) == [(3, "passed_remark"), (4, "passed_remark")]


@pytest.mark.parametrize(
    "line",
    [
        "2 Imp x3",
        "2 Imp 3",
        "Agent 47",
        "Agent\t3",
        "2 Bone Rex 3",
        "2 Imp  2 Ogre",
        "2\tIpm",
        "4 1002 Imp",
    ],
)
def test_a_line_that_leaves_a_doubt_is_unknown_in_an_export_too(line):
    deck = read(line)
    assert (deck.entries, len(deck.unknown)) == ((), 1)
    assert read(rules.write_decklist(POOL, deck)).unknown == deck.unknown


@pytest.mark.parametrize(
    ("text", "line", "code", "words"),
    [
        ("-----;1 Imp", 1, "passed_line", "-----"),
        ("1 Imp;Total cards: 60", 2, "passed_line", "60"),
        ("Library (90 cards);1 Imp", 1, "passed_line", "90"),
        ("Crew/Tactic (2, 1 foil);1 Imp", 1, "passed_line", "foil"),
        ("Deck (40);1 Imp", 1, "passed_total", "40"),
        ("// 2 Ogre;1 Imp", 1, "passed_comment", "2 Ogre"),
        ("1 Imp -- was 3", 1, "passed_remark", "was 3"),
        ("1 Ogre (7)", 1, "passed_remark", "(7)"),
        ("1 Imp (CORE) 99", 1, "passed_remark", "99"),
        ("1 Imp (M21) 208", 1, "passed_remark", "208"),
        ("Format: Standrd;1 Imp", 1, "passed_format", "Did you mean “Standard”?"),
        ("1. Imp;2. Ogre;3. Xeno", 1, "passed_numbering", "1 to 3"),
        ("Captain;1 Ada;1 Imp", 3, "zone_ended", "Imp"),
        ("4 Imp;;1 Ogre", 2, "blank_starts_side", "Sideboard"),
        ("3 Imp;;1 Ogre", 2, "blank_starts_nothing", "stay"),
    ],
)
def test_what_is_passed_over_is_a_notice(text, line, code, words):
    deck = read(text)
    assert (notices(deck), deck.unknown) == ([(line, code)], ())
    assert words in describe_problem(deck.notices[0])


@pytest.mark.parametrize("name", LOOKALIKES)
def test_a_card_that_is_named_like_another_form_wins(name):
    made = make_pool(name)
    deck = read(f"1 Xeno;{name}", made)
    assert (summary(deck, made), deck.notices) == (f"main 1 Xeno; main 1 {name}", ())


def test_a_card_that_is_named_like_a_type_heads_only_its_total():
    made = make_pool("Crew")
    assert summary(read("Crew (3);2 Imp;1 Ogre", made), made) == "main 2 Imp; main 1 Ogre"
    assert summary(read("Crew (3);1 Ogre", made), made) == "main 3 Crew; main 1 Ogre"


def test_a_game_teaches_its_preamble_and_what_to_ignore():
    deck = read(
        "Spring Open;Ogre;Deck name: Imps;Hold (a list);2 Imp;20 players;made WITH love", TAUGHT
    )
    assert (summary(deck, TAUGHT), deck.title, deck.unknown) == ("main 2 Imp", "Imps", ())
    assert [line for line, _ in notices(deck)] == [1, 2, 4, 6, 7]


def test_no_pattern_hides_a_line_that_may_be_a_card():
    deck = read("2 Ogre;Hold (a list);2x Imp;3x Ipm", TAUGHT)
    assert summary(deck, TAUGHT) == "main 2 Imp"
    assert [(each.text, each.count) for each in deck.unknown] == [("2 Ogre", 2), ("3x Ipm", 3)]
    assert read("Deck;2 Ogre;Hold (a list);2 Imp", TAUGHT).size() == 4


def test_a_pattern_of_many_stars_does_not_backtrack():
    made = make_pool(lists={"ignore": ["*a" * 90 + "b"]})
    assert len(read("a" * 5000, made, suggest=False).unknown) == 1


@pytest.mark.parametrize(
    ("table", "key", "suggestion"),
    [
        ({"ingore": ["A"]}, "lists.ingore", "ignore"),
        ({"start": r"^Crypt \(.*"}, "lists.start", "Crypt (*"),
        ({"ignore": ["Made with .*"]}, "lists.ignore", "Made with *"),
        ({"ignore": ["a" * 200] * 6}, "lists.ignore", None),
    ],
)
def test_a_mistake_in_a_pattern_is_reported_by_its_key(table, key, suggestion):
    with pytest.raises(rules.InputError) as error:
        game(lists=table)
    (problem,) = error.value.problems
    assert (problem.key, problem.suggestion) == (key, suggestion)
    assert key in describe_problem(problem)


def test_an_export_carries_format_notes_and_considering():
    listed = read("Format: Big;Captain;1 Ada;1 Imp [Captain];Maybe;2 Ogre")
    deck = rules.Deck(
        listed.entries, (), "Imps", "big", "Plan:\n\n    2 Imp", (), listed.considering
    )
    again = rules.read_decklist(POOL, rules.write_decklist(POOL, deck))
    assert (again, again.notices) == (deck, ())
    assert summary(again) == "captain 1 Ada; captain 1 Imp; considering 2 Ogre"


def test_list_lines_are_told_from_talk():
    lines = ["1001", "Ipm (3)", "- 2 Ipm", "//Sideboard", "Total: 60", "see you at 8", "hello", ""]
    assert [looks_like_list_line(POOL, line) for line in lines] == [True] * 5 + [False] * 3
