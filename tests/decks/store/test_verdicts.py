from datetime import date

import pytest

from cardbase.catalogue.models import BanList, Game, Printing
from decks.models import Deck, Entry

LEGEND = "Sabra, Mother of Golems"
OFF_COLOUR = "The Unwritten Codex"


def ban(name, most=0, since=date(2020, 1, 1)):
    game = Game.objects.get(slug="nameless")
    banlist = BanList.objects.create(game=game, format="standard", since=since)
    banlist.entries.create(name=name, max=most)


@pytest.mark.parametrize(("extra", "legal"), [(-1, False), (0, True), (1, False)])
def test_the_builder_and_the_list_agree_around_a_bound(builder, extra, legal):
    answer = builder.add("Vigil Angel" if extra < 0 else "Candle Acolyte", extra).json()
    assert answer["verdict"]["legal"] is builder.listed_as_legal() is legal
    assert f"{40 + extra} of 40" in answer["panel"]


def test_copies_add_up_over_printings(builder):
    printing = Printing.objects.create(card_id=builder.id("Vigil Angel"))
    builder.add("Vigil Angel", printing=printing.pk)
    fault = builder.faults()["copies"]
    assert (fault["actual"], fault["max"]) == (3, 2)


def test_a_banned_legend_is_named(builder):
    ban(LEGEND)
    assert builder.faults()["banlist"]["cards"] == [LEGEND]


def test_every_fault_is_reported_and_marks_its_own_cards(builder):
    ban("Vigil Angel")
    blue = builder.pool.search("color=Blue type:Creature rarity:Standard")[0]
    builder.add(blue.name)
    faults = builder.faults()
    assert set(faults) == {"size", "colors", "banlist"}
    assert (faults["size"]["actual"], faults["colors"]["cards"]) == (41, [blue.name])
    assert set(builder.state()["blamed"]) == {blue.id, builder.id("Vigil Angel")}


def test_the_list_knows_of_a_new_ban(builder):
    assert builder.listed_as_legal()
    ban("Vigil Angel")
    assert not builder.listed_as_legal()


def test_a_deck_is_checked_as_of_its_date(builder):
    ban("Vigil Angel", 1, since=date(2020, 6, 1))
    assert builder.send({"op": "date", "on": "2020-05-01"}).json()["verdict"]["legal"]
    assert not builder.send({"op": "date", "on": None}).json()["verdict"]["legal"]


def test_a_card_that_the_search_hides_is_still_checked(builder):
    def offered(**asked):
        page = builder.client.get(f"{builder.url}search/", {"q": "unwritten", **asked})
        return OFF_COLOUR in page.text

    assert not offered()
    assert offered(all=1)
    builder.add(OFF_COLOUR)
    assert builder.faults()["colors"]["cards"] == [OFF_COLOUR]


def test_a_deck_outlives_its_format_and_zone(builder):
    Deck.objects.update(format="gone")
    Entry.objects.filter(card=builder.id("Vigil Angel")).update(zone="attic")
    assert "no longer exists" in builder.client.get(builder.url).text
    builder.send(
        {"op": "move", "card": builder.id("Vigil Angel"), "zone": "attic", "to": "main", "count": 2}
    )
    assert builder.faults() == {}


@pytest.mark.parametrize(
    ("on", "said"),
    [
        ("2020-05-31", "(does not apply)"),
        ("2020-06-30", "(met)"),
        ("2020-07-01", "(no longer applies)"),
    ],
)
def test_a_screen_reader_hears_whether_a_dated_rule_applies(builder, on, said):
    rule = "june = { min = 1, from = 2020-06-01, until = 2020-06-30 }"
    Game.objects.get(slug="nameless").formats.create(slug="june", rules=rule, position=9)
    Deck.objects.update(format="june")
    assert said in builder.send({"op": "date", "on": on}).json()["panel"]
