import pytest
from hypothesis import given
from hypothesis import strategies as st

import rules
from rules.folding import tidy
from tests.rules.tidefall import card, pool

NAMES = ["King's Guard", "Dragón", "Xeno", "Eno", "Half-Orc's Axe", "Fire Imp", "7 Sisters"]
NAMES += ["Sisters", "Bone Rex", "Bone", "Imp (Elder)", "Salt & Iron", "Hit // Run", "Olímpicos"]
POOL = pool(
    [
        *map(card, NAMES),
        card("Imp", editions=["B#3", "Core Set#13", "Core Set#14"]),
        card("Ada", type="Captain"),
        card("Dart", color="Red"),
        card("Dart", color="Blue"),
    ],
    identity=["name", "color"],
)


def read(text):
    return rules.read_decklist(POOL, text.replace(";", "\n"))


def summary(deck):
    return [(entry.zone, entry.count, POOL.names.label(entry.card)) for entry in deck.entries]


@pytest.mark.parametrize(
    ("line", "count", "name"),
    [
        ("2 King’s Guard", 2, "King's Guard"),
        ("1 Dragon", 1, "Dragón"),
        ("1 Drago\u0301n", 1, "Dragón"),
        ("\ufeff2\u00a0Imp\r\n", 2, "Imp"),
        *(
            (line, 3, "Imp")
            for line in ("3x Imp", "3 x Imp", "3× Imp", "3xImp", "3\tImp", "3X imp")
        ),
        ("3 Xeno", 3, "Xeno"),
        ("Half-Orc's Axe x2", 2, "Half-Orc's Axe"),
        ("2 half orcs axe", 2, "Half-Orc's Axe"),
        ("Fire Imp", 1, "Fire Imp"),
        ("7 Sisters", 1, "7 Sisters"),
        ("2 7 Sisters", 2, "7 Sisters"),
        ("1 Bone Rex", 1, "Bone Rex"),
        ("1 Imp (Elder)", 1, "Imp (Elder)"),
        ("1 Hit // Run", 1, "Hit // Run"),
        ("4 Xeno [WC00:jk217]", 4, "Xeno"),
        ("4 Xeno (M21) 208", 4, "Xeno"),
        *(
            (line, 2, "Imp")
            for line in ("- 2 Imp", "• 2 Imp", "*2 Imp*", "* 2 *Imp*", "**2x Imp**")
        ),
        ("3 Dart (red)", 3, "Dart (Red)"),
    ],
)
def test_a_line_as_people_write_it(line, count, name):
    deck = read(line)
    assert (summary(deck), deck.unknown) == ([("main", count, name)], ())


@pytest.mark.parametrize(
    ("line", "number"),
    [("2 Imp [CORE]", "13"), ("2 Imp (CORE) 14", "14"), ("1x Imp (core) 014 *F* [Ramp]", "14")],
)
def test_a_line_may_choose_a_printing(line, number):
    (entry,) = read(line).entries
    assert (entry.printing.edition, entry.printing.number) == ("Core Set", number)


@pytest.mark.parametrize(
    ("text", "zones"),
    [
        ("1 Ada; 1 Imp; Sideboard; 1 Xeno", ["captain", "main", "side"]),
        ("SB: 2 Imp; 1 Xeno", ["side", "main"]),
        ("Captain:; 1 Imp; Allies (20); 1 Xeno", ["captain", "main"]),
        ("Captain; 1 Ada;; 1 Xeno", ["captain", "main"]),
        ("*Sideboard (2)*; Tácticas:; 1 Imp", ["side"]),
        ("Deck; 1 Ada", ["main"]),
        ("# Sideboard; // Imp; 1 Xeno", ["side"]),
        ("# Sideboard plans; // Imp; 1 Xeno", ["main"]),
        ("Ada; 2 Imp; 2 Xeno", ["captain", "main", "main"]),
    ],
)
def test_headings_and_prefixes_place_cards(text, zones):
    deck = read(text)
    assert ([entry.zone for entry in deck.entries], deck.unknown) == (zones, ())


@pytest.mark.parametrize(
    ("text", "reason", "suggestion"),
    [
        ("2 Ipm", "no_such_card", "Imp"),
        ("2x Ipm [CORE]", "no_such_card", "Imp"),
        ("1 Imp (Eldr)", "no_such_card", "Imp"),
        ("0 Imp", "bad_count", "Imp"),
        ("-1 Imp", "bad_count", "Imp"),
        ("3 Dart", "ambiguous", "Dart (Blue)"),
        ("Olímpicos; 2 Imp; 2 Xeno", "maybe_title", "Olímpicos"),
    ],
)
def test_a_doubtful_line_is_kept_and_queried(text, reason, suggestion):
    deck = read(text)
    (line,) = deck.unknown
    assert (line.line, line.text, line.reason) == (1, text.split(";")[0], reason)
    assert suggestion in line.suggestions
    assert len(deck.entries) == text.count(";")
    assert rules.read_decklist(POOL, rules.write_decklist(POOL, deck)).unknown == deck.unknown


def test_a_huge_count_is_refused_by_its_line():
    with pytest.raises(rules.InputError) as error:
        read("1 Xeno; 99999999999 Imp")
    assert [(p.code, p.line) for p in error.value.problems] == [("too_many_cards", 2)]


def test_arenas_about_block_gives_the_title():
    deck = read("About; Name Imps!;; Deck; 2 Imp")
    assert (deck.title, summary(deck), deck.unknown) == ("Imps!", [("main", 2, "Imp")], ())


pieces = st.sampled_from([*"7x*#:-()[]/ ", "Imp", "SB", "Deck", "CORE", " x2", "리", "3 "])
odd_names = st.lists(pieces, min_size=1, max_size=5).map("".join).map(tidy).filter(bool)


@given(st.lists(odd_names, min_size=1, max_size=6, unique=True), st.data())
def test_any_deck_reads_back_as_it_was_written(names, data):
    made = pool([card(name, editions=["Core Set#1", "B"]) for name in names])
    entries = {
        rules.Entry(
            data.draw(st.sampled_from(list(made.game.zones))),
            each,
            data.draw(st.sampled_from([1, 3, 7])),
            data.draw(st.sampled_from([None, *each.printings])),
        )
        for each in made.cards
    }
    text = rules.write_decklist(made, rules.Deck(tuple(entries), title="A # title"))
    again = rules.read_decklist(made, text)
    assert (set(again.entries), again.unknown) == (entries, ())
    assert rules.write_decklist(made, again) == text
