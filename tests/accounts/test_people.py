import re

import pytest
from django.test import Client

from cardbase.accounts.models import User
from cardbase.catalogue.models import Game
from tests.accounts.people import new_account

GAME = "/games/nameless/"
PEOPLE = f"{GAME}manage/people/"


def sees_game(client):
    return client.get(GAME).status_code == 200


@pytest.fixture
def invitation(editor):
    editor.post(f"{PEOPLE}visibility/", {"private": "on"})
    page = editor.post(f"{PEOPLE}invitations/", follow=True)
    return re.search(r"http://testserver(/invitations/[^/]+/)", page.text)[1]


def test_only_the_owner_names_editors(owner, editor, person):
    ada = person("ada")
    assert editor.post(f"{PEOPLE}editors/", {"username": "ada"}).status_code == 403
    assert ada.get(PEOPLE).status_code == 403
    assert PEOPLE not in ada.get(GAME).text
    owner.post(f"{PEOPLE}editors/", {"username": "ADA"})
    assert ada.get(PEOPLE).status_code == 200
    assert f"{GAME}manage/" in ada.get(GAME).text
    assert ada.get("/games/myl/manage/people/").status_code == 403


def test_a_visitor_is_asked_to_sign_in(client, db):
    assert client.get(PEOPLE).url == f"/accounts/sign-in/?next={PEOPLE}"


def test_only_the_owner_hides_a_game_and_then_sees_it(client, owner, editor):
    editor.post(f"{PEOPLE}visibility/", {"hidden": "on"})
    assert sees_game(client)
    owner.post(f"{PEOPLE}visibility/", {"hidden": "on"})
    assert [sees_game(each) for each in (client, editor, owner)] == [False, False, True]


def test_a_playtester_sees_a_private_game_until_removed(editor, person):
    ada = person("ada")
    editor.post(f"{PEOPLE}visibility/", {"private": "on"})
    assert "Nobody has the username" in editor.post(f"{PEOPLE}playtesters/", {"username": "x"}).text
    assert not sees_game(ada)
    editor.post(f"{PEOPLE}playtesters/", {"username": " Ada "})
    assert sees_game(ada)
    editor.post(f"{PEOPLE}playtesters/{ada.user.pk}/remove/")
    assert not sees_game(ada)


def test_an_invitation_makes_an_account_while_sign_up_is_closed(client, owner, invitation):
    owner.post("/accounts/site/")
    assert client.post(invitation, new_account("ada")).url == GAME
    assert sees_game(client)
    assert client.get(PEOPLE).status_code == 403


def test_an_invitation_is_accepted_by_a_click_and_not_by_a_look(person, invitation):
    ada = person("ada")
    assert "Join as ada" in ada.get(invitation).text
    assert not sees_game(ada)
    ada.post(invitation)
    assert sees_game(ada)


@pytest.mark.parametrize("ending", ["revoke", "remove its editor", "hide the game"])
def test_an_invitation_that_has_ended_opens_nothing(owner, editor, invitation, ending):
    game = Game.objects.get(slug="nameless")
    route = {
        "revoke": f"invitations/{game.invitations.get().pk}/revoke/",
        "remove its editor": f"editors/{editor.user.pk}/remove/",
        "hide the game": "visibility/",
    }[ending]
    owner.post(PEOPLE + route, {"hidden": "on"})
    answer = Client().post(invitation, new_account("ada"))
    assert answer.status_code == 404
    assert game.name not in answer.text
    assert not User.objects.named("ada").exists()


def test_shared_caches_keep_faces_only_while_the_game_is_public(editor):
    face = re.search(r'src="([^"]+\.webp)"', editor.get(f"{GAME}cards/").text)[1]
    assert "public" in editor.get(face)["Cache-Control"]
    editor.post(f"{PEOPLE}visibility/", {"private": "on"})
    assert "public" not in editor.get(face)["Cache-Control"]
