"""A form that is sent twice makes one thing, and Back always finds a page."""

import re

import pytest
from django.urls import reverse, reverse_lazy
from playwright.sync_api import expect

from cardbase.accounts.models import ApiToken, Invitation, User
from decks.models import Deck
from tests.browsers import sign_in_as_owner

EXAMPLE = "/decks/examples/nameless/clockwork-bastion/"
NEW_DECK = reverse_lazy("decks:new", args=["nameless"])
expect.set_options(timeout=15_000)


def hidden_fields(page):
    return dict(re.findall(r'type="hidden" name="(once|newest)" value="([^"]*)"', page.text))


@pytest.mark.parametrize(
    ("page", "action", "model"),
    [
        ("/decks/", NEW_DECK, Deck),
        ("/games/nameless/", NEW_DECK, Deck),
        (EXAMPLE, f"{EXAMPLE}copy/", Deck),
        (reverse_lazy("accounts:tokens"), reverse_lazy("accounts:tokens"), ApiToken),
        (
            reverse_lazy("workshop:people", args=["nameless"]),
            reverse_lazy("workshop:add_invitation", args=["nameless"]),
            Invitation,
        ),
    ],
)
def test_each_showing_of_a_form_makes_one(db, client, page, action, model):
    client.force_login(User.objects.create(username="owner", is_superuser=True))
    for made in (1, 2):
        form = {"name": "Bot", **hidden_fields(client.get(page))}
        for _click in range(2):
            assert client.post(action, form).status_code in (200, 302)
        assert model.objects.count() == made


def test_a_deck_is_copied_once(db, client):
    client.post(f"{EXAMPLE}copy/")
    args = [Deck.objects.get().public_id]
    form = hidden_fields(client.get(reverse("decks:public", args=args)))
    answers = {
        client.post(reverse("decks:copy_public", args=args), form).url for _click in range(2)
    }
    assert (len(answers), Deck.objects.count()) == (1, 2)


def test_only_a_newcomers_preview_is_kept_for_back_whatever_their_cookies(db, client):
    address, form = reverse("decks:import", args=["nameless"]), {"text": "2 Vigil Angel"}
    assert "Vary" not in client.post(address, form)
    client.force_login(User.objects.create(username="player"))
    assert "Cookie" in client.post(address, form)["Vary"]


@pytest.mark.slow
def test_a_double_click_makes_one_deck_and_back_makes_room_for_another(page):
    page.route("**/faces/**", lambda route: route.abort())
    posts = []
    page.on("request", lambda request: request.method == "POST" and posts.append(request.url))
    page.goto(EXAMPLE)
    page.get_by_role("button", name="Copy and edit").dblclick(delay=20)
    page.wait_for_selector("#builder")
    assert len(posts) == 1
    page.goto("/games/nameless/")
    for _deck in range(2):
        page.get_by_role("button", name="Build a deck").dblclick()
        page.wait_for_selector("#builder")
        page.go_back()
    page.goto("/decks/")
    expect(page.locator(".shelf > li")).to_have_count(3)


@pytest.mark.slow
def test_back_after_an_import_shows_its_preview(page):
    page.goto(reverse("decks:import", args=["nameless"]))
    page.get_by_label("Paste a list").fill("2 Vigil Angel")
    page.get_by_role("button", name="Preview").click()
    for _again in range(2):
        page.locator("button[name=save]").click()
        page.wait_for_selector("#builder")
        page.go_back()
        expect(page.get_by_label("Paste a list")).to_have_value("2 Vigil Angel")
    page.goto("/decks/")
    expect(page.locator(".shelf > li")).to_have_count(1)


@pytest.mark.slow
def test_a_reload_or_back_after_making_a_token_makes_no_other(own_site, open_page):
    with own_site.serving():
        page = open_page(own_site)
        sign_in_as_owner(page, own_site)
        page.goto(reverse("accounts:tokens"))
        for made, leave in enumerate(
            (page.reload, lambda: page.goto("/decks/") and page.go_back()), 1
        ):
            page.get_by_label("What will use it?").fill("Bot")
            page.get_by_role("button", name="Make a token").click()
            expect(page.locator("#new-token")).to_be_visible()
            page.wait_for_load_state()
            leave()
            expect(page.get_by_role("button", name="Revoke")).to_have_count(made)
            expect(page.locator("#new-token")).to_have_count(0)
