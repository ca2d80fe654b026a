import csv
import io
from dataclasses import replace
from datetime import UTC, datetime

import pypdfium2
import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client

from cardbase.accounts.models import User
from cardbase.catalogue.models import Game
from cardbase.workshop.folders.bundled import GAMES_FOLDER
from decks.events.models import Event
from tests.api import answer, error

LEGAL = (GAMES_FOLDER / "nameless" / "decks" / "clockwork-bastion.txt").read_text(encoding="utf-8")
PAST = {"deadline": "2020-01-01T10:00Z"}


class Cup:
    def __init__(self, organiser):
        self.organiser = organiser
        body = {"game": "nameless", "name": "Cup", "deadline": "2999-01-01T10:00:00+02:00"}
        made = answer(organiser.post("/api/v1/events/", body, "application/json"), 201)
        self.page, self.api = f"/events/{made['id']}/", f"/api/v1/events/{made['id']}/"

    def change(self, client=None, **body):
        return (client or self.organiser).patch(self.api, body, "application/json")

    def enter(self, client, player, **body):
        body = {"player": player, **(body or {"decklist": LEGAL})}
        return client.post(f"{self.api}entries/", body, "application/json")

    def entries(self, client=None):
        listed = answer((client or self.organiser).get(f"{self.api}entries/"))["results"]
        return {each["player"]: each for each in listed}


@pytest.fixture
def cup(admin_client):
    return Cup(admin_client)


def test_lists_are_private_until_they_are_published(cup):
    ana, bo, stranger = Client(), Client(), Client()
    entry = answer(cup.enter(ana, "Ana"), 201)
    cup.enter(bo, "Bo", decklist="1 Nobody")
    assert [list(cup.entries(each)) for each in (None, ana, stranger)] == [
        ["Ana", "Bo"],
        ["Ana"],
        [],
    ]
    assert bo.get(f"{cup.page}lists/{entry['id']}/").status_code == 404
    assert cup.change(ana, published=True).status_code == 404
    answer(cup.change(published=True))
    shown = stranger.get(cup.page).context
    assert (len(cup.entries(stranger)), len(shown["leaders"]), shown["cards"][0][1]) == (2, 1, 1)
    assert stranger.get(f"{cup.page}lists/{entry['id']}/").status_code == 200


def test_a_player_replaces_their_list_until_the_deadline_or_when_reopened(cup):
    first = answer(cup.enter(ana := Client(), "Ana", decklist="1 Battle Fury"), 201)
    assert answer(cup.enter(ana, "Ana B."))["hash"] != first["hash"]
    cup.change(**PAST)
    for client in (ana, Client(), cup.organiser):
        assert error(cup.enter(client, "Ana"), 409)["code"] == "event_closed"
    cup.organiser.post(f"{cup.page}manage/", {"reopen": first["id"]})
    again = [cup.enter(ana, "Ana", decklist="2 Battle Fury", key=key).status_code for key in "aab"]
    assert again == [200, 200, 409]
    assert list(cup.entries()) == ["Ana"]


def test_an_entry_is_frozen_and_a_later_ban_flags_it(cup, builder, client):
    handed = answer(cup.enter(client, "Ana", deck=builder.url.split("/")[-2]), 201)
    builder.add("Anthem Singer", 5)
    assert cup.entries()["Ana"] == handed
    banlist = Game.objects.get(slug="nameless").banlists.create(
        format="standard", since="2998-01-01"
    )
    banlist.entries.create(name="Anthem Singer")
    assert cup.entries()["Ana"]["turned_illegal"]
    assert "Was legal when handed in" in cup.organiser.get(f"{cup.page}manage/").text
    cup.change(on="2997-01-01")
    assert cup.entries()["Ana"]["verdict"]["legal"]


def test_the_deadline_is_on_the_organisers_clock_and_a_double_click_makes_one_event(client, db):
    form = {"name": "Copa", "format": "standard", "time_zone": "America/Santiago", "once": "a"}
    refused = client.post("/events/new/nameless/", form | {"deadline": "2026-09-06T00:30"})
    assert "deadline" in refused.context["form"].errors  # The clocks skip that hour.
    for _click in range(2):
        page = client.post(
            "/events/new/nameless/", form | {"deadline": "2026-07-01T22:00"}, follow=True
        )
    event = Event.objects.get()
    assert (event.deadline, str(event.ban_day)) == (
        datetime(2026, 7, 2, 2, tzinfo=UTC),
        "2026-07-01",
    )
    assert "10 p.m." in page.text
    assert 'value="2026-07-01T22:00"' in client.get(f"{event.get_absolute_url()}settings/").text
    User.objects.create_user("ada", password="long-enough-words")
    client.post("/accounts/sign-in/", {"username": "ada", "password": "long-enough-words"})
    assert Event.objects.get().owner.username == "ada"


def test_a_table_of_lists_comes_in_once_and_leaves_as_a_csv_and_as_sheets(cup):
    files = [SimpleUploadedFile(name, LEGAL.encode()) for name in ("=Zoë.txt", "Al.txt", "al.csv")]
    table = cup.organiser.post("/decks/organise/?game=nameless", {"files": files})
    assert f"{cup.page}bring-in/" in table.text
    for _click in range(2):
        cup.organiser.post(f"{cup.page}bring-in/", {"batch": table.context["batch"]})
    text = cup.organiser.get(f"{cup.page}entries.csv").content.decode("utf-8-sig")
    assert {row["Player"].lower() for row in csv.DictReader(io.StringIO(text))} == {
        "'=zoë",
        "al",
        "al (2)",
    }
    sheets = pypdfium2.PdfDocument(cup.organiser.post(f"{cup.page}sheets/").getvalue())
    assert len(sheets) == 3
    assert all(w in sheets[0].get_textpage().get_text_bounded() for w in ("=Zoë", "Cup", "Singer"))


def test_the_limits_and_mistakes_are_named(cup, settings):
    assert error(cup.change(deadline="soon"), 400)["parameter"] == "deadline"
    assert error(cup.change(time_zone="Europe/Madird"), 400)["suggestion"] == "Europe/Madrid"
    assert (
        error(cup.enter(Client(), "Ana", decklist="\n".join(["1 Nobody"] * 201)), 400)["code"]
        == "entry_too_long"
    )
    settings.LIMITS = replace(settings.LIMITS, event_entries=1)
    assert [cup.enter(cup.organiser, name).status_code for name in ("Ana", "ANA")] == [201, 200]
    assert error(cup.enter(Client(), "Bo"), 400)["code"] == "event_full"


def test_a_form_from_another_site_cannot_replace_an_entry(cup):
    cup.enter(ana := Client(enforce_csrf_checks=True), "Ana")
    assert ana.post(f"{cup.api}entries/", {"player": "X", "decklist": "1 x"}).status_code == 403
