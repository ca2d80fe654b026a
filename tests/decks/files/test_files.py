"""Decklists in every form: what is read, what is refused, and what comes back."""

import csv
import io
import json
import re
from xml.etree import ElementTree

import pytest
import xmlschema
from hypothesis import given
from hypothesis import strategies as st

import rules
from cardbase.core.problems import describe_problem
from cardbase.spreadsheets.writing.escaping import escape_cell, unescape_cell
from decks.files.reading import read_deck_file
from decks.files.writing import FORMS, write_deck_file
from rules.folding import tidy
from tests.rules.tidefall import card, pool

NAMES = ["Salt & Iron", "Hit // Run", "=1+1", "+2 Mace", "-Void", "@Home", "7 Sisters", "Olímpicos"]
POOL = pool(
    [
        *map(card, [*NAMES, "Name, the Unspoken", "Bell\x1b\uffff"]),
        card("Imp", editions=["B#3", "Core Set#13", "Core Set#14"]),
        card("Ada", type="Captain"),
        card("Dart", color="Red", editions=["B"]),
        card("Dart", color="Blue"),
    ],
    identity=["name", "color"],
)
COD = '<cockatrice_deck version="1">\n<zone name="main">\n{}\n</zone></cockatrice_deck>'
DEK = '<deck>\n<superzone name="Deck">\n{}\n</superzone></deck>'
every_form = pytest.mark.parametrize("form", FORMS)


def read(text):
    return read_deck_file(POOL, text.encode())[0]


def summary(deck):
    return sorted((each.zone, each.count, POOL.names.label(each.card)) for each in deck.entries)


def essence(deck):
    unknown = sorted((each.text, each.zone, each.count, each.reason) for each in deck.unknown)
    return set(deck.entries), unknown, deck.title


def assert_round_trip(cards, deck, form):
    data = write_deck_file(cards, deck, form)
    again, notices = read_deck_file(cards, data)
    assert (essence(again), notices) == (essence(deck), [])
    assert write_deck_file(cards, again, form) == data
    return data


@pytest.fixture
def awkward():
    lines = ["# Name: =My <deck>, “two”", "Olímpicos", "2 Nonesuch", "0 Imp", "3 Dart", "1 Ada"]
    lines += ["2 Imp (CORE) 14", "1 Imp", "2 Dart (Red) [B]", *(f"1 {name}" for name in NAMES)]
    lines += ["1 Bell\x1b\uffff", "Deck", "1 Ada", "Sideboard", "1 Ada", "2 Ipm", "2 Ipm"]
    deck = read("\n".join(lines))
    assert (deck.size(), len(deck.unknown)) == (17, 6)
    return deck


@every_form
def test_an_awkward_deck_comes_back_the_same(awkward, form):
    assert_round_trip(POOL, awkward, form)


@every_form
@pytest.mark.parametrize("title", ["", "Only a title", ", Name, Count"])
def test_an_empty_deck_comes_back_the_same(form, title):
    assert_round_trip(POOL, rules.Deck(title=title), form)


@every_form
def test_a_possible_title_never_becomes_a_card(form):
    queried = read("Olímpicos\n2 Imp\n1 Ada").unknown
    assert_round_trip(POOL, rules.Deck(unknown=queried), form)


@every_form
def test_control_characters_break_no_form(form):
    deck = rules.Deck(unknown=(rules.UnknownLine(1, "1 No\x01ne"),), title="A\x02\ufffe")
    again, _ = read_deck_file(POOL, write_deck_file(POOL, deck, form))
    assert (again.title, again.unknown[0].text) == ("A\ufffd\ufffd", "1 No\ufffdne")


pieces = [*"7x*#:-=+@'\",;|&<>{}()[]/\\ ", "Imp", "SB", "Deck", "Name", "Count", " x2", "리", "3 "]
odd = st.lists(st.sampled_from(pieces), min_size=1, max_size=5).map("".join).map(tidy).filter(bool)


@given(st.lists(odd, min_size=1, max_size=5, unique=True), odd, st.data())
def test_odd_names_come_back_from_every_form(names, title, data):
    made = pool([card(name, editions=["Core Set#1", "Core Set", "B"]) for name in names])
    zones = st.sampled_from(list(made.game.zones))
    entries = tuple(
        rules.Entry(
            data.draw(zones),
            each,
            data.draw(st.sampled_from([1, 3, 7])),
            data.draw(st.sampled_from([None, *each.printings])),
        )
        for each in made.cards
    )
    unknown = rules.read_decklist(made, f"2 Nonesuch {data.draw(odd)}").unknown
    for form in FORMS:
        assert_round_trip(made, rules.Deck(entries, unknown, title), form)


@given(st.text("'=+-@ \ta", max_size=5))
def test_an_escaped_cell_is_no_formula_and_comes_back(text):
    assert not escape_cell(text).lstrip().startswith(tuple("=+-@"))
    assert unescape_cell(escape_cell(text)) == text


def test_no_cell_of_an_export_is_a_formula(awkward):
    rows = csv.reader(io.StringIO(write_deck_file(POOL, awkward, "csv").decode()))
    cells = {cell for row in rows for cell in row}
    assert {"'=1+1", "'+2 Mace", "'-Void", "'@Home"} <= cells
    assert not [cell for cell in cells if cell.startswith(tuple("=+-@"))]


def test_cockatrice_gets_only_the_zones_that_it_plays(awkward):
    root = ElementTree.fromstring(write_deck_file(POOL, awkward, "cod"))
    assert [zone.get("name") for zone in root.iter("zone")] == ["main", "side"]


@pytest.mark.parametrize(
    "text",
    [
        "Count,Name,Section\n3,Imp,Crew\n1,Ada,\n2,Salt & Iron,Sideboard",
        "My deck\n\nCard Name;Qty;Board\nImp;3x;mainboard\nAda;;\nSalt & Iron;2,0;SB\n;;",
        "sep=|\nCantidad|Nombre|Zona\n2|imp|\n1|imp|\n1|Ada|Captain\n2|salt & iron|side",
        '```json\n{"format_version": 1.0, "cards": ["3 Imp", "Ada"], "SB": ["2 Salt & Iron"]}\n```',
        "```\nQty,Name,Zone\n３,Imp\n1,Ada\n2,Salt & Iron,side\n```",
        "Quantity\tCard\tZone\n3\tImp\n1\tAda\n2\tSalt & Iron\tside",
        '[{"name": "Imp", "qty": 3}, "Ada", {"card": "Salt & Iron", "count": "2", "zone": "SB"}]',
        '{"mainboard": {"Imp": 3}, "captain": ["1 Ada"], "side": {"Salt & Iron": {"quantity": 2}}}',
        COD.format(
            '<card number="3" name="Imp"/><card number="1" name="Ada"/></zone>'
            '<zone name="tokens"><card number="1" name="Imp"/></zone>'
            '<zone name="side"><card number="2" name="Salt &amp; Iron"/>'
        ),
        DEK.format(
            '<card><name id="imp">Imp</name><set>K</set></card>' * 3
            + '</superzone><superzone name="Captain"><card><name>Ada</name></card>'
            + '</superzone><superzone name="Sideboard">'
            + "<card><name>Salt & Iron</name></card>" * 2
        ),
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_files_from_elsewhere_are_told_by_their_content(text, encoding):
    deck, _ = read_deck_file(POOL, text.replace("\n", "\r\n").encode(encoding))
    wanted = [("captain", 1, "Ada"), ("main", 3, "Imp"), ("side", 2, "Salt & Iron")]
    assert (summary(deck), deck.unknown) == (wanted, ())


def test_a_card_that_looks_like_a_header_is_a_card():
    assert summary(read("Name, the Unspoken")) == [("main", 1, "Name, the Unspoken")]


def test_rows_that_name_no_card_stay_as_lines_that_name_none():
    deck = read("Count,Name,Board\n7,Sisters,\n0,Imp,\n2,Imp,Binder\n1,Dart,")
    assert deck.entries == ()
    assert [(each.line, each.text, each.reason) for each in deck.unknown] == [
        (2, "7x Sisters", "no_such_card"),
        (3, "0 Imp", "bad_count"),
        (4, "2 Imp / Binder", "no_such_card"),
        (5, "1 Dart", "ambiguous"),
    ]
    for form in FORMS:
        assert_round_trip(POOL, deck, form)


REFUSALS = [
    (r'{"main": {"\ud800": "\ud800"}}', "main.\ufffd: “\ufffd” is not a count"),
    ("Count,Carte\n1,Imp", "line 1: No column holds"),
    ("Count,Name\n1,Imp\nmany,Imp", "line 3: “many” is not a count"),
    ("Count,Name\n2,Name, the Unspoken", "line 2: “the Unspoken” lies past"),
    ('Count,Name\n2,"Imp\n1,Ada', "line 2: A cell that starts"),
    ("Count,Name\n99999999999,Imp", "line 2: “99999999999 Imp” takes the list past"),
    ("Count,Name\n" + "1,Imp\n" * 5001, "more than 5000"),
    ('{"cards": [\n{"name": "Imp" "x"}]}', "line 2, position 16: This is not valid JSON"),
    ('{"cards": [{"name": "Imp", "count": 1.5}]}', "cards[0]: “1.5” is not a count"),
    ('{"cards": [{"name": ["Imp"]}]}', "cards[0].name: This needs to be text"),
    ('{"main": {"Imp": 10001}}', "main.Imp: “10001 Imp” takes the list past"),
    ('{"main": {"Imp": 1, "Imp": 2}}', "“Imp” is given twice"),
    ('{"other": 1}', "has no “cards”"),
    ('{"format_version": 2, "cards": []}', "newer version"),
    (json.dumps(["Imp"] * 5001), "cards[5000]: This list has more than 5000"),
    ("[" * 100_000, "nested too deeply"),
    (COD.format('<card number="20000" name="Imp"/>'), "line 3: “20000 Imp” takes"),
    (COD.format('<card number="1" name="Imp">'), "line 4: This is not valid XML"),
    ('<!DOCTYPE deck [<!ENTITY a "Imp">]>' + DEK, "line 1: A decklist may not declare"),
    (DEK.format("<card><name>Imp</name></card>" * 10_001), "line 3: “10001 Imp” takes"),
    (DEK.format("<card/>"), "line 3: The card has no name"),
    (DEK.format("<pile><card><name>Imp</name></card></pile>"), "line 3: A card has to lie"),
    ('<?xml version="1.0"?><cards/>', "neither a Cockatrice nor a Lackey deck"),
    (DEK.format(" " * 1_000_000), "larger than 1000000 bytes"),
]


@pytest.mark.parametrize(("text", "message"), REFUSALS, ids=[each[1] for each in REFUSALS])
def test_an_unusable_file_is_refused_by_place_and_cause(text, message):
    with pytest.raises(rules.InputError) as error:
        read(text)
    assert message in describe_problem(error.value.problems[0])


@every_form
def test_convert_deck_writes_what_it_and_check_deck_read(command, tmp_path, form):
    first, second = tmp_path / "first", tmp_path / "second"
    first.write_text("2 Nonesuch\n", encoding="utf-8")
    converted = command("convert_deck", "nameless", first, "--to", form)
    assert (converted.status, "line 1: " in converted.err) == (0, True)
    second.write_bytes(converted.out.encode())
    assert command("convert_deck", "nameless", second, "--to", "text").out == "2 Nonesuch\n"
    verdict = json.loads(command("check_deck", "nameless", second, "--json").out)
    assert [line["text"] for line in verdict["unknown"]] == ["2 Nonesuch"]


@pytest.mark.slow
def test_every_corpus_deck_comes_back_from_every_form(command, bundled, corpora):
    assert command("import_cards", "myl", corpora / "myl/primer-bloque.csv").status == 0
    assert command("load_game", corpora / "magic").status == 0
    schema = xmlschema.XMLSchema(corpora / "formats/cockatrice-deck.xsd")
    for slug in ("myl", "magic"):
        cards, paths = bundled(slug), list((corpora / slug / "decks").iterdir())
        assert paths
        for path in paths:
            deck, _ = read_deck_file(cards, path.read_bytes())
            written = {form: assert_round_trip(cards, deck, form) for form in FORMS}
            schema.validate(without_printings(written["cod"]))


def test_an_awkward_deck_is_valid_for_cockatrice(awkward, corpora):
    schema = xmlschema.XMLSchema(corpora / "formats/cockatrice-deck.xsd")
    assert schema.is_valid(without_printings(write_deck_file(POOL, awkward, "cod")))


def without_printings(cod):
    """Cockatrice's schema lacks the attributes by which the program names a printing."""
    return io.BytesIO(re.sub(rb' (setShortName|collectorNumber|uuid)="[^"]*"', b"", cod))
