import json
from datetime import date

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from cardbase.accounts.models import User
from cardbase.accounts.tokens import issue_token
from cardbase.catalogue.models import BanList, Game
from decks.files.writing import FORMS
from decks.models import Deck
from tests.api import answer, error

pytestmark = pytest.mark.django_db

DECKS, JSON = "/api/v1/decks/", "application/json"
ANGEL = "Vigil Angel"


def program(username):
    secret = issue_token(User.objects.create_user(username), "Tests")
    return Client(enforce_csrf_checks=True, headers={"Authorization": f"Bearer {secret}"})


@pytest.fixture
def api():
    return program("player")


@pytest.fixture
def game():
    return Game.objects.get(slug="nameless")


@pytest.fixture
def legal(game):
    return game.example_decks.get(slug="clockwork-bastion").text


@pytest.fixture
def other(game):
    """A second format, which has no ban list."""
    return game.formats.create(slug="casual", extends="standard", position=9).slug


def create(api, **values):
    """The new deck's address."""
    response = api.post(DECKS, {"game": "nameless", **values}, JSON)
    answer(response, 201)
    return response["Location"]


def change(api, url, key, *steps):
    return api.post(f"{url}changes/", {"key": key, "steps": steps}, JSON)


def copies(deck):
    return {entry["card"]["name"]: entry["count"] for entry in deck["entries"]}


def ban(game, since):
    banlist = BanList.objects.create(game=game, format="standard", since=since)
    banlist.entries.create(name=ANGEL, max=0)


@pytest.mark.parametrize(("extra", "is_legal"), [(-1, False), (0, True), (1, False)])
def test_editor_list_api_and_command_agree_around_a_bound(
    builder, command, tmp_path, extra, is_legal
):
    editor = builder.add(ANGEL if extra < 0 else "Candle Acolyte", extra).json()["verdict"]
    client, url, path = builder.client, f"/api/v1{builder.url}", tmp_path / "deck.txt"
    path.write_bytes(client.get(f"{url}export/text/").content)
    outcome = command("check_deck", "nameless", path, "--json")
    assert editor["legal"] is builder.listed_as_legal() is (outcome.status == 0) is is_legal
    assert [each["actual"] for each in editor["violations"]] == ([40 + extra] if extra else [])
    assert json.loads(outcome.out) == editor | {"file": str(path)}
    assert answer(client.get(url))["verdict"] == editor
    assert answer(client.get(f"{url}verdict/")) == editor
    assert answer(client.get(DECKS))["results"][0]["verdict"] == editor


@pytest.mark.parametrize("form", FORMS)
def test_an_export_makes_the_same_deck_again_with_its_unknown_lines(api, legal, form):
    url = create(api, decklist=f"{legal}\n2 Ñandú", name='Año "1"/2')
    first, file = answer(api.get(url)), api.get(f"{url}export/{form}/")
    assert [line["text"] for line in first["verdict"]["unknown"]] == ["2 Ñandú"]
    assert file["Content-Disposition"].startswith("attachment")
    for response in (
        api.post(DECKS, {"game": "nameless", "decklist": SimpleUploadedFile("a", file.content)}),
        api.post(f"{DECKS}?game=nameless", file.content, "text/plain"),
    ):
        again = answer(response, 201)
        assert (copies(again), again["hash"]) == (copies(first), first["hash"])


def test_a_retried_create_makes_one_deck_for_each_keeper(api):
    asked = {"game": "nameless", "key": "1", "notes": "Hi", "as_of": "2020-05-01"}
    first = answer(api.post(DECKS, asked, JSON), 201)
    assert (first["entries"], first["notes"], first["visibility"]) == ([], "Hi", "private")
    assert answer(api.post(DECKS, asked, JSON)) == first
    assert answer(program("other").post(DECKS, asked, JSON), 201)["id"] != first["id"]
    assert Deck.objects.count() == 2
    renamed = api.patch(f"{DECKS}{first['id']}/", {"key": "1", "name": "Mine"}, JSON)
    assert answer(renamed)["name"] == "Mine"


def test_a_change_applies_once_and_is_logged(api, game):
    url, angel = create(api, decklist="2 Vigil Angle"), game.cards.get(name=ANGEL).pk
    steps = {"op": "add", "card": angel}, {"op": "mend_line", "line": 1, "card": angel}
    deck = answer(change(api, url, "a", *steps))
    assert (copies(deck), deck["verdict"]["unknown"]) == ({ANGEL: 3}, [])
    assert answer(change(api, url, "a", *steps)) == deck
    assert copies(answer(change(api, url, "b", {"op": "undo"}))) == {}
    log = answer(api.get(f"{url}changes/"))["results"]
    assert [(each["key"], each["role"]) for each in log[1:]] == [("a", "edit"), ("b", "undo")]
    assert log[1]["effects"] == [
        {"kind": "cards", "zone": "main", "card": angel, "printing": None, "count": 3},
        {"kind": "line", "line": 1, "text": "2 Vigil Angle", "kept": False},
    ]


def test_settings_and_the_bin(api, other):
    url = create(api)
    wanted = {"name": "Ñ", "format": other, "as_of": "2020-05-01", "visibility": "public"}
    deck = answer(api.patch(url, wanted, JSON))
    assert wanted.items() <= deck.items()
    assert answer(api.patch(url, {}, JSON)) == deck
    assert [api.delete(url).status_code, api.delete(url).status_code] == [204, 204]
    assert answer(api.get(DECKS))["count"] == answer(api.get(f"{DECKS}public/"))["count"] == 0
    assert error(Client().get(url), 404)
    assert answer(api.get(DECKS, {"binned": "true"}))["results"][0]["binned"]
    assert answer(api.get(f"{url}changes/"))["results"][-1]["effects"][0]["new"] is True
    back = answer(api.patch(url, {"binned": False, "as_of": None}, JSON))
    assert (back["binned"], back["as_of"], back["version"]) == (False, None, deck["version"] + 2)


def test_verdicts_are_current_and_take_a_format_and_a_day(api, game, legal, other):
    url = create(api, decklist=legal)
    assert answer(api.get(DECKS))["results"][0]["verdict"]["legal"]
    ban(game, date(2020, 6, 1))
    assert not answer(api.get(DECKS))["results"][0]["verdict"]["legal"]
    assert answer(api.get(f"{url}verdict/?on=2020-05-31"))["legal"]
    assert answer(api.get(f"{url}verdict/", {"format": other}))["legal"]
    api.patch(url, {"as_of": "2020-05-31"}, JSON)
    assert answer(api.get(f"{url}verdict/"))["legal"]


def test_the_public_list_filters_and_holds_only_public_decks(api, other):
    elsewhere = Game.objects.exclude(slug="nameless").first().slug
    for visibility in ("private", "unlisted", "public"):
        create(api, name=visibility, visibility=visibility)
    create(api, name="format", visibility="public", format=other)
    create(api, name="game", visibility="public", game=elsewhere)

    def names(**asked):
        return [deck["name"] for deck in answer(Client().get(f"{DECKS}public/", asked))["results"]]

    assert names() == ["game", "format", "public"]
    assert names(game="nameless") == ["format", "public"]
    assert names(game="nameless", format=other) == ["format"]
    assert names(page=2, page_size=2) == ["public"]


@pytest.mark.parametrize("address", [DECKS, f"{DECKS}public/"])
def test_a_longer_list_takes_no_more_queries(api, legal, address):
    counts = []
    for decks in (1, 5):
        while Deck.objects.count() < decks:
            create(api, decklist=f"{legal}\nÑandú", visibility="public")
        with CaptureQueriesContext(connection) as queries:
            assert len(api.get(address).json()["results"]) == decks
        counts.append(len(queries))
    assert counts[0] == counts[1]


def statuses(client, url):
    """Of the reads that sharing opens, and of all that only an owner may do."""
    reads = [client.get(url + part) for part in ("", "verdict/", "export/text/")]
    owners = [
        change(client, url, "k", {"op": "rename", "name": "Changed"}),
        client.patch(url, {"name": "Changed"}, JSON),
        client.delete(url),
    ]
    assert all("no-store" in each["Cache-Control"] for each in reads + owners)
    assert client.get(f"{url}changes/").status_code == 404
    return {each.status_code for each in reads}, {each.status_code for each in owners}


@pytest.mark.parametrize(
    ("visibility", "read"), [("private", 404), ("unlisted", 200), ("public", 200)]
)
def test_others_read_only_what_is_shared_and_change_nothing(api, game, visibility, read):
    url, stranger = create(api, name="Mine", visibility=visibility), program("stranger")
    assert statuses(Client(), url) == ({read}, {401})
    assert statuses(stranger, url) == ({read}, {404})
    assert answer(stranger.get(DECKS))["count"] == 0
    Game.objects.filter(pk=game.pk).update(private=True)
    assert statuses(stranger, url) == statuses(api, url) == ({404}, {404})
    assert answer(stranger.get(f"{DECKS}public/"))["count"] == 0
    assert error(stranger.post(DECKS, {"game": "nameless"}, JSON), 404)
    game.editors.add(User.objects.get(username="stranger"))
    assert statuses(stranger, url) == ({read}, {404})
    assert Deck.objects.get(binned_at=None).name == "Mine"


@pytest.mark.parametrize("signed_in", [False, True])
def test_a_session_writes_only_with_its_csrf_token(builder, signed_in):
    if signed_in:
        builder.client.force_login(User.objects.create_user("player"))
    url = create(builder.client)
    builder.client.get("/decks/")
    browser = Client(enforce_csrf_checks=True)
    browser.cookies = builder.client.cookies

    def writes(**headers):
        step = {"key": "k", "steps": [{"op": "undo"}]}
        return [
            browser.post(DECKS, {"game": "nameless"}, headers=headers).status_code,
            browser.post(f"{url}changes/", step, JSON, headers=headers).status_code,
            browser.patch(url, {"name": "A"}, JSON, headers=headers).status_code,
            browser.delete(url, headers=headers).status_code,
        ]

    assert writes() == [403] * 4
    assert writes(x_csrftoken=browser.cookies["csrftoken"].value) == [201, 200, 200, 204]
    from_elsewhere = browser.get(url, headers={"Origin": "https://example.org"})
    assert from_elsewhere["Access-Control-Allow-Origin"] == "*"
    assert "Access-Control-Allow-Credentials" not in from_elsewhere


def test_a_client_without_a_token_is_told_so_and_gets_no_session(client):
    for response in (client.get(DECKS), client.post(DECKS, {"game": "nameless"}, JSON)):
        assert error(response, 401)["code"] == "not_authenticated"
    assert not client.cookies
    assert not Deck.objects.exists()


def test_bad_input_names_its_place_and_changes_nothing(api):
    url = create(api)
    before, changes, new = answer(api.get(url)), f"{url}changes/", {"game": "nameless"}

    def steps(*steps):
        return {"key": "k", "steps": [{"op": "rename", "name": "Half"}, *steps]}

    for method, address, body, status, code, parameter in [
        ("POST", DECKS, {}, 400, "required", "game"),
        ("POST", DECKS, [], 400, "invalid", None),
        ("POST", DECKS, {"game": "absent"}, 404, "not_found", None),
        ("POST", DECKS, new | {"format": "absent"}, 400, "unknown_format", "format"),
        ("POST", DECKS, new | {"as_of": "soon"}, 400, "bad_date", "as_of"),
        ("POST", DECKS, new | {"decklist": "a\n" * 6000}, 400, "decklist_too_long", "decklist"),
        ("POST", DECKS, new | {"notes": "a" * 4_000_000}, 413, "request_too_large", None),
        ("PATCH", url, {"name": " "}, 400, "deck_name_unusable", None),
        ("PATCH", url, {"name": "\ud800"}, 400, "surrogate_characters_not_allowed", "name"),
        ("PATCH", url, {"name": "A", "entries": []}, 400, "unknown_setting", "entries"),
        ("PATCH", url, {"\ud800": 1}, 400, "unknown_setting", "?"),
        ("PATCH", url, {"visibility": ["all"]}, 400, "invalid_choice", "visibility"),
        ("PUT", url, {}, 405, "method_not_allowed", None),
        ("POST", changes, [], 400, "invalid", None),
        ("POST", changes, {"steps": [{"op": "undo"}]}, 400, "required", "key"),
        ("POST", changes, steps({"op": "burn"}), 400, "invalid", "steps.1"),
        ("POST", changes, steps({"op": "add", "card": "1"}), 400, "invalid", "steps.1.add.card"),
        ("POST", changes, steps({"op": "notes", "notes": "\ud800"}), 400, "invalid", None),
        ("POST", changes, steps({"op": "add", "card": 10**30}), 400, "deck_card_gone", None),
        ("GET", f"{url}verdict/?on=2026-02-30", {}, 400, "bad_date", "on"),
        ("GET", f"{url}verdict/?format=absent", {}, 400, "unknown_format", "format"),
        ("GET", f"{url}export/doc/", {}, 404, "no_such_form", "form"),
        ("GET", f"{DECKS}?game=nameless&format=absent", {}, 400, "unknown_format", "format"),
    ]:
        fault = error(api.generic(method, address, json.dumps(body), JSON), status)
        assert (fault["code"], fault["parameter"]) == (code, parameter), str(body)[:60]
    assert answer(api.get(url)) == before
    assert Deck.objects.count() == 1
