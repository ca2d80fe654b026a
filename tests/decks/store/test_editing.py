from dataclasses import replace

import pytest
from django.db import IntegrityError, connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

import rules
from cardbase.catalogue.models import Card, Game
from decks.models import Deck
from decks.store.changes import create_deck

COPY = "/decks/examples/nameless/clockwork-bastion/copy/"


def test_a_stale_tab_adds_to_what_another_tab_did(builder):
    builder.client.get(builder.url)
    builder.add("Candle Acolyte")
    builder.add("Wayside Healer")
    assert (builder.copies("Candle Acolyte"), builder.copies("Wayside Healer")) == (1, 1)


def test_a_retried_change_applies_once(builder):
    answers = [builder.add("Candle Acolyte", key="same").json() for _ in range(2)]
    assert answers[0]["version"] == answers[1]["version"]
    assert builder.copies("Candle Acolyte") == 1


def test_the_log_holds_what_really_happened(builder):
    builder.add("Gatehouse Squire", -5)
    assert [effect["count"] for effect in Deck.objects.get().changes.last().effects] == [-2]


@pytest.mark.parametrize(
    ("step", "words"),
    [
        ({"op": "add", "card": 10**30}, "no card"),
        ({"op": "rename", "name": " "}, "needs a name"),
        ({"op": "format", "format": "nonesuch"}, "nonesuch"),
        ({"op": "date", "on": "soon"}, "steps.1"),
    ],
)
def test_a_bad_step_refuses_its_whole_change(builder, step, words):
    answer = builder.send({"op": "add", "card": builder.id("Candle Acolyte")}, step)
    assert answer.status_code == 422
    assert words in answer.json()["errors"][0]
    assert builder.copies("Candle Acolyte") == 0


def test_a_deck_cannot_grow_past_the_limit(builder):
    assert "at most" in builder.add("Candle Acolyte", 99_999_999_999).json()["errors"][0]


def test_only_deleting_for_good_makes_room_for_another_deck(builder, client, settings):
    settings.LIMITS = replace(settings.LIMITS, visitor_decks=1)
    client.post(f"{builder.url}bin/")
    assert "at most 1 decks" in client.post(COPY, follow=True).text
    assert client.post(f"{builder.url}restore/").url == builder.url
    client.post(f"{builder.url}bin/")
    client.post(f"{builder.url}delete/")
    assert client.post(COPY).url == Deck.objects.get().get_absolute_url() != builder.url


def test_a_stranger_finds_nothing(builder):
    stranger = Client()
    for path in ("", "changes/", "search/", "print/", f"cards/{builder.id('Vigil Angel')}/"):
        assert builder.client.get(builder.url + path).status_code == 200
        assert stranger.get(builder.url + path).status_code == 404
    for path in ("changes/", "bin/", "restore/"):
        assert stranger.post(builder.url + path).status_code == 404
    assert "No decks yet" in stranger.get("/decks/").text


def test_a_deck_needs_an_owner_or_a_visitor(db):
    with pytest.raises(IntegrityError):
        Deck.objects.create(game=Game.objects.first(), name="Lost", format="standard")


def test_a_merged_card_counts_as_the_one_it_became(builder):
    Card.objects.filter(pk=builder.id("Vigil Angel")).update(merged_into=builder.id("Cog Foundry"))
    assert builder.copies("Cog Foundry") == 4
    builder.add("Cog Foundry", -3)
    assert builder.copies("Cog Foundry") == 1


def test_an_unknown_line_stays_until_it_is_removed(builder):
    contents = rules.read_decklist(builder.pool, "1 Nonesuch\n1 Vigil Angel")
    first = Deck.objects.get()
    deck = create_deck(first.visitor_key, first.game, "Typo", "", contents)
    builder.url = deck.get_absolute_url()
    assert "Nonesuch" in builder.add("Candle Acolyte").json()["panel"]
    assert builder.send({"op": "drop_line", "line": 1}).json()["verdict"]["unknown"] == []


def test_more_decks_take_no_more_queries(builder, client):
    def queries():
        with CaptureQueriesContext(connection) as made:
            client.get("/decks/")
        return len(made)

    before = queries()
    client.post(COPY)
    client.post(COPY)
    assert queries() == before


def test_a_row_follows_its_count_its_faults_and_the_language(builder):
    def row(answer):
        panel = answer.json()["panel"]
        return panel.partition(f'id="row-{builder.id("Vigil Angel")}:')[2].partition("</li>")[0]

    over = row(builder.add("Vigil Angel"))
    assert ('value="3"' in over, "fault-note" in over) == (True, True)
    back = row(builder.add("Vigil Angel", -1))
    assert ('value="2"' in back, "fault-note" in back, "Add one" in back) == (True, False, True)
    spanish = builder.client.get(f"{builder.url}changes/", headers={"accept-language": "es"})
    assert "Agregar una" in row(spanish)
