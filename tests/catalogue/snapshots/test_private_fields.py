import io
import json
import zipfile
from dataclasses import replace

import pytest
from django.db import transaction
from django.test import Client

import rules
from cardbase.accounts.models import User
from cardbase.catalogue.models import Game
from cardbase.catalogue.snapshots import editor_snapshot_of, snapshot_of
from decks.store.changes import apply_change, create_deck
from decks.store.steps import Add, Share
from tests.catalogue.sheets import HEAD, load_kept
from tests.routes import fill, parameters, routes

FIELDS = """
[fields]
cost = "number"
zqnotes = { type = "text", private = true }
zqtags = { type = "terms", private = true }
zqscore = { type = "number", private = true }
zqcut = { type = "flag", private = true }
zqpaid = { type = "text", private = true, printing = true }
artist = { private = true }
keyword = { private = true }
"""
SHEET = """\
name,cost,text,edition,zqnotes,zqtags,zqscore,zqcut,zqpaid,artist,keyword
Imp,1,Bites.,Core,Zqsecret old,zqsecret a/zqsecret b,007,x,Zqsecret fee,Zqsecret Ann,Zqsecret word
Ogre,2,Stamps.,Core,,,,,,,
"""
API = "/api/v1/games/kept/"


@pytest.fixture
def game(command, tmp_path):
    """Imp has an earlier wording in every private field that is text."""
    load_kept(command, tmp_path, SHEET, FIELDS)
    return load_kept(
        command, tmp_path, SHEET.replace("old", "new").replace("word\n", "w\n"), FIELDS
    )


@pytest.fixture
def imp(game):
    return game.cards.get(name="Imp")


def client_of(game, role):
    client = Client()
    client.force_login(user := User.objects.create(username=role))
    if role != "stranger":
        getattr(game, f"{role}s").add(user)
    return client


def text_of(response):
    data = response.getvalue()
    if zipfile.is_zipfile(io.BytesIO(data)):
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            data = b"".join(map(archive.read, archive.namelist()))
    return f"{response.headers} {data.decode(errors='replace')}".lower()


@pytest.mark.slow
@pytest.mark.parametrize("role", ["stranger", "playtester", "editor"])
def test_only_editors_meet_a_private_field_on_any_route(game, imp, role, settings):
    settings.LIMITS = replace(settings.LIMITS, print_cards=2)
    Game.objects.filter(pk=game.pk).update(private=role != "stranger")
    game.refresh_from_db()
    client, snapshot = client_of(game, role), snapshot_of(game)
    deck = create_deck(User.objects.get(username=role), game, "Mine")
    apply_change(deck, [Add(card=imp.pk), Share(visibility="public")])
    card = snapshot.pool.by_id[imp.pk]
    values = {
        "slug": "kept",
        "card_id": imp.pk,
        "printing_id": card.printings[0].id,
        "name": "Core",
        "public_id": deck.public_id,
        "format_id": "open",
        "version": 1,
        "width": 240,
        "key": snapshot.face_key(card),
    }
    addresses = {
        fill(route, dict.fromkeys(parameters(route), 1) | values | {"form": form})
        for route in routes()
        for form in ("csv", "json", "xlsx", "xml")
    }
    told, read = set(), set()
    for address in sorted(addresses):
        views = ["?view=table&q=imp", "?view=text&name=imp"] if "/cards/" in address else []
        for query in ("?game=kept", *views):
            with transaction.atomic():
                response = client.get(address + query)
                text = text_of(response)
                transaction.set_rollback(True)
            assert response.status_code < 500, address
            if "bites." in text:
                read.add(address)
            if any(word in text for word in ("zqsecret", "zqnotes", "zqtags", "zqpaid", "zqcut")):
                told.add(address)
                assert "public" not in response["Cache-Control"], address
    # A walk that reached nothing would find no leak either.
    pages = {f"{site}cards/{end}" for site in ("/games/kept/", API) for end in ("", f"{imp.pk}/")}
    assert pages | {f"{API}bulk/"} <= read
    if role == "editor":
        assert pages <= told
        assert not [each for each in told if "bulk" in each or "xml" in each or "/decks/" in each]
    else:
        assert told == set()


@pytest.mark.parametrize(
    "query", ["zqnotes:new", "has:zqpaid", "order:zqscore", "is:zqcut", "cost<zqscore", "zqnote:x"]
)
def test_a_search_tells_nobody_else_that_the_field_exists(game, client, query):
    answer = client.get(f"{API}cards/", {"q": query})
    assert answer.status_code == 400
    asked = query.replace("<", ":").split(":")
    assert not [w for w in ("zqnotes", "zqcut", "zqscore") if w in answer.text and w not in asked]


def test_a_private_built_in_field_is_blank_for_others(game, client):
    editor = client_of(game, "editor")
    for query in ("artist:ann", "has:keyword"):
        counts = [c.get(f"{API}cards/", {"q": query}).json()["count"] for c in (client, editor)]
        assert counts == [0, 1]


def test_earlier_values_stay_private_even_once_the_field_is_gone(game, imp, client):
    address = f"/games/kept/cards/{imp.pk}/"
    assert "Earlier wordings" not in client.get(address).text
    game.definition = game.definition.replace("zqnotes", "other")
    game.save()
    assert "Zqsecret" not in client.get(address).text
    assert "Zqsecret old" in client_of(game, "editor").get(address).text


def test_editors_get_the_same_faces_as_everybody(game, imp, client):
    editor, address = client_of(game, "editor"), f"{API}cards/{imp.pk}/"
    mine, theirs = editor.get(address).json(), client.get(address).json()
    assert mine["face_urls"] == theirs["face_urls"]
    assert (mine["fields"]["zqnotes"], theirs["fields"]) == ("Zqsecret new", {"cost": 1})


def test_commands_and_exports_keep_private_fields_but_cockatrice_does_not(game, command, tmp_path):
    assert "Zqsecret fee" in command("export_cards", "kept").out
    assert json.loads(command("search", "kept", "zqscore=7", "--json").out)["count"] == 1
    command("export_cards", "kept", "-o", path := tmp_path / "cards.xml")
    assert "Bites." in path.read_text()
    assert "zq" not in path.read_text().lower()


def test_a_game_without_private_fields_has_one_snapshot(db):
    game = Game.objects.get(slug="nameless")
    assert snapshot_of(game) is editor_snapshot_of(game)


@pytest.mark.parametrize(
    "toml",
    [
        '[formats.a.rules]\nr = { cards = "zqnotes:x", max = 1 }',
        '[formats.a.rules]\nr = { require = "-is:zqcut" }',
        '[formats.a.rules]\nr = { require = "cost<zqscore" }',
        '[formats.a.rules]\nr = { require = "cost<@main.zqscore" }',
        '[formats.a.rules]\nr = { sum = "zqscore", max = 1 }',
        '[formats.a.rules]\nr = { per = "card", max = "zqscore" }',
        '[zones]\nmain = { takes = "has:artist" }',
        '[curve]\nby = "cost"\nof = "zqscore"\nexpected = {}',
        'identity = ["zqnotes"]',
    ],
)
def test_a_definition_may_not_depend_on_a_private_field(toml):
    with pytest.raises(rules.InputError) as caught:
        rules.parse_game(f"{HEAD}{toml}\n{FIELDS}")
    assert [problem.code for problem in caught.value.problems] == ["private_field"]


def test_what_identifies_a_card_cannot_be_private():
    with pytest.raises(rules.InputError) as caught:
        rules.parse_game(HEAD + "[fields]\nname = { private = true }\ntext = { printing = true }")
    assert [(p.key, p.code) for p in caught.value.problems] == [
        ("fields.name.private", "never_private"),
        ("fields.text.printing", "never_on_printing"),
    ]


@pytest.mark.parametrize("key", ['text = "{zqnotes}"', 'text = "Cut"\nwhen = "is:zqcut"'])
def test_a_layout_may_not_name_a_private_field(game, command, tmp_path, key):
    box = f'[[box]]\nkind = "text"\nx = 5\ny = 5\nwidth = 30\nheight = 9\n{key}'
    (tmp_path / "kept" / "layout.toml").write_text(f"format_version = 1\n{box}")
    outcome = command("load_game", tmp_path / "kept")
    assert outcome.status != 0
    assert "is private, so no rule, identity or layout can use it" in outcome.err


def test_the_default_layout_does_without_any_private_built_in_field(command, tmp_path, client):
    names = ("text", "flavor", "artist", "type", "tribe", "keyword", "rarity")
    fields = "[fields]\n" + "".join(f"{name} = {{ private = true }}\n" for name in names)
    sheet = f"name,{','.join(names)}\nImp{',Zqsecret' * len(names)}\n"
    card = load_kept(command, tmp_path, sheet, fields).cards.get()
    page = client.get(f"/games/kept/cards/{card.pk}/")
    assert page.status_code == 200
    assert "Zqsecret" not in page.text
