import gzip
import json
import sys

import pytest
from drf_spectacular.drainage import GENERATOR_STATS
from drf_spectacular.generators import SchemaGenerator
from openapi_spec_validator import validate

from cardbase.accounts.models import User
from cardbase.catalogue.models import Game
from tests.api import answer, error, strict_schema
from tests.sites import ROOT

API = "/api/v1/games/harbour/"
GAME = """
format_version = 1
slug = "harbour"
name = "Harbour"
identity = ["name", "color"]
types = ["Pilot", "Ship"]
colors = [{ name = "Red", hex = "#b3372f", beats = ["Blue"] }, "Blue"]
editions = [{ name = "Core", code = "COR" }, "Storms"]
[fields]
cost = "number"
foil = "flag"
[formats.standard.rules]
size = { zone = "main", min = 2 }
ships = { cards = "type:Ship", max = "#size // 2" }
"""
CARDS = """name,color,type,cost,edition,tribe
Dart,Red,Ship,1,Core,
Dart,Blue,Ship,X,Core,
Águila,Red,Pilot,2.5,Core,Bird
Águila,Red,Pilot,2.5,Storms,Bird
"""
BANS = "format,from,card,max\nstandard,2020-01-01,Águila,1\nstandard,2020-01-01,Gone,0\n"


@pytest.fixture
def load(command, tmp_path):
    def run(cards=CARDS):
        for name, text in {"game.toml": GAME, "cards.csv": cards, "banlists.csv": BANS}.items():
            (tmp_path / name).write_text(text, encoding="utf-8")
        outcome = command("load_game", tmp_path)
        assert outcome.status == 0, outcome.err

    return run


@pytest.fixture
def harbour(load, bundled):
    load()
    return bundled("harbour")


def reads(pool):
    """An address for every GET that the schema lists under a game."""
    card = next(card for card in pool.cards if len(pool.names.find(card.name)) == 1)
    values = {
        "slug": pool.game.slug,
        "card_id": card.id,
        "printing_id": card.printings[0].id,
        "format_id": pool.game.default_format.id,
    }
    paths = [p for p, item in strict_schema()["paths"].items() if "{slug}" in p and "get" in item]
    assert len(paths) >= 16
    return [f"{path.format(**values)}?name={card.name}&page_size=20" for path in paths]


def labels(cards):
    return sorted(card["label"] for card in cards)


def test_the_schema_validates_and_generates_without_warnings(client, db):
    GENERATOR_STATS.reset()
    SchemaGenerator().get_schema(public=True)
    assert not GENERATOR_STATS
    validate(client.get("/api/v1/schema/").json())


def test_every_route_answers_as_the_schema_says_for_every_game(admin_client, harbour, bundled):
    client = admin_client  # A collection needs a keeper.
    games = answer(client.get(answer(client.get("/api/v1/"))["games"]))["results"]
    assert len(games) == Game.objects.count()
    for game in games:
        for address in reads(bundled(game["slug"])):
            answer(client.get(address, headers={"Accept": "text/html"}))


def test_search_pages_in_order_and_matches_the_command(client, harbour, command):
    first = answer(client.get(API + "cards/", {"q": "t:ship", "page_size": 1}))
    second = answer(client.get(first["next"]))
    assert (first["count"], first["previous"], second["next"]) == (2, None, None)
    listed = json.loads(command("search", "harbour", "t:ship", "--json").out)["cards"]
    for ours, theirs in zip(first["results"] + second["results"], listed, strict=True):
        assert (ours["id"], ours["fields"]) == (theirs["id"], theirs["fields"])


def test_a_cards_addresses_lead_to_its_page_and_face(client, harbour):
    card = answer(client.get(API + "cards/named/", {"name": "AGUILA"}))
    assert card["fields"] == {"cost": 2.5, "foil": False}
    assert "Águila" in client.get(card["printings"][1]["page_url"]).text
    assert client.get(card["face_urls"]["240"])["Content-Type"] == "image/webp"


def test_a_query_fault_has_a_position_and_an_unknown_term_a_notice(client, harbour):
    fault = error(client.get(API + "cards/", {"q": " dart cots>1"}), 400)
    assert (fault["code"], fault["parameter"]) == ("unknown_field", "q")
    assert (fault["position"], fault["suggestion"]) == (6, "cost")
    [notice] = answer(client.get(API + "cards/", {"q": "tribe:Birds"}))["notices"]
    assert (notice["code"], notice["suggestion"]) == ("no_such_term", "Bird")


def test_names_are_completed_suggested_and_never_guessed(client, harbour):
    found = answer(client.get(API + "cards/autocomplete/", {"q": "agu"}))
    assert labels(found["results"]) == ["Águila"]
    miss = error(client.get(API + "cards/named/", {"name": "Aguilla"}), 404)
    assert (miss["suggestion"], labels(miss["choices"])) == ("Águila", ["Águila"])
    shared = error(client.get(API + "cards/named/", {"name": "Dart"}), 409)
    assert labels(shared["choices"]) == ["Dart (Blue)", "Dart (Red)"]
    assert answer(client.get(API + "cards/named/", {"name": "Dart (Red)"}))["colors"] == ["Red"]


def test_printings_and_terms(client, harbour):
    assert answer(client.get(API + "printings/"))["count"] == 4
    [only] = answer(client.get(API + "printings/", {"q": "t:pilot", "edition": "cor"}))["results"]
    assert (only["edition"], only["card"]["name"]) == ("Core", "Águila")
    red = answer(client.get(API + "colors/"))["results"][0]
    assert (red["hex"], red["beats"], red["card_count"]) == ("#b3372f", ["Blue"], 2)


def test_a_format_has_rules_as_data_and_in_words_and_its_ban_lists(client, harbour):
    format = answer(client.get(API + "formats/standard/"))
    size, ships = format["rules"]
    assert (size["min"], ships["max"], ships["cards"]) == (2, "#size // 2", "type:Ship")
    assert "at least 2" in size["sentence"].lower()
    [banlist] = format["banlists"]
    assert banlist["since"] == "2020-01-01"
    limits = {ban["name"]: (ban["max"], len(ban["card_ids"])) for ban in banlist["cards"]}
    assert limits == {"Águila": (1, 1), "Gone": (0, 0)}


def test_the_bulk_download_is_sent_again_only_after_a_change(client, harbour, load, monkeypatch):
    monkeypatch.setattr("cardbase.catalogue.api.bulk._CARDS_PER_CHUNK", 2)
    plain = answer(client.get(API + "bulk/"))
    assert len(plain["cards"]) == 3
    packed = client.get(API + "bulk/", headers={"Accept-Encoding": "gzip"})
    assert json.loads(gzip.decompress(packed.getvalue())) == plain
    assert "public" in packed["Cache-Control"]
    held = {"If-None-Match": packed["ETag"]}
    assert client.get(API + "bulk/", headers=held).status_code == 304
    error(client.get(API + "bulk/", headers={"If-Match": '"old"'}), 412)
    load(CARDS + "Gull,Blue,Pilot,1,Core,Bird\n")
    assert len(answer(client.get(API + "bulk/", headers=held))["cards"]) == 4


def test_a_private_game_is_closed_everywhere_and_never_shared(client, harbour):
    game = Game.objects.get(slug="harbour")
    Game.objects.filter(pk=game.pk).update(private=True)
    absent = error(client.get("/api/v1/games/absent/"), 404)
    user = User.objects.create_user("reader")

    def responses():
        check = client.post(API + "check/", {"decklist": "Águila"})
        return [check, *(client.get(address) for address in reads(harbour))]

    refused = responses()
    client.force_login(user)
    refused += responses()
    assert all(error(response, 404) == absent for response in refused)
    assert "harbour" not in client.get("/api/v1/games/").text
    game.playtesters.add(user)
    allowed = [*responses(), client.get("/api/v1/games/")]
    assert all(answer(response) for response in allowed)
    unchanged = client.get(API + "bulk/", headers={"If-None-Match": "*"})
    for response in [*refused, *allowed, unchanged]:
        assert "private" in response["Cache-Control"]
        assert "public" not in response["Cache-Control"]


def test_bad_addresses_get_the_one_error_shape(client, harbour):
    huge = "9" * 30
    for address, status, code in [
        ("/api/v1/nothing", 404, "not_found"),
        ("/api/v1/a%0Ab/%00/", 404, "not_found"),
        (f"{API}cards/{huge}/", 404, "not_found"),
        (f"{API}cards/{'9' * 5000}/", 404, "not_found"),
        (f"{API}printings/{huge}/", 404, "not_found"),
        (f"{API}formats/%00/", 404, "unknown_format"),
        (f"{API}cards/?page={huge}", 404, "no_such_page"),
        (f"{API}cards/?page={'9' * 5000}", 400, "max_string_length"),
        (f"{API}cards/?page=-1", 400, "min_value"),
        (f"{API}cards/?page=two", 400, "invalid"),
        (f"{API}cards/?page_size={huge}", 400, "max_value"),
        (f"{API}cards/?q=%00", 400, "null_characters_not_allowed"),
        (f"{API}cards/?q={'a' * 3000}", 400, "query_too_long"),
        (f"{API}cards/?{'a=1&' * 21_000}", 400, "unreadable_request"),
        (f"{API}cards/named/", 400, "required"),
        (f"{API}printings/?edition=Cork", 400, "no_such_edition"),
        (f"{API}check/", 405, "method_not_allowed"),
    ]:
        assert error(client.get(address), status)["code"] == code, address
    error(client.delete(API), 405)
    error(client.post("/api/v1/docs/"), 405)
    error(client.post("/api/v1/nothing/"), 404)


def test_a_fault_of_ours_is_logged_and_keeps_the_shape(client, db, monkeypatch, caplog):
    monkeypatch.setattr("cardbase.catalogue.access.visible_games", lambda user: 1 / 0)
    assert error(client.get("/api/v1/games/"), 500)["code"] == "server_error"
    assert "ZeroDivisionError" in caplog.text


def test_a_missing_slash_redirects_and_keeps_the_method(client, db):
    response = client.post(API + "check?format=standard")
    assert (response.status_code, response["Location"]) == (308, API + "check/?format=standard")


def test_other_sites_may_call_the_api_without_cookies(client, harbour):
    origin = {"Origin": "https://other.example"}
    asking = origin | {"Access-Control-Request-Method": "POST"}
    preflight = client.options(API + "check/", headers=asking)
    assert "content-type" in preflight["Access-Control-Allow-Headers"]
    for response in (preflight, client.get(API + "bulk/", headers=origin)):
        assert response["Access-Control-Allow-Origin"] == "*"
        assert "Access-Control-Allow-Credentials" not in response
    assert "Access-Control-Allow-Origin" not in client.get("/games/harbour/", headers=origin)


def test_commands_start_without_the_api_libraries(own_site):
    own_site.entry = [sys.executable, "-X", "importtime", str(ROOT / "manage.py")]
    outcome = own_site.run("check_deck", "nameless", "-", "--format", "absent", stdin="")
    assert "There is no format" in outcome.stderr
    assert "rest_framework" not in outcome.stderr
