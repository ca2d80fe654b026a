import re

import pytest
from django.test import Client
from django.urls import reverse

from cardbase.accounts.models import ApiToken, User
from cardbase.accounts.tokens import issue_token
from cardbase.catalogue.models import Game
from tests.api import answer, error

DECKS, GAME = "/api/v1/decks/", "/api/v1/games/nameless/"


@pytest.fixture
def user(db, client):
    user = User.objects.create_user("player")
    client.force_login(user)
    return user


def get(address, authorization):
    return Client().get(address, headers={"Authorization": authorization})


def test_a_token_is_shown_once_and_works_until_it_is_revoked(client, user):
    page = reverse("accounts:tokens")
    made = client.post(page, {"name": "<b>Bot</b>"})
    secret = re.search(r'id="new-token">([^<]+)', made.text)[1]
    assert "no-store" in made["Cache-Control"]
    assert "&lt;b&gt;Bot" in made.text
    assert "Never used" in made.text
    assert secret not in repr([*ApiToken.objects.values(), *client.session.items()])
    for scheme in ("Bearer", "Token", "bearer "):
        assert answer(get(DECKS, f"{scheme} {secret}"))["count"] == 0
    later = client.get(page).text
    assert "Last used" in later
    assert secret not in later
    client.post(reverse("accounts:revoke_token", args=[user.api_tokens.get().pk]))
    assert error(get(DECKS, f"Bearer {secret}"), 401)["code"] == "bad_token"


@pytest.mark.parametrize("name", ["", "  ", "a" * 101, "a\0"])
def test_a_token_needs_a_usable_name(client, user, name):
    assert "errorlist" in client.post(reverse("accounts:tokens"), {"name": name}).text
    assert not ApiToken.objects.exists()


def test_only_its_owner_sees_or_revokes_a_token(client, user):
    secret = issue_token(User.objects.create_user("other"), "Their bot")
    page = reverse("accounts:tokens")
    revoke = reverse("accounts:revoke_token", args=[ApiToken.objects.get().pk])
    assert "Their bot" not in client.get(page).text
    assert client.post(revoke).status_code == 404
    # A token cannot make itself a successor.
    program = Client(headers={"Authorization": f"Bearer {secret}"})
    for response in (program.post(page, {"name": "Next"}), program.post(revoke)):
        assert response.url.startswith(reverse("accounts:sign_in"))
    assert ApiToken.objects.get().name == "Their bot"


def test_a_bad_token_is_refused_even_where_none_is_needed(client, user):
    secret = issue_token(user, "Bot")
    for bad in ("", "ñ", secret[:-1], f"{secret} more", user.api_tokens.get().digest):
        response = client.get(GAME, headers={"Authorization": f"Bearer {bad}"})
        assert error(response, 401)["code"] == "bad_token"
        assert response["WWW-Authenticate"] == "Bearer"
    assert answer(get(GAME, "Basic YTpi"))
    User.objects.update(is_active=False)
    assert error(get(GAME, f"Bearer {secret}"), 401)


def test_a_playtesters_token_opens_a_private_game(user):
    Game.objects.filter(slug="nameless").update(private=True)
    bearer = f"Bearer {issue_token(user, 'Bot')}"
    addresses = [GAME, f"{GAME}cards/?page_size=1", f"{GAME}bulk/"]
    assert all(error(get(address, bearer), 404) for address in addresses)
    Game.objects.get(slug="nameless").playtesters.add(user)
    for response in (get(address, bearer) for address in addresses):
        assert answer(response)
        assert "private" in response["Cache-Control"]
