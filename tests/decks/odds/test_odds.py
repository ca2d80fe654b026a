import json
from fractions import Fraction

import pytest
from django.test import Client

from decks.odds.wording import fraction_text, percentage
from tests.browsers import serious_faults

HOARD = "/decks/examples/myl/dragons-hoard/"
WANTED = "Lindworm Hatchling"
FORTY = f"2 {WANTED}\n38 Imugi in Waiting\n"


@pytest.fixture
def odds(command, tmp_path):
    def run(*args, text=FORTY, game="myl"):
        (tmp_path / "deck.txt").write_text(text, encoding="utf-8")
        return command("odds", game, tmp_path / "deck.txt", *args)

    return run


@pytest.mark.parametrize(
    ("flags", "fraction"),
    [
        ([], "71/195"),
        (["--mulligans", 1], "7219/12675"),
        (["--turn", 32], "1/1"),
        (["--at-least", 3], "0/1"),
    ],
)
def test_the_command_gives_known_values(odds, flags, fraction):
    answer = json.loads(odds(WANTED, *flags, "--json").out)
    assert answer == {"probability": float(Fraction(fraction)), "fraction": fraction}


def test_an_unknown_line_is_a_notice(odds):
    outcome = odds(WANTED, text=FORTY + "3 Zzyzx\n")
    assert (outcome.status, outcome.out) == (0, "36.4% (71/195)\n")
    assert "line 3" in outcome.err
    assert "Zzyzx" in outcome.err


def test_the_command_refuses_what_it_cannot_answer(odds):
    assert odds("colr:red").status == odds(WANTED, "--turn=-1").status == 2
    assert "[setup]" in odds("a", game="mythalix").err


def test_rounding_never_claims_certainty():
    chances = map(Fraction, ("0", "1/9999", "9998/9999", "1"))
    assert list(map(percentage, chances)) == ["0%", "<0.1%", ">99.9%", "100%"]
    assert fraction_text(Fraction(1, 10**5000)) == "1/1" + "0" * 5000


def test_the_api_answers_for_a_list(client, db):
    def post(what, **values):
        body = {"decklist": FORTY, **values}
        return client.post(f"/api/v1/games/myl/{what}/", body, "application/json").json()

    answer = post("odds", q=WANTED, mulligans=1)
    assert (answer["fraction"], answer["declared"][0]["fraction"]) == ("7219/12675", "0/1")
    error = post("odds", q="a colr:red")["errors"][0]
    assert (error["parameter"], error["position"]) == ("q", 2)
    dealt = post("hand", mulligans=1, turn=2)
    assert (len(dealt["hand"]), len(dealt["draws"]), dealt["left"]) == (7, 2, 31)
    assert post("hand", mulligans=1, turn=2, seed=dealt["seed"]) == dealt


def test_a_stored_deck_has_the_same_odds_everywhere_and_only_for_its_readers(client, builder):
    chance = Fraction(client.get(f"/api/v1{builder.url}odds/").json()["declared"][0]["fraction"])
    page = client.get(f"{builder.url}odds/").text
    assert fraction_text(chance) in page
    assert "This game has no mulligan." in page
    assert percentage(chance) in client.get(f"{builder.url}odds/declared/").text
    assert len(client.get(f"/api/v1{builder.url}hand/").json()["hand"]) == 8
    for url in (builder.url, f"/api/v1{builder.url}"):
        assert Client().get(f"{url}odds/").status_code == 404
        assert Client().get(f"{url}hand/").status_code == 404


def test_the_pages_point_at_mistakes(client, db):
    assert "a <mark>colr:red</mark> b" in client.get(f"{HOARD}odds/", {"q": "a colr:red b"}).text
    assert "By turn: Enter a whole number." in client.get(f"{HOARD}odds/?turn=x").text
    assert "Turn: Enter a whole number." in client.get(f"{HOARD}hand/?seed=a&turn=x").text


def test_a_game_without_a_setup_offers_neither(client, db):
    url = "/decks/examples/mythalix/ares-on-the-march/"
    assert "Sample hand" not in client.get(url).text
    assert client.get(f"{url}odds/").status_code == client.get(f"{url}hand/").status_code == 404


@pytest.mark.slow
def test_a_player_deals_mulligans_and_draws(open_page, site):
    page = open_page(site, 360)

    def faces(where):
        page.wait_for_load_state()
        return page.locator(f"{where} img").evaluate_all("all => all.map(each => each.alt)")

    page.goto(HOARD)
    page.get_by_role("link", name="A Gold in the opening hand").wait_for()
    page.get_by_role("link", name="Sample hand").click()
    assert (len(faces("#hand")), len(faces("#set-aside"))) == (8, 1)
    page.get_by_role("link", name="Mulligan").click()
    kept = faces("#hand")
    assert len(kept) == 7
    page.get_by_role("link", name="Draw a turn").click()
    page.reload()
    assert (faces("#hand"), len(faces("#draws"))) == (kept, 1)
    assert serious_faults(page) == []
