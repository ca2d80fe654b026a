"""Each bundled game's set-up and first turns, and each way to move a card."""

import re

import pytest
from playwright.sync_api import expect

from tests.browsers import serious_faults

pytestmark = pytest.mark.slow


class Table:
    def __init__(self, page, game, deck, *opponents):
        self.page = page
        page.goto(f"/games/{game}/")
        if deck:
            page.get_by_role("link", name=deck).first.click()
        page.get_by_role("button", name="Play", exact=True).click()
        page.wait_for_selector("#own-hand .area")
        for name in opponents:
            page.get_by_label("Add an opponent").select_option(label=name)
            self.press("Add")

    def settle(self):
        self.page.wait_for_selector("#table:not([aria-busy=true])")

    def click(self, target):
        target.click()
        self.settle()

    def press(self, name, within="#table"):
        self.click(self.page.locator(within).get_by_role("button", name=name, exact=True).last)

    def more(self, name):
        self.page.locator("#turn-bar summary").click()
        self.press(name)

    def area(self, name, seat=0):
        return self.page.locator(f"#area-{seat}-{name}")

    def cards(self, name, seat=0):
        return self.area(name, seat).locator(".piece-button")

    def counts(self, *names, seat=0):
        tallies = (self.area(name, seat).locator(".tally").text_content() for name in names)
        return [int(tally.partition("/")[0]) for tally in tallies]

    def counter(self, name):
        return int(self.page.locator("#own-seat").get_by_label(name, exact=True).input_value())

    def play(self, card):
        card.dblclick()
        self.settle()

    def put(self, card, area, seat=0):
        card.click()
        self.area(area, seat).locator(".target").click(position={"x": 12, "y": 12})
        self.settle()

    def fetch(self, home, seat=0, attaches=False):
        """Gives a card in the hand that is played to this area, after a search if need be."""
        pieces = self.page.request.get(f"{self.page.url}moves/").json()["state"]["pieces"]
        found = {
            tuple(piece["at"]): number
            for number, piece in pieces.items()
            if (piece["home"], piece.get("attaches", False)) == (home, attaches)
        }
        if (seat, "hand") not in found:
            self.area("deck", seat).locator(".corner").click()
            self.press("Search the pile")
            self.press("To Hand", f"#listed-{found[seat, 'deck']}")
            self.press("Shuffle")
        return self.page.locator(f"#piece-{found.get((seat, 'hand')) or found[seat, 'deck']}")


def test_nameless(page):
    table = Table(page, "nameless", "Old Growth", "Raid at Dawn")
    assert table.counts("legend", "hand", "deck") == [1, 8, 32]
    expect(table.cards("hand", 1).first).to_have_accessible_name("A face-down card")
    for seat in (0, 1):
        expect(page.locator("#table-prompt")).to_contain_text("Choose 2 from Hand for Archive")
        table.play(table.cards("hand", seat).first)
        table.play(table.cards("hand", seat).first)
        table.press("Pass")
    assert table.counts("hand", "archive", seat=1) == [6, 2]
    table.click(table.cards("archive").first)
    table.play(table.fetch("background"))
    expect(table.area("background")).to_contain_text("1/6")
    assert page.locator(".tapped").count() == 1
    hands = [table.counts("hand", seat=seat)[0] for seat in (0, 1)]

    table.press("Next round")
    expect(page.locator("#turn-count")).to_have_text("Round 2/10")
    assert [table.counts("hand", seat=seat)[0] - 2 for seat in (0, 1)] == hands
    assert page.locator(".tapped").count() == 0
    table.play(table.cards("hand").first)
    table.click(table.cards("background").first)
    table.click(table.cards("foreground").first)
    table.area("foreground").locator(".corner").click()
    table.press("Damage: one more")
    table.press("Let go of the card")
    table.press("Prestige: one more", "#own-seat")
    table.press("Next round")
    page.reload()
    expect(table.cards("foreground")).to_have_accessible_name(re.compile(r"\w, Damage 1$"))
    assert (table.counts("archive"), table.counter("Prestige")) == ([3], 1)
    assert serious_faults(page) == []


def test_myths_and_legends(page):
    table = Table(page, "myl", "Mead-Hall Heroes", "The Long Night")
    assert table.counts("reserve", "hand", "deck") == [1, 8, 41]
    table.more("Mulligan")
    assert table.counts("reserve", "hand", "deck") == [1, 7, 42]
    table.play(table.fetch("reserve"))
    table.click(table.cards("reserve").first)
    table.play(table.fetch("defense"))
    table.play(table.fetch("defense", attaches=True))
    table.click(table.cards("defense").first)
    assert table.counts("reserve", "paid", "defense") == [1, 1, 1]
    expect(table.area("defense").locator(".attached")).to_have_count(1)
    table.press("Next turn")
    expect(page.locator("#own-seat h2")).to_have_text("The Long Night")
    table.press("Next turn")
    assert table.counts("reserve", "paid") == [2, 0]
    table.click(table.cards("defense").first)
    expect(table.cards("attack")).to_have_count(2)
    castle = table.counts("deck", seat=1)[0]
    table.area("deck", 1).locator(".corner").click()
    page.get_by_label("From the top").fill("3")
    table.press("Discard")
    assert table.counts("deck", "ruin", seat=1) == [castle - 3, 3]
    table.press("Next turn")
    table.press("Next turn")
    assert table.counts("attack", "defense") == [0, 1]


def test_race_battle(page):
    table = Table(page, "race-battle", "Deep Works", "Ebb and Flow", "Ebb and Flow")
    expect(page.get_by_label("Add an opponent")).to_be_hidden()
    assert (table.counts("leader", "hand"), table.counter("Health")) == ([1, 6], 30)
    table.more("Mulligan")
    table.press("Next turn")
    assert (table.counts("hand", "discard"), table.counter("Gold")) == ([8, 6], 0)
    for _card in range(2):
        table.put(table.cards("hand").first, "mine")
    expect(table.cards("mine").first).to_have_accessible_name("A face-down card")
    for _seat in range(3):
        table.press("Next turn")
    assert (table.counts("hand"), table.counter("Gold")) == ([8], 2)
    table.cards("hand").first.drag_to(table.area("right"))
    table.settle()
    health = page.locator("#seat-1").get_by_label("Health", exact=True)
    health.fill("23")
    health.press("Enter")
    expect(page.locator("#table-log")).to_contain_text("Ebb and Flow: Health -7, to 23.")
    assert table.counts("right") == [1]


def test_mythalix(page):
    table = Table(page, "mythalix", None, *["A new player"] * 3)
    assert [table.counts("god", seat=seat) for seat in range(4)] == [[1]] * 4
    assert [table.counter(name) for name in ("Gold", "Elements", "Strongholds")] == [4, 1, 4]
    warriors, powers = table.counts("warriors", "powers", seat=-1)
    for seat in (0, 1):
        table.press("Take a card from Warriors")
        table.press("Take a card from Powers")
        table.press("Gold: one less", "#own-seat")
        assert table.counts("support", "hand", seat=seat) == [1, 1]
        table.play(table.cards("hand", seat).first)
        table.more("Roll")
        expect(page.locator(".die")).to_have_count(2)
        assert (table.counts("discard", seat=seat), table.counter("Gold")) == ([1], 3)
        table.press("Next turn")
    assert table.counts("warriors", "powers", seat=-1) == [warriors - 2, powers - 2]


def test_the_keyboard_alone(page):
    table = Table(page, "nameless", "Old Growth")
    for key in ("ArrowDown", "p", "p", "d", "x", "u", "u", "r", "i"):
        page.keyboard.press(key)
        table.settle()
    assert table.counts("archive", "hand", "remnants") == [2, 7, 0]
    expect(page.locator("#piece-large img")).to_be_visible()
    assert serious_faults(page) == []
    page.locator("#piece-places").get_by_role("button", name="Tools").first.press("Enter")
    expect(table.cards("tools")).to_have_count(1)


def test_a_swipe_scrolls_and_a_held_card_is_dragged(open_page, site):
    page = open_page(site, 360, has_touch=True, is_mobile=True)
    table, touch = Table(page, "nameless", "Old Growth"), page.context.new_cdp_session(page)

    def middle(target):
        box = target.bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def stroke(start, end, hold):
        def send(kind, share):
            x, y = (a + (b - a) * share for a, b in zip(start, end, strict=True))
            points = [] if kind == "touchEnd" else [{"x": x, "y": y}]
            touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})

        send("touchStart", 0)
        if hold:
            page.wait_for_selector(".ghost")
        for step in range(1, 6):
            send("touchMove", step / 5)
        send("touchEnd", 1)

    stroke(middle(table.cards("hand").first), middle(table.area("foreground")), hold=True)
    expect(table.cards("foreground")).to_have_count(1)
    x, y = middle(table.cards("hand").nth(3))
    stroke((x, y), (x - 200, y), hold=False)
    page.wait_for_function("() => document.querySelector('#own-hand .area-cards').scrollLeft > 50")
    assert table.counts("hand") == [7]
    assert page.evaluate("document.documentElement.scrollWidth") == 360


def test_a_move_whose_answer_is_lost_is_made_once(page):
    table = Table(page, "nameless", "Old Growth")
    page.route("**/moves/", lambda route: (route.fetch(), route.abort()), times=1)
    page.get_by_role("button", name="Next round").dblclick()
    expect(page.get_by_text("have not reached the site")).to_be_visible()
    table.settle()
    assert table.counts("hand") == [10]
    expect(page.locator("#table-notice")).to_be_hidden()
