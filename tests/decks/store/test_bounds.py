"""What one change, one line and one keeper's history may cost."""

from dataclasses import replace

import pytest
from django.db import connection
from django.db.models import Sum
from django.test.utils import CaptureQueriesContext

import rules
from cardbase.catalogue.models import Game
from decks.display import outline
from decks.library import finding
from decks.models import Change, Deck
from decks.store import steps
from decks.store.changes import apply_change, create_deck
from decks.store.checking import check_stored

LINE = {"op": "keep_line", "line": 1, "text": ""}


@pytest.fixture
def game(db):
    return Game.objects.get(slug="nameless")


@pytest.mark.parametrize(
    ("sent", "message"),
    [
        ([LINE] * 12_001, "at most 12000 steps"),
        ([LINE] * 5_001, "at most 5000 lines"),
        ([{**LINE, "text": "x" * 2_001}], "up to 2000 characters"),
        ([{**LINE, "suggestions": [""] * 51}], "at most 50 suggestions"),
        ([{**LINE, "suggestions": ["x" * 2_001]}], "2000 characters each"),
        ([{**LINE, "text": "x" * 2_000}] * 501, "at most 1000000 bytes"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_too_much_is_refused_before_any_transaction(builder, sent, message):
    with CaptureQueriesContext(connection) as queries:
        assert message in builder.send(*sent).json()["errors"][0]
    assert not [query for query in queries if "SAVEPOINT" in query["sql"]]


def test_lines_that_share_a_number_each_get_their_own(game):
    asked = [1, 2, 3, 1, 1, 2, 9, steps.LARGEST, steps.LARGEST]
    deck = create_deck(
        "visitor", game, "Deck", more=[steps.KeepLine(line=n, text="") for n in asked]
    )
    numbers = [line.line for line in check_stored(deck).contents.unknown]
    assert numbers == [1, 2, 3, 4, 5, 6, 7, 9, steps.LARGEST]


def test_a_line_stored_past_the_limits_opens_and_can_be_dropped_and_put_back(builder):
    long = {"line": 1, "text": "x" * 9_000, "reason": "no_such_card", "suggestions": [""] * 9_000}
    Deck.objects.get().unknown_lines.create(**long)
    assert builder.client.get(builder.url).status_code == 200
    assert builder.send({"op": "drop_line", "line": 1}).json()["verdict"]["unknown"] == []
    [line] = builder.send({"op": "undo"}).json()["verdict"]["unknown"]
    assert (line["text"], len(line["suggestions"])) == (long["text"], 50)


def test_a_keeper_s_oldest_history_is_forgotten_and_nobody_else_s(builder, game, settings):
    settings.LIMITS = replace(settings.LIMITS, history_bytes=10_000)
    first, other = Deck.objects.get(), create_deck("someone else", game, "Other")
    second = create_deck(first.visitor_key, game, "Second")
    builder.send({**LINE, "text": "x" * 2_000})
    for op in ["undo", "redo"] * 5:
        state = builder.send({"op": op}).json()
    kept = Change.objects.exclude(deck=other)
    assert 0 < kept.aggregate(size=Sum("size"))["size"] <= 10_000
    assert (len(state["verdict"]["unknown"]), state["version"]) == (1, 12)
    assert (other.changes.count(), second.changes.count()) == (1, 0)
    assert "were forgotten" in builder.client.get(f"{builder.url}history/").text
    assert builder.client.get(f"{builder.url}history/2/").status_code == 404
    assert "no version 2" in builder.send({"op": "restore", "version": 2}).json()["errors"][0]
    assert apply_change(second, [steps.Rename(name="Still here")]).version == 2


@pytest.mark.parametrize("url", ["/decks/public/", "/decks/"])
def test_a_page_of_long_decks_ends_early_and_leads_on(builder, game, monkeypatch, url):
    monkeypatch.setattr(finding, "LINES_CHECKED", 60)
    keeper = Deck.objects.get().visitor_key
    Deck.objects.all().delete()
    for size in (70, 30, 30, 30):
        lines = rules.Deck(unknown=(rules.UnknownLine(1, "?"),) * size)
        create_deck(keeper, game, "Long", "", lines, more=[steps.Share(visibility="public")])
    pages = [builder.client.get(url, {"start": start}).context for start in (0, 2, 3)]
    assert [(len(p["decks"]), p["next_start"]) for p in pages] == [(2, 2), (1, 3), (1, None)]


def test_a_long_deck_s_page_names_its_cards_and_counts_its_other_lines(builder, monkeypatch):
    monkeypatch.setattr(outline, "FACES_SHOWN", 5)
    builder.send(*[LINE] * 103)
    page = builder.client.get(f"/decks/public/{Deck.objects.get().public_id}/").text
    assert "3 more lines name no card." in page
    assert "× Vigil Angel" in page
    assert "card-grid" not in page


def test_the_builder_offers_to_mend_the_first_unknown_lines_and_counts_the_rest(builder):
    lines = [LINE | {"line": number, "text": f"Qq {number}"} for number in range(1, 104)]
    panel = builder.send(*lines).json()["panel"]
    assert panel.count('data-op="drop_line"') == outline.UNKNOWN_LINES_SHOWN
    assert "3 more lines name no card." in panel


def test_the_api_refuses_a_page_of_too_many_lines_but_gives_a_smaller_one(client, game, settings):
    for _ in range(2):
        lines = rules.Deck(unknown=(rules.UnknownLine(1, "Qq"),))
        create_deck("visitor", game, "Long", "", lines, more=[steps.Share(visibility="public")])
    settings.LIMITS = replace(settings.LIMITS, listed_deck_lines=7)
    refusal = client.get("/api/v1/decks/public/")
    assert refusal.status_code == 400
    assert "more than 7 lines" in refusal.text
    assert len(client.get("/api/v1/decks/public/?page_size=1").json()["results"]) == 1
