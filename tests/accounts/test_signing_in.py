import re

import pytest
from django.test import Client

from cardbase.accounts.models import User
from decks.models import Deck
from tests.accounts.people import PASSWORD, is_signed_in, new_account, sign_in

pytestmark = pytest.mark.django_db
NEW = "otter-lantern-quince"


def build_deck(client):
    return client.post("/decks/examples/nameless/old-growth/copy/").url


def test_a_visitors_decks_follow_them_on_sign_up_and_sign_in(client):
    phone, other = Client(), Client()
    first, second, others = build_deck(client), build_deck(phone), build_deck(other)
    client.post("/accounts/sign-up/", new_account("ada"))
    sign_in(phone, "ada")
    assert [client.get(url).status_code for url in (first, second, others)] == [200, 200, 404]
    assert other.get(others).status_code == 200


def test_signing_out_leaves_no_deck_in_the_browser(client, person):
    deck = build_deck(client)
    client.post("/accounts/sign-up/", new_account("ada"))
    assert client.get("/accounts/sign-out/").status_code == 405
    client.post("/accounts/sign-out/")
    assert client.get(deck).status_code == 404
    person("bo")
    sign_in(client, "bo")
    assert Deck.objects.get().owner.username == "ada"


@pytest.mark.parametrize(
    ("first", "second"), [("ada", "ADA"), ("Ñandú", "ñandÚ"), ("straße", "STRASSE")]
)
def test_usernames_ignore_case(client, person, first, second):
    person(first)
    assert "is taken" in client.post("/accounts/sign-up/", new_account(second)).text
    sign_in(client, second)
    assert is_signed_in(client)
    assert User.objects.count() == 1


def test_a_name_taken_while_the_form_was_checked_is_an_error_on_it(client, person, monkeypatch):
    person("ada")
    monkeypatch.setattr(User, "clean", lambda user: None)
    assert "is taken" in client.post("/accounts/sign-up/", new_account("ADA")).text


@pytest.mark.parametrize("weak", ["a1b2", "password1", "8273645109", "adalovelace1"])
def test_weak_passwords_are_refused(client, weak):
    form = new_account("adalovelace", password1=weak, password2=weak)
    assert "errorlist" in client.post("/accounts/sign-up/", form).text
    assert not User.objects.exists()


@pytest.mark.parametrize(
    ("wanted", "reached"),
    [("/decks/", "/decks/"), ("https://example.org/", "/"), ("//example.org", "/")],
)
def test_next_stays_on_the_site(client, wanted, reached):
    assert client.post(f"/accounts/sign-up/?next={wanted}", new_account("ada")).url == reached
    assert sign_in(Client(), "ada", query=f"?next={wanted}").url == reached


def test_only_the_owner_closes_and_opens_sign_up(client, owner, editor):
    assert editor.post("/accounts/site/").status_code == 403
    owner.post("/accounts/site/")
    assert client.post("/accounts/sign-up/", new_account("ada")).status_code == 403
    assert "/accounts/sign-up/" not in client.get("/accounts/sign-in/").text
    owner.post("/accounts/site/", {"sign_up_open": "on"})
    client.post("/accounts/sign-up/", new_account("ada"))
    assert is_signed_in(client)


def test_a_new_password_signs_out_other_browsers(client, person):
    ada = person("ada")
    sign_in(client, "ada")
    form = {"old_password": PASSWORD, "new_password1": NEW, "new_password2": NEW}
    ada.post("/accounts/password/", form)
    assert (is_signed_in(ada), is_signed_in(client)) == (True, False)
    assert sign_in(client, "ada", NEW).status_code == 302


def test_changing_the_address_takes_the_password(person):
    ada = person("ada")
    for password, stored in (("wrong", ""), (PASSWORD, "ada@example.org")):
        ada.post("/accounts/", {"email": "ada@example.org", "current_password": password})
        assert User.objects.get().email == stored


def test_without_mail_the_reset_page_points_to_the_owner(client, person, mailoutbox):
    person("ada", email="ada@example.org")
    assert "changepassword" in client.post("/accounts/reset/", {"email": "ada@example.org"}).text
    assert mailoutbox == []


def test_a_mailed_link_resets_the_password_once(client, person, mailoutbox, settings):
    settings.EMAIL_HOST = "localhost"
    person("ada", email="ada@example.org")
    for address in ("ADA@example.org", "nobody@example.org"):
        assert "on its way" in client.post("/accounts/reset/", {"email": address}, follow=True).text
    (mail,) = mailoutbox
    link = re.search(r"http://testserver(\S+)", mail.body)[1]
    client.post(client.get(link).url, {"new_password1": NEW, "new_password2": NEW})
    assert is_signed_in(client)
    assert User.objects.get().check_password(NEW)
    assert "used or out of date" in Client().get(link).text
