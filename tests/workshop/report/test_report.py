import html
import json
import re
from urllib.parse import unquote

import pytest
from playwright.sync_api import expect

from cardbase.catalogue.models import Game
from cardbase.workshop.report import views as report
from rules import Card, CardPool, InputError, parse_game
from rules.analysis.lint import lint
from tests.accounts.test_owner import PASSWORD, printed_link
from tests.browsers import serious_faults

BASE = """
format_version = 1
slug = "reef"
name = "Reef"
types = ["Army", "Ship"]
tribes = ["Crab", "Eel"]
keywords = ["Dive", "Sting"]
colors = [{ name = "Red", tribes = ["Crab"] }, "Blue"]
fields = { cost = "number", power = "number" }
formats.standard.rules.size = { min = 1 }
"""
NOTES = """
curve = { by = "cost", of = "power", cards = "type:Ship", expected = { 1 = 1, 2 = 2, 3 = 3 } }
checks.army-cost = { cards = "type:Army", require = "cost=3", label = "An Army costs 3" }
"""
REMARKABLE = """name,type,color,tribe,keyword,cost,power,text
Skiff,Ship,Red,Crab,Dive,1,2,Skiff sails.
Punt,Ship,Red,Crab,Dive,1,2,Punt sails.
<b>Hulk</b>,Ship,Blue,Crab,,2,5,
Ghost,Ship,,Crab,,2,X,
Guard,Army,"Red, Blue",Crab,,3,1,
Mist,Ship,Blue,Eel,,X,1,\U00013000
Ark,Ship,Blue,Eel,,12,9,
"""
FAILING = "Levy,Army,Red,,,4,1,\n"
TOO_LONG = f"Saga,Ship,Red,,,3,3,{'Sail on and on. ' * 560}\n"
PAGE = "/games/reef/manage/report/"


def write_game(folder, rows):
    (folder / "game.toml").write_text(BASE + NOTES, encoding="utf-8")
    (folder / "cards.csv").write_text(rows, encoding="utf-8")
    return folder


@pytest.fixture
def load(command, folder):
    def run(rows):
        outcome = command("load_game", write_game(folder, rows))
        assert outcome.status == 0, outcome.err

    return run


@pytest.mark.parametrize("slug", ["nameless", "myl", "race-battle", "mythalix"])
def test_a_bundled_game_passes_checks_that_all_apply_to_some_card(command, slug):
    outcome = command("lint_cards", slug, "--json")
    checks = json.loads(outcome.out)["checks"]
    assert outcome.status == 0
    assert checks
    assert all(check["cards"] for check in checks)


def test_remarks_alone_pass(load, command):
    load(REMARKABLE)
    outcome = command("lint_cards", "reef", "--json")
    data = json.loads(outcome.out)
    assert (outcome.status, data["passed"], data["cards"]) == (0, True, 7)
    assert [(each["kind"], each["cards"]) for each in data["findings"]] == [
        ("outlier", ["<b>Hulk</b>"]),
        ("stray_tribe", ["<b>Hulk</b>"]),
        ("unused_keyword", []),
        ("twins", ["Punt", "Skiff"]),
        ("missing_glyph", ["Mist"]),
    ]
    assert [(step["cards"], step["average"]) for step in data["curve"]] == [
        (2, 2),
        (1, 5),
        (0, None),
    ]


@pytest.mark.parametrize(
    ("row", "line"),
    [(FAILING, "Levy: fails the check “An Army costs 3”."), (TOO_LONG, "Saga: “Text” does not")],
    ids=["check", "text"],
)
def test_a_failed_check_or_text_that_does_not_fit_is_an_error(load, command, row, line):
    load(REMARKABLE + row)
    outcome = command("lint_cards", "reef")
    assert outcome.status == 1
    assert outcome.out.startswith(f"Error: {line}")
    assert outcome.out.endswith("Cards: 8. Errors: 1. Remarks: 5.\n")


def test_retired_cards_are_left_out():
    values = {"type": ("Army", "Ship"), "color": ("Blue",), "tribe": ("Crab",), "cost": 1}
    values |= {"power": 9, "keyword": ("Dive",)}
    cards = [Card(n, name, values, retired=True) for n, name in enumerate("AB")]
    found = lint(CardPool(parse_game(BASE + NOTES), cards))
    assert found.failed_checks == found.outliers == found.strays == found.twins == []
    assert found.unused_keywords == ["Dive", "Sting"]


def test_twins_may_order_their_terms_differently_and_one_may_be_a_word_of_the_text():
    cards = [
        Card(1, "Draw", {"color": ("Red", "Blue"), "text": "Draw one."}),
        Card(2, "Peek", {"color": ("Blue", "Red"), "text": "Draw one."}),
        Card(3, "Scan", {"color": ("Blue", "Red"), "text": "Draw two."}),
    ]
    assert lint(CardPool(parse_game(BASE), cards)).twins == [cards[:2]]


CURVE = 'curve = {{ by = "{}", of = "power", expected = {{ {} }}{} }}'


@pytest.mark.parametrize(
    ("notes", "key"),
    [
        (CURVE.format("cots", "1 = 1", ""), "curve.by"),
        (CURVE.format("type", "1 = 1", ""), "curve.by"),
        (CURVE.format("cost", "one = 1", ""), "curve.expected.one"),
        (CURVE.format("cost", '1 = "a"', ""), "curve.expected"),
        (CURVE.format("cost", "1 = nan", ""), "curve.expected"),
        (CURVE.format("cost", "1 = 1", ', cards = "type:Boat"'), "curve.cards"),
        (CURVE.format("cost", "1 = 1", ", tolerence = 1"), "curve.tolerence"),
        ('curve = { by = "cost", of = "power" }', "curve.expected"),
        ("curve = 3", "curve"),
        ('checks.a = { cards = "type:Army" }', "checks.a.require"),
        ('checks.a = { require = "cots=3" }', "checks.a.require"),
        ('checks.a = { require = "legal:standard" }', "checks.a.require"),
        ('checks.a = { require = "color<=@main.color" }', "checks.a.require"),
        ('checks.a = "cost=3"', "checks.a"),
    ],
)
def test_a_mistake_in_a_curve_or_a_check_is_named_by_its_key(notes, key):
    with pytest.raises(InputError) as raised:
        parse_game(BASE + notes)
    assert [problem.key for problem in raised.value.problems] == [key]


def test_each_bar_and_step_leads_to_the_cards_that_it_counts(load, admin_client, bundled):
    load(REMARKABLE + FAILING)
    text = admin_client.get(PAGE).text
    links = re.findall(r'\?q=([^"]+)">[^<]+</a>(?:<span.*?<b>|</th>\s*<td>)(\d+)', text)
    counts = {unquote(html.unescape(query)): int(count) for query, count in links}
    assert {"cost>=10": 1, "cost=X": 1, "tribe:Crab": 5, "keyword:Dive": 2}.items() < counts.items()
    assert counts["type:Ship cost=2 power>=5"] == 1
    assert counts == {query: len(bundled("reef").search(query)) for query in counts}
    assert "<b>Hulk" not in text
    assert "&lt;b&gt;Hulk" in text


def test_a_game_without_cards_says_what_to_do(load, admin_client):
    load("name\nOnly\n")
    assert "The set: 1 card" in admin_client.get(PAGE).text
    (game := Game.objects.get(slug="reef")).cards.update(retired=True)
    Game.objects.filter(pk=game.pk).update(revision="emptied")
    assert "Import a sheet" in admin_client.get(PAGE).text


def test_batches_of_text_remember_a_finding_and_notice_a_change(load, admin_client, monkeypatch):
    def after(text):
        return admin_client.get(html.unescape(re.search(r'hx-get="([^"]+)', text)[1])).text

    monkeypatch.setattr(report, "CARDS_A_BATCH", 5)
    load(REMARKABLE)
    first = admin_client.get(f"{PAGE}text/").text
    assert "Mist: no font has" in first
    assert "Every card has been checked." in after(first)
    load(REMARKABLE + FAILING)
    assert "has changed meanwhile" in after(first)


@pytest.mark.slow
def test_a_designer_reads_the_report_on_a_phone(own_site, open_page, folder):
    filler = "".join(f"Raft {n},Ship,,,,5,{n},\n" for n in range(report.CARDS_A_BATCH))
    loaded = own_site.run("load_game", write_game(folder, REMARKABLE + FAILING + TOO_LONG + filler))
    assert loaded.returncode == 0, loaded.stderr
    with own_site.serving():
        page = open_page(own_site, 360)
        page.goto(printed_link(own_site))
        page.get_by_label("Username").fill("ada")
        for box in page.locator("[type=password]").all():
            box.fill(PASSWORD)
        page.get_by_role("button", name="Create").click()
        page.goto(PAGE)
        page.get_by_role("button", name="Check the rest").click()
        expect(page.get_by_role("link", name="Saga: “Text” does not fit")).to_be_visible()
        assert serious_faults(page) == []
        assert page.evaluate("document.documentElement.scrollWidth") <= 360
        page.get_by_role("link", name="1 of 2 fails").click()
        expect(page.get_by_role("img", name="Levy")).to_be_visible()
