"""The definition's forms, used as a designer would: nobody types TOML or a query."""

import csv
import io
import random
import tomllib

import pytest
from playwright.sync_api import expect

from cardbase.workshop.folders.bundled import GAMES_FOLDER
from tests.browsers import serious_faults

pytestmark = pytest.mark.slow


class Forms:
    def __init__(self, page, slug):
        self.page = page
        page.goto(f"/games/{slug}/manage/definition/")
        self.settle()

    def settle(self):
        expect(self.page.locator("[aria-busy]")).to_have_count(0)

    @property
    def tables(self):
        self.settle()
        return tomllib.loads(self.page.input_value("#toml"))

    def press(self, name, within=None):
        (within or self.page).get_by_role("button", name=name, exact=True).click()

    def add(self, label, name):
        self.page.get_by_role("textbox", name=label).first.fill(name)
        self.page.keyboard.press("Enter")
        return self.item(name)

    def item(self, name):
        title = self.page.locator("summary > strong").get_by_text(name, exact=True)
        return title.last.locator("xpath=ancestor::li[1]")

    def rule(self, name, zone, verb, amount=None, measure=None):
        rule = self.add("Add a rule", name)
        rule.get_by_label("Part of the deck").select_option(label=zone)
        rule.get_by_label("What it must do").select_option(label=verb)
        if amount is not None:
            rule.get_by_label("How many").fill(str(amount))
        if measure:
            rule.get_by_label("Of what").select_option(label=measure)
        return rule

    def condition(self, item, key, field, test, *values):
        query = item.locator(f"[data-key$='.{key}']")
        self.press("Add a condition", query)
        query.get_by_label("Field", exact=True).select_option(label=field)
        query.get_by_label("Comparison").select_option(test)
        for value in values:
            query.locator(".query-menus select").last.select_option(value)
        self.settle()

    def save(self):
        self.press("Review changes")
        self.press("Save")
        return self.page.locator("main > .notice").first.inner_text()


def test_a_plain_sheet_gets_the_eight_rules_and_the_bundled_games_verdicts(owner_page):
    page, sheet = owner_page(), GAMES_FOLDER / "nameless" / "cards.csv"
    page.goto("/new-game/")
    page.locator("input[type=file]").first.set_input_files(sheet)
    page.locator("main button.primary").click()
    page.get_by_label("The game's name").fill("Plain")
    page.get_by_label("Layout").select_option(label="Full art")
    page.get_by_role("button", name="Go on to the rules").click()
    page.locator("[name=create]").click()
    page.wait_for_url("**/made/**")

    forms = Forms(page, "plain")
    forms.press("Zones")
    zone = forms.add("Add a zone", "Legend")
    zone.get_by_label("It holds the deck's leader").check()
    forms.condition(zone, "takes", "Type", ":", "Legend")
    forms.press("Move Legend up")
    forms.press("Deck rules")
    forms.rule("Leader", "Legend", "has exactly", 1)
    forms.condition(
        forms.rule("Legend type", "Legend", "has only cards"), "require", "Type", ":", "Legend"
    )
    forms.rule("Size", "Deck", "has exactly", 40)
    forms.condition(
        forms.rule("No legends", "Deck", "has at most", 0), "cards", "Type", ":", "Legend"
    )
    forms.condition(
        forms.rule("Colors", "Deck", "has only cards"), "require", "Colour", "<=", "@legend.color"
    )
    copies = forms.rule("Copies", "The whole deck", "has at most", 2, "of each Name")
    forms.condition(copies, "cards", "Rarity", "-:", "Mythic", "Unique")
    expect(copies).to_contain_text("97 cards match")
    expect(copies).to_contain_text("at most 2 copies of each card whose Rarity is neither Mythic")
    mythic = forms.rule("Mythic", "The whole deck", "has at most", 1, "of each Name")
    forms.condition(mythic, "cards", "Rarity", ":", "Mythic")
    forms.condition(
        forms.rule("Unique", "The whole deck", "has at most", 1), "cards", "Rarity", ":", "Unique"
    )
    page.get_by_label("Try a decklist").fill("3 Candle Acolyte")
    expect(page.locator("#trial")).to_contain_text("Not legal")
    assert serious_faults(page) == []
    assert forms.save() == "Saved."

    def broken(slug, text):
        token = {
            "X-CSRFToken": next(c["value"] for c in page.context.cookies() if "csrf" in c["name"])
        }
        answer = page.request.post(
            f"/api/v1/games/{slug}/check/", data={"decklist": text}, headers=token
        )
        faults = answer.json()["violations"]
        return sorted(
            (each["rule"].replace("_", "-").replace("leader", "legend"), each["actual"])
            for each in faults
        )

    names = [row["name"] for row in csv.DictReader(io.StringIO(sheet.read_text(encoding="utf-8")))]
    lists = [path.read_text(encoding="utf-8") for path in sheet.parent.glob("decks/*.txt")]
    chance, met = random.Random(1), set()
    for heads in ["Legend"] * 5 + ["Deck"] * 5:
        lines = [f"{chance.randint(1, 3)} {name}" for name in chance.sample(names, 30)]
        lists.append("\n".join([f"{heads}:", f"1 {names[0]}", lines[0], "Deck:", *lines[1:]]))
    lists.append("Legend:\n1 Candle Acolyte")
    lists.append("\n".join(f"1 {name}" for name in names))
    for text in lists:
        found = broken("plain", text)
        assert found == broken("nameless", text)
        met |= {rule for rule, _actual in found}
    assert len(met) == 8


@pytest.mark.parametrize("slug", ["nameless", "myl", "race-battle", "mythalix"])
def test_unfolding_every_form_of_a_bundled_game_changes_nothing(owner_page, slug):
    forms = Forms(page := owner_page(), slug)
    before = page.input_value("#toml")
    for tab in page.locator(".definition-nav button:not([data-tab=text])").all():
        tab.click()
        for _level in range(3):
            page.evaluate(
                "document.querySelectorAll('#forms details').forEach((d, n) => d.open ||= n < 40)"
            )
            page.evaluate("new Promise(done => setTimeout(done, 30))")
            forms.settle()
        expect(page.locator(".setting-problem.error")).to_have_count(0)
    assert page.input_value("#toml") == before
    assert forms.save() == "There was nothing to change."


def test_every_kind_of_rule_is_a_sentence(owner_page):
    forms = Forms(owner_page(), "nameless")
    for name, verb, measure in [
        ("A", "has between", "in total: Energy"),
        ("B", "has at least", "different: Colour"),
        ("C", "has at most", "from lowest to highest: Power"),
        ("D", "is only measured, for other rules", "as its highest: Power"),
        ("E", "has cards that all share", None),
        ("F", "has only what is allowed", None),
        ("G", "has at most", "as the result of a sum"),
    ]:
        forms.rule(name, "Deck", verb, None, measure)
    forms.settle()
    forms.item("B").get_by_label("Within").select_option(label="within each Type")
    forms.item("F").get_by_label("Most copies").fill("2")
    forms.item("G").get_by_label("or a number from the deck").select_option("#d")
    made = forms.tables["formats"]["standard"]["rules"]
    assert [
        {k: v for k, v in made[id].items() if k not in ("zone", "label")} for id in "abcdefg"
    ] == [
        {"min": 1, "max": 1, "sum": "cost"},
        {"min": 1, "distinct": "color", "per": "type"},
        {"max": 1, "span": "power"},
        {"highest": "power"},
        {"share": "color"},
        {"allow": ["2 of has:name"]},
        {"max": 1, "value": "#d"},
    ]
    expect(forms.page.locator("#findings")).to_contain_text("No mistakes")


def test_a_draft_is_renamed_mended_and_kept_on_a_phone(owner_page):
    forms = Forms(page := owner_page(360), "nameless")
    forms.item("Deck size").locator("summary").first.click()
    forms.item("Deck size").get_by_label("How many").fill("forty")
    expect(forms.item("Deck size").locator(".setting-problem")).to_contain_text("forty")
    forms.press("Undo")
    forms.press("Fields")
    forms.press("Remove Power")
    expect(page.locator("#removal")).to_contain_text("creature-stats")
    forms.press("Cancel")
    forms.item("Energy").locator("summary").click()
    forms.item("Energy").get_by_label("Name", exact=True).fill("Mana")
    page.keyboard.press("Enter")
    forms.settle()
    page.reload()
    expect(page.locator("#restored")).to_be_visible()
    cost = forms.tables["fields"]["cost"]
    assert (cost["label"], cost["aliases"][-1]) == ("Mana", "Energy")
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    assert serious_faults(page) == []
