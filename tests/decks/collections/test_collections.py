import json
from collections import Counter
from dataclasses import replace

import pypdfium2
import pytest
from django.test import Client

import rules
from cardbase.accounts.models import User
from cardbase.catalogue.models import Card, Game
from cardbase.workshop.folders.bundled import GAMES_FOLDER
from decks.collections.models import Collection
from tests.api import answer, error

PAGE, API = "/games/nameless/collection/", "/api/v1/games/nameless/collection/"
LIST = "3 Candle Acolyte\n1 Battle Fury\n"
EXAMPLE = GAMES_FOLDER / "nameless" / "decks" / "raid-at-dawn.txt"


@pytest.fixture
def pool(bundled):
    return bundled("nameless")


def owned(client):
    return {e["card"]["name"]: e["count"] for e in answer(client.get(API))["results"]}


def applying(preview):
    shown = preview.context
    source = shown["source"]
    return {
        "counts": shown["counts"],
        "mode": shown["mode"],
        "name": source.name,
        "key": source.key,
    }


def add(client, once="", **asked):
    preview = client.post(f"{PAGE}add/", {"source": "list", **asked})
    return client.post(f"{PAGE}apply/", applying(preview) | {"once": once}, follow=True)


def found(client, q):
    return {each.name for each in client.get("/games/nameless/cards/", {"q": q}).context["listed"]}


def test_a_preview_stores_nothing_and_a_double_click_adds_once(client, db):
    preview = client.post(f"{PAGE}add/", {"source": "list", "text": f"{LIST}2 Candel Acolyt"})
    assert "1 line names no card" in preview.text
    assert not Collection.objects.exists()
    for _click in range(2):
        client.post(f"{PAGE}apply/", applying(preview) | {"once": "a"})
    assert owned(client) == {"Candle Acolyte": 3, "Battle Fury": 1}


def test_a_changed_sheet_sets_counts_and_is_taken_back_around_later_changes(client, pool):
    add(client, text=LIST)
    page = add(client, text="Name,Quantity\nCandle Acolyte,1\nBattle Fury,0\n", mode="set")
    assert owned(client) == {"Candle Acolyte": 1}
    (card,) = pool.names.find("Candle Acolyte")
    for _retry in range(2):
        assert client.post(f"{PAGE}cards/{card.id}/", {"by": 4, "key": "k"}).json() == {"count": 5}
    for _click in range(2):
        client.post(f"{PAGE}take-back/{page.context['changes'][0].pk}/")
    assert owned(client) == {"Candle Acolyte": 7, "Battle Fury": 1}


@pytest.mark.parametrize("form", ["text", "csv", "json"])
def test_an_export_comes_back_whole(client, db, form):
    add(client, source="edition", edition="Sample", copies=500)
    other = Client()
    add(other, text=client.get(f"{PAGE}export/{form}/").text)
    assert answer(other.get(API))["total"] == 124 * 500
    assert owned(other) == owned(client)


def test_searches_and_editions_are_each_readers_own(client, db):
    add(client, text=LIST)
    assert found(client, "is:owned") == {"Candle Acolyte", "Battle Fury"}
    assert found(client, "owned>=2") == {"Candle Acolyte"}
    assert found(client, "owned=0 candle acolyte") == found(Client(), "is:owned") == set()
    assert "Spell" not in Client().get("/games/nameless/cards/?q=is:owned").context["facets"]
    assert answer(client.get("/api/v1/games/nameless/cards/?q=owned<3+is:owned"))["count"] == 1
    for page in ("editions/", "editions/Sample/"):
        assert "I own 2 of 124" in client.get(f"/games/nameless/{page}").text
        assert "I own" not in Client().get(f"/games/nameless/{page}").text


def test_a_games_own_field_wins_and_no_rule_may_ask():
    text = 'format_version = 1\nslug = "a"\nname = "A"\n'
    game = rules.parse_game(text + 'fields.owned = "flag"')
    pool = rules.CardPool(game, [rules.Card(1, "A", {"owned": True})])
    assert [len(pool.search(q)) for q in ("is:owned", "is:mine")] == [1, 0]
    with pytest.raises(rules.InputError, match="only_in_search"):
        rules.parse_game(text + 'formats.a.rules.b = { require = "is:owned" }')


def test_the_builder_keeps_to_my_cards_and_offers_facets(builder, client):
    add(client, text=LIST)
    shown = client.get(f"{builder.url}search/?all=1&mine=1&facets=1").context
    assert {offer.name for offer in shown["offers"]} == {"Candle Acolyte", "Battle Fury"}
    assert {c.condition for c in shown["facets"][0].choices} == {"type:Creature", "type:Spell"}


def test_only_what_is_lacking_prints_and_the_print_completes_the_collection(client, pool):
    add(client, source="deck", deck="raid-at-dawn")
    first = rules.read_decklist(pool, EXAMPLE.read_text()).entries[1].card
    client.post(f"{PAGE}cards/{first.id}/", {"by": -1})
    lack = client.get(f"{PAGE}lack/?deck=raid-at-dawn")
    assert [(entry.card, entry.count) for entry, *_ in lack.context["rows"]] == [(first, 1)]
    download = lack.context["print_url"].replace("/print/", "/print/download/")
    (sheet,) = pypdfium2.PdfDocument(client.post(download).getvalue())
    assert sheet.get_textpage().get_text_bounded().count(first.name) == 1
    for _visit in range(2):
        add(client, source="print")
    assert answer(client.get(API))["total"] == 41
    assert "You own all of these" in client.post(download, follow=True).text


def test_the_commands_take_all_the_decks_at_once(command, tmp_path):
    files = {"a": "2 Candle Acolyte", "b": LIST, "have": "1 candle acolyte\n20000 Battle Fury"}
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    a, b, have = (tmp_path / name for name in files)
    told = command("missing_cards", "nameless", a, b, "--have", have, "--json")
    assert json.loads(told.out) == {"total": 4, "missing": [{"name": "Candle Acolyte", "count": 4}]}
    printed = command(
        "print_cards", "nameless", "--deck", a, "--deck", b, "--have", have, "--dry-run"
    )
    assert "Cards: 4." in printed.out


def test_a_repair_adds_only_copies_that_are_owned(pool):
    leader = rules.read_decklist(pool, "1 Bastion Workshop")
    have = {card.id: 1 + card.id % 2 for card in pool.cards if card.id % 7}
    repaired = rules.repair_deck(pool, leader, owned=have).deck
    added = Counter({e.card: e.count for e in repaired.entries}) - Counter([leader.entries[0].card])
    assert added.total() >= 39
    assert all(count <= have[card.id] for card, count in added.items())
    assert "owned" in rules.repair_deck(pool, leader, owned={}).conflict


def test_a_visitors_cards_join_those_of_their_account(client, db):
    user = User.objects.create_user("ada", password="long-enough-words")
    (signed_in := Client()).force_login(user)
    add(signed_in, text="1 Candle Acolyte")
    add(client, text=LIST)
    client.post("/accounts/sign-in/", {"username": "ada", "password": "long-enough-words"})
    assert owned(signed_in) == {"Candle Acolyte": 4, "Battle Fury": 1}
    assert Collection.objects.count() == 1


def test_the_copies_of_merged_cards_add_up(client, db):
    add(client, text=LIST)
    cards = Game.objects.get(slug="nameless").cards
    Card.objects.filter(pk=cards.get(name="Battle Fury").pk).update(
        merged_into=cards.get(name="Candle Acolyte")
    )
    assert owned(client) == {"Candle Acolyte": 4}


def test_the_api_changes_once_within_the_limit_and_takes_back(admin_client, settings, builder):
    def post(**body):
        return admin_client.post(f"{API}changes/", body, "application/json")

    assert answer(post(decklist=LIST, dry_run=True))["added"] == 4
    made = [answer(post(decklist=LIST, key="a")) for _retry in range(2)]
    assert (made[0], owned(admin_client)["Candle Acolyte"]) == (made[1], 3)
    settings.LIMITS = replace(settings.LIMITS, owned_copies=4)
    assert error(post(decklist="1 Battle Fury\n2 Candle Acolyte"), 400)["code"] == "too_many_owned"
    builder.send({"op": "share", "visibility": "public"})
    assert answer(admin_client.get(f"/api/v1{builder.url}missing/"))["total"] == 41
    assert answer(admin_client.get(f"{API}changes/"))["results"][0]["added"] == 4
    assert admin_client.delete(f"{API}changes/{made[0]['id']}/").status_code == 204
    assert owned(admin_client) == {}
