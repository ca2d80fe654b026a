"""The list of cards that are not in a deck yet."""

import re
from dataclasses import replace

import pytest
from django.test import Client
from django.utils.html import strip_tags

from cardbase.catalogue.models import BanList, Card, Game
from cardbase.catalogue.snapshots import snapshot_of
from cardbase.workshop.cards.comparison import version_of
from cardbase.workshop.cards.merging import merge_cards
from decks.impact.play_rates import play_rates
from decks.models import Deck
from decks.store.checking import check_stored
from decks.templatetags.decks import count_decks_with

ANGEL, SCRAPPER = "Vigil Angel", "Pit Scrapper"  # The first is in the deck, and the second not.


def consider(builder, name, count=1):
    return builder.add(name, count, zone="considering")


def considered(deck=None):
    contents = check_stored(deck or Deck.objects.get()).contents
    return {entry.card.name: entry.count for entry in contents.considering}


def api(builder):
    return f"/api/v1{builder.url}"


def test_a_card_moves_both_ways_and_each_move_can_be_undone(builder):
    held, move = builder.copies(ANGEL), {"op": "move", "card": builder.id(ANGEL), "count": 9}
    builder.send({**move, "zone": "main", "to": "considering"})
    assert (builder.copies(ANGEL), considered()) == (0, {ANGEL: held})
    builder.send({**move, "zone": "considering", "to": ""})
    assert (builder.copies(ANGEL), considered()) == (held, {})
    builder.send({"op": "undo"})
    assert (builder.copies(ANGEL), considered()) == (0, {ANGEL: held})
    told = " ".join(strip_tags(builder.client.get(f"{builder.url}history/").text).split())
    assert f"+{held} {ANGEL} Considering" in told


def test_a_version_shows_and_restores_its_list(builder):
    consider(builder, SCRAPPER, 2)
    consider(builder, SCRAPPER, -2)
    page = builder.client.get(f"{builder.url}history/2/")
    assert [(row.zone, row.name) for row in page.context["comparison"].changed] == [
        ("Considering", SCRAPPER)
    ]
    builder.client.post(f"{builder.url}history/2/restore/")
    assert considered() == {SCRAPPER: 2}


def test_readers_see_the_list_and_a_copy_has_it(builder):
    consider(builder, SCRAPPER, 2)
    builder.send({"op": "share", "visibility": "public"})
    original, reader = Deck.objects.get(), Client()
    page = f"/decks/public/{original.public_id}/"
    assert SCRAPPER in reader.get(page).text.partition('id="considering"')[2]
    reader.post(f"{page}copy/")
    assert considered(Deck.objects.exclude(pk=original.pk).get()) == {SCRAPPER: 2}


def test_no_rule_ban_hash_count_chart_odds_hand_or_repair_sees_it(builder):
    banlist = BanList.objects.create(
        game=Deck.objects.get().game, format="standard", since="2020-01-01"
    )
    banlist.entries.create(name=SCRAPPER, max=0)
    client = builder.client

    def seen():
        state, deck = builder.state(), client.get(api(builder)).json()
        charts = client.get(builder.url).context["outline"].charts
        repair = client.post(f"{api(builder)}repair/", {}, "application/json")
        asked = [client.get(api(builder) + part) for part in ("odds/?query=cost<3", "hand/?seed=1")]
        assert [each.status_code for each in (repair, *asked)] == [200] * 3
        answers = [each.json() for each in asked]
        return state["verdict"], state["counts"], deck["hash"], deck["entries"], charts, answers

    before = seen()
    consider(builder, SCRAPPER, 30)
    consider(builder, ANGEL, 30)
    assert seen() == before
    assert before[0]["legal"]


def test_a_repair_neither_takes_from_the_list_nor_clears_it(builder):
    consider(builder, ANGEL, 2)
    builder.add(ANGEL, -1)
    repair = builder.client.post(f"{api(builder)}repair/", {}, "application/json").json()
    assert builder.send(*repair["steps"]).json()["verdict"]["legal"]
    assert considered() == {ANGEL: 2}


def test_no_play_rate_or_search_for_decks_sees_it(builder):
    consider(builder, SCRAPPER)
    consider(builder, ANGEL, 5)
    builder.send({"op": "share", "visibility": "public"})
    game, client = Game.objects.get(slug="nameless"), builder.client
    rates = {rate.name: rate.copies for rate in play_rates(game, builder.pool)[1]}
    for name, copies in ((SCRAPPER, []), (ANGEL, [builder.copies(ANGEL)])):
        assert rates[name] == sum(copies)
        played = client.get(f"/decks/played/nameless/{builder.id(name)}/").context["decks"]
        assert [deck.copies for deck, _format in played] == copies
        assert len(client.get("/decks/public/", {"card": name}).context["decks"]) == len(copies)
        card = builder.pool.by_id[builder.id(name)]
        assert count_decks_with(snapshot_of(game), card) == len(copies)


@pytest.mark.slow
@pytest.mark.parametrize("part", ["image/", "registration/", "print/"])
def test_no_handout_or_print_sees_it(builder, part):
    def drawn():
        response = builder.client.get(builder.url + part)
        assert response.status_code == 200
        return re.sub(rb"/(Creation|Mod)Date ?\(.*?\)|/ID\s*\[.*?\]", b"", response.getvalue())

    before = drawn()
    consider(builder, SCRAPPER, 3)
    assert drawn() == before


def test_the_api_gives_it_a_key_and_a_client_that_knows_none_keeps_it(builder):
    step = {"op": "set", "card": builder.id(SCRAPPER), "count": 2, "zone": "considering"}
    change = {"key": "one", "steps": [step]}
    deck = builder.client.post(f"{api(builder)}changes/", change, "application/json").json()
    assert [(e["card"]["name"], e["count"]) for e in deck["considering"]] == [(SCRAPPER, 2)]
    assert SCRAPPER not in str(deck["entries"])
    patched = builder.client.patch(api(builder), {"name": "Other"}, "application/json").json()
    emptying = [{"op": "set", "card": e["card"]["id"], "count": 0} for e in deck["entries"]]
    builder.send(*emptying)
    assert (patched["considering"], considered()) == (deck["considering"], {SCRAPPER: 2})


def test_it_follows_a_merge_and_its_card_cannot_be_deleted(builder, admin_client):
    consider(builder, SCRAPPER, 2)
    admin_client.post(f"/admin/catalogue/card/{builder.id(SCRAPPER)}/delete/", {"post": "yes"})
    assert Card.objects.filter(name=SCRAPPER).exists()
    consider(builder, ANGEL)
    gone, kept = (builder.pool.by_id[builder.id(name)] for name in (SCRAPPER, ANGEL))
    assert merge_cards(Game.objects.get(slug="nameless"), gone.id, kept.id, version_of(gone, kept))
    assert considered() == {ANGEL: 3}


def test_an_unknown_line_of_the_list_is_not_hashed_and_is_mended_into_it(builder):
    before = builder.client.get(api(builder)).json()["hash"]
    builder.send({"op": "keep_line", "line": 1, "text": "2 Pit", "zone": "considering", "count": 2})
    assert builder.client.get(api(builder)).json()["hash"] == before
    builder.send({"op": "mend_line", "line": 1, "card": builder.id(SCRAPPER)})
    assert considered() == {SCRAPPER: 2}


def test_it_has_a_limit_of_its_own(builder, settings):
    settings.LIMITS = replace(settings.LIMITS, considering_lines=1, decklist_cards=41)
    assert consider(builder, SCRAPPER, 41).status_code == 200
    for name in (SCRAPPER, ANGEL):
        assert "at most 1 lines and 41 copies" in consider(builder, name).json()["errors"][0]
    assert considered() == {SCRAPPER: 41}


@pytest.mark.parametrize("zone", ["considering", "maybe"])
def test_a_zone_of_that_name_takes_its_place(builder, zone):
    game = Game.objects.get(slug="nameless")
    game.definition += f'\n[zones.{zone}]\nlabel = "Perhaps"\n'
    game.save()
    state = consider(builder, SCRAPPER).json()
    assert f"{builder.id(SCRAPPER)}::{zone}" in state["slots"]
    assert considered() == {}
    assert "data-consider" not in builder.client.get(builder.url).text
