import json
from datetime import timedelta

import pytest
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from cardbase.accounts.models import User
from cardbase.catalogue.models import Game
from cardbase.catalogue.snapshots import snapshot_of
from cardbase.spreadsheets.reading.tables import Source
from cardbase.workshop.definition.text import game_toml
from cardbase.workshop.uploads.keeping import keep_upload
from decks.store.changes import apply_change, create_deck
from decks.store.steps import Add, Bin, SetDate, Share

LEGEND = "Sabra, Mother of Golems"
API = "/api/v1/games/nameless/impact/"


def game():
    return Game.objects.get(slug="nameless")


def store(owner, name, *steps):
    contents = snapshot_of(game()).examples["clockwork-bastion"].deck
    deck = create_deck(owner, game(), name, "standard", contents)
    return apply_change(deck, steps) if steps else deck


def ban(since):
    row = game().banlists.create(format="standard", since=since)
    row.entries.create(name=LEGEND, max=0)
    game().save()
    return row


def url(name, *args):
    return reverse(f"decks:{name}", args=["nameless", *args])


def day(ahead=0):
    return timezone.localdate() + timedelta(ahead)


@pytest.fixture
def editor(db, client):
    user = User.objects.create(username="editor")
    game().editors.add(user)
    client.force_login(user)
    return user


@pytest.fixture
def player(db):
    return User.objects.create(username="player")


def test_a_ban_names_public_and_own_decks_and_counts_the_rest(client, editor, player):
    store(editor, "Zqdeck own")
    store(player, "Zqdeck public", Share(visibility="public"))
    store(player, "Zqdeck unlisted", Share(visibility="unlisted"))
    store("a-visitor", "Zqdeck private")
    store(editor, "Zqdeck binned", Bin(binned=True))
    store(editor, "Zqdeck dated", SetDate(on=day()))
    draft = {"since": day(9), "entries": json.dumps({LEGEND: 0})}
    text = client.post(url("new_banlist_impact", "standard"), draft).text
    assert "4 decks turn illegal" in text
    assert "2 are other people" in text
    assert text.count(f"{LEGEND} is banned in Standard.") == 2
    # The mark is too long to turn up by chance in a deck's random address.
    assert ("Zqdeck own" in text, "Zqdeck public" in text, text.count("Zqdeck")) == (True, True, 2)


def test_lifting_or_deleting_a_ban_turns_decks_legal(client, editor):
    row = ban(day())
    store(editor, "Mine")
    lifted = client.post(url("banlist_impact", row.pk), {"since": day(), "entries": "{}"})
    for answer in (lifted, client.get(url("deletion_impact", row.pk))):
        assert "1 deck turns legal" in answer.text
        assert f"No longer: {LEGEND} is banned" in answer.text


def test_a_rule_change_is_previewed_and_not_saved(client, editor):
    store(editor, "Mine")
    toml, revision = game_toml(game()), game().revision
    assert "No deck turns" in client.post(url("definition_impact"), {"toml": toml}).text
    larger = toml.replace("exactly = 40", "exactly = 41")
    assert "exactly 41" in client.post(url("definition_impact"), {"toml": larger}).text
    answer = client.post(API, {"definition": larger}, "application/json").json()
    assert [v["rule"] for v in answer["turn_illegal"]["decks"][0]["violations"]] == ["size"]
    assert "could not be checked" in client.post(url("definition_impact"), {"toml": "["}).text
    assert game().revision == revision


def test_an_import_is_previewed_and_not_saved(client, editor):
    store(editor, "Mine")
    revision = game().revision
    key = keep_upload(editor, [Source("a.csv", f'name,color\n"{LEGEND}",Yellow\n'.encode())])
    preview = client.get(reverse("workshop:import_preview", args=["nameless", key]))
    assert url("import_impact", key) in preview.text
    assert "1 deck turns illegal" in client.get(url("import_impact", key)).text
    assert game().revision == revision
    assert game().cards.get(name=LEGEND).colors.count() == 2


def test_the_api_previews_a_ban_for_editors_only(client, editor, player):
    store(player, "Secret")
    body = {"banlist": {"entries": {LEGEND: 0}}}
    assert client.post(API, body, "application/json").json() == {
        "on": day().isoformat(),
        "checked": 1,
        "turn_illegal": {"count": 1, "hidden": 1, "decks": []},
        "turn_legal": {"count": 0, "hidden": 0, "decks": []},
    }
    assert Client().post(API, body, "application/json").status_code == 401
    client.force_login(player)
    assert client.post(API, body, "application/json").status_code == 403
    assert client.get(url("play_rates")).status_code == 403


@pytest.mark.parametrize(
    "body",
    [
        {},
        [],
        {"definition": "["},
        {"banlist": {"entries": {LEGEND: -1}}},
        {"banlist": {"entries": {"": 0}}},
        {"banlist": {"entries": {}, "format": "none"}},
    ],
)
def test_the_api_refuses_a_bad_draft(client, editor, body):
    answer = client.post(API, body, "application/json")
    assert answer.status_code == 400
    assert answer.json()["errors"]


def test_play_rates_count_each_deck_once(client, editor, player):
    assert "Nobody has built" in client.get(url("play_rates")).text
    legend = game().cards.get(name=LEGEND).pk
    store(player, "One", Add(card=legend, zone="main", count=2))
    store(player, "Two")
    store(player, "Gone", Bin(binned=True))
    pages = [client.get(url("play_rates"), {"played": n}).context for n in (1, 2)]
    rates = {rate.name: (rate.decks, rate.copies) for page in pages for rate in page["played"]}
    assert rates[LEGEND] == (2, 2)
    cards = game().cards.filter(retired=False).count()
    assert pages[0]["unplayed"].paginator.count == cards - len(rates)


def test_an_owner_hears_of_a_ban_on_its_day_until_they_dismiss_it(client, editor, monkeypatch):
    row, deck = ban(day(1)), store(editor, "Mine")
    assert deck.seen_verdict["revision"] == game().revision
    pages = (deck.get_absolute_url(), "/decks/")
    assert not any("deck-news" in client.get(page).text for page in pages)

    tomorrow = timezone.now() + timedelta(1)
    monkeypatch.setattr(timezone, "now", lambda: tomorrow)
    for page in pages:
        news = client.get(page).text.partition("This deck was legal on")[2].partition("</div>")[0]
        assert f"{LEGEND} is banned in Standard." in news
    client.post(reverse("decks:acknowledge", args=[deck.public_id]))
    assert not any("deck-news" in client.get(page).text for page in pages)

    row.delete()
    game().save()
    assert all(f"No longer: {LEGEND} is banned" in client.get(page).text for page in pages)


def test_an_owners_own_edit_is_no_news(builder):
    assert "deck-news" not in builder.add(LEGEND).json()["panel"]
    assert not builder.listed_as_legal()
