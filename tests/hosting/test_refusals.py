import secrets
import time
from dataclasses import replace

import pytest
from django.test import Client

from cardbase.accounts.models import User
from cardbase.catalogue.models import Game
from cardbase.core import rates
from tests.accounts.people import PASSWORD, is_signed_in, sign_in
from tests.api import error

pytestmark = pytest.mark.django_db


@pytest.fixture
def network():
    """The start of addresses that no other test has used. No request leaves this process."""
    return f"fd00:{secrets.token_hex(2)}:{secrets.token_hex(2)}"


def test_a_flood_is_refused_for_a_minute_and_only_for_its_sender(settings, network, monkeypatch):
    settings.LIMITS = replace(settings.LIMITS, requests_per_minute=2)
    same, neighbour = Client(REMOTE_ADDR=f"{network}:1::1"), Client(REMOTE_ADDR=f"{network}:2::1")
    household = [Client(REMOTE_ADDR=f"{network}:1::{n}").get("/decks/") for n in (1, 2, 3)]
    assert [answer.status_code for answer in household] == [200, 200, 429]
    assert 0 < int(household[-1]["Retry-After"]) <= 61
    assert "Try again in" in household[-1].text
    assert error(same.get("/api/v1/games/"), 429)["code"] == "too_many_requests"
    assert neighbour.get("/decks/").status_code == 200
    assert same.get("/games/myl/art/none.png").status_code == 404  # Pictures are counted apart.
    later = time.time() + 61
    monkeypatch.setattr(rates.time, "time", lambda: later)
    assert same.get("/decks/").status_code == 200


def test_a_lockout_holds_for_one_name_at_one_address(settings, network):
    for name in ("ada", "bo"):
        User.objects.create_user(name, password=PASSWORD)
    guesser, elsewhere = (Client(REMOTE_ADDR=f"{network}:{n}::1") for n in (1, 2))
    for _ in range(settings.LIMITS.sign_in_attempts):
        sign_in(guesser, "ada", "guess")
    assert (sign_in(guesser, "ada").status_code, is_signed_in(guesser)) == (429, False)
    assert sign_in(elsewhere, "ada").status_code == sign_in(guesser, "bo").status_code == 302


def test_a_form_that_is_too_large_gets_its_own_page(client, settings):
    settings.DATA_UPLOAD_MAX_MEMORY_SIZE = 100
    answer = client.post("/accounts/sign-in/", {"username": "a" * 200})
    assert (answer.status_code, "smaller parts" in answer.text) == (413, True)


def test_a_mistake_in_the_code_is_logged_and_not_shown(caplog, monkeypatch):
    monkeypatch.setattr("cardbase.catalogue.access.visible_games", lambda user: 1 / 0)
    answer = Client(raise_request_exception=False).get("/")
    assert (answer.status_code, "has been logged" in answer.text) == (500, True)
    assert ("ZeroDivisionError" in answer.text, "ZeroDivisionError" in caplog.text) == (False, True)


def test_a_game_that_no_longer_reads_is_explained_and_can_be_mended(admin_client):
    Game.objects.filter(slug="myl").update(layout="[[boxes]\n", revision="broken")
    answer = admin_client.get("/games/myl/cards/")
    assert (answer.status_code, "layout.toml" in answer.text) == (200, True)
    assert admin_client.get("/").status_code == 200
    editor = admin_client.get("/games/myl/manage/layout/")
    assert "[[boxes]" in editor.text
    mended = {"step": "save", "toml": "", "base": editor.context["draft"]["base"]}
    assert admin_client.post("/games/myl/manage/layout/", mended).status_code == 302
    answer = admin_client.get("/games/myl/cards/")
    assert (answer.status_code, "layout.toml" in answer.text) == (200, False)
