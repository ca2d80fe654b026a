import copy
import re
import socket
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.accounts.people import PASSWORD, new_account
from tests.sites import Site
from tests.visitors import Visitor

pytestmark = pytest.mark.slow


def test_two_processes_serve_one_site(empty_site, tmp_path):
    limits = {"CARDBASE_MAX_SIGN_IN_ATTEMPTS": "3", "CARDBASE_MAX_COSTLY_REQUESTS_PER_MINUTE": "12"}
    empty_site.env |= limits
    other = copy.copy(empty_site)
    other.log = tmp_path / "other.log"
    with empty_site.serving() as one, other.serving() as two:
        here, there = Visitor(one.url), Visitor(two.url)
        there.cookies = here.cookies
        deck, (card, *_) = here.start_deck(), there.card_ids()
        with ThreadPoolExecutor(2) as tabs:
            list(tabs.map(lambda tab: [tab.add(deck, card) for _ in range(10)], (here, there)))
        assert here.counts(deck) == there.counts(deck) == {card: 20}

        (sheet := tmp_path / "new.csv").write_text("name,type\nNewcomer,Creature\n")
        one.succeed("import_cards", "nameless", sheet)
        for tab in (here, there):
            assert tab.get("/api/v1/games/nameless/cards/?q=newcomer").json()["count"] == 1

        assert here.post("/accounts/sign-up/", data=new_account("ada")).ok
        guessers = [Visitor(site.url) for site in (one, two, one, two)]
        tries = [("ada", "guess"), ("ADA", "guess"), ("Ada", "guess"), ("ada", PASSWORD)]
        answers = [
            guesser.post("/accounts/sign-in/", data={"username": name, "password": password})
            for guesser, (name, password) in zip(guessers, tries, strict=True)
        ]
        assert [answer.status_code for answer in answers] == [200, 200, 429, 429]
        assert "Try again in 15 minutes" in answers[-1].text

        # The sign-up, the four guesses and their four forms have used nine.
        statuses = [tab.get("/decks/organise/").status_code for tab in (here, there) * 2]
        assert statuses == [200, 200, 429, 429]


@pytest.mark.parametrize(
    ("arguments", "nearby"), [((), 400), (("--host", "0.0.0.0"), 200)], ids=["loopback", "all"]
)
def test_the_room_is_answered_only_when_the_owner_says_so(own_site, arguments, nearby):
    """Every request goes to loopback, and only names another host."""
    with own_site.serving(*arguments):
        visitor = Visitor(own_site.url)
        hosts = ["192.168.1.23:8000", "[fd00::1]", "laptop.local", "laptop", "cards.example.com"]
        statuses = [Visitor(own_site.url).get("/", headers={"Host": h}).status_code for h in hosts]
        assert statuses == [nearby] * 4 + [400]
        token = visitor.get("/accounts/sign-in/").cookies["csrftoken"]
        phone = {"Host": hosts[0], "Origin": f"http://{hosts[0]}", "Cookie": f"csrftoken={token}"}
        started = visitor.post("/decks/new/myl/", headers=phone, allow_redirects=False)
        assert started.status_code == (302 if nearby == 200 else 400)
    assert own_site.process.returncode == 0
    assert "add it to CARDBASE_HOSTS" in own_site.log.read_text()
    assert "Traceback" not in own_site.log.read_text()


def test_forwarded_addresses_are_ignored_without_a_proxy(own_site):
    own_site.env["CARDBASE_MAX_REQUESTS_PER_MINUTE"] = "2"
    with own_site.serving():
        claims = ({"X-Forwarded-For": f"127.0.0.{n}"} for n in (5, 6, 7))
        statuses = [Visitor(own_site.url).get("/", headers=each).status_code for each in claims]
    assert statuses == [200, 200, 429]


def test_odd_and_oversized_requests_are_answered(site):
    odd = {"Content-Type": "text/plain; charset=hex"}
    assert Visitor(site.url).get("/games/myl/cards/?q=a", headers=odd).ok
    port = int(re.search(r"\d+$", site.url)[0])
    with socket.create_connection(("127.0.0.1", port), timeout=30) as line:
        line.sendall(b"POST / HTTP/1.1\r\nHost: localhost\r\nContent-Length: 9999999999\r\n\r\n")
        assert line.recv(100).split()[1] == b"413"


@pytest.mark.parametrize(
    ("name", "value", "advice"),
    [
        ("DATABASE_URL", "mysql://localhost/cards", "postgres://"),
        ("DATABASE_URL", "nonsense", "DATABASE_URL"),
        ("CARDBASE_TIME_ZONE", "Mars/Olympus", "America/Santiago"),
        ("CARDBASE_HTTPS", "perhaps", "1 or 0"),
    ],
)
def test_a_bad_setting_is_explained(tmp_path, name, value, advice):
    result = Site(tmp_path / "data", **{name: value}).run("search", "myl", "")
    assert (result.returncode, advice in result.stderr) == (2, True), result.stderr


def test_a_refused_request_is_shown_on_a_live_page(own_site, open_page):
    own_site.env["CARDBASE_MAX_REQUESTS_PER_MINUTE"] = "2"
    with own_site.serving():
        page = open_page(own_site)
        page.goto("/games/myl/cards/")
        page.get_by_role("combobox").first.fill("oro")
        page.get_by_role("alert").filter(has_text="Too many requests").wait_for()
