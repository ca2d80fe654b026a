"""Ten real investigators, under one column of allowances."""

import pytest

import rules
from tests.rules import arkham

BASIC_WEAKNESS = 1096


@pytest.fixture
def rows(corpora):
    return arkham.published(corpora)


def place_of(row, options):
    """The first of ArkhamDB's options that takes a card: "free", "limited" or None."""
    for option in options:
        level, traits = option.get("level"), {trait.lower() for trait in arkham.traits(row)}
        if (
            row["faction_code"] in option.get("faction", [row["faction_code"]])
            and (not level or level["min"] <= row["xp"] <= level["max"])
            and ("trait" not in option or traits & set(option["trait"]))
        ):
            return None if option.get("not") else "limited" if "limit" in option else "free"
    return None


class Investigator:
    def __init__(self, pool, rows, row):
        self.pool, self.card = pool, pool.by_id[int(row["code"])]
        self.places = {"free": [], "limited": [], None: []}
        for each in rows:
            if "xp" in each and not each.get("permanent"):
                card = pool.by_id[int(each["code"])]
                self.places[place_of(each, row["deck_options"])].append(card)
        required = [p.split(":") for p in row["deck_requirements"].split(", ")]
        self.own = [pool.by_id[int(part[1])] for part in required if part[0] == "card"]

    def errors(self, cards=(), size=30, own=None, more=()):
        """Of a deck with these cards, filled up with one each of those that are free to take."""
        free = {card.name: card for card in self.places["free"]}
        filling = [card for name, card in free.items() if name not in {c.name for c in cards}]
        own = [*self.own, self.pool.by_id[BASIC_WEAKNESS]] if own is None else own
        main = [*[*cards, *filling][:size], *own, *more]
        entries = [rules.Entry("main", card, 1) for card in main]
        deck = rules.Deck((rules.Entry("investigator", self.card, 1), *entries))
        return [(each.rule, set(each.cards)) for each in rules.check_deck(self.pool, deck).errors]


@pytest.fixture
def investigators(rows):
    pool = arkham.pool(rows)
    assert len(pool.game.default_format.rules) <= 10
    found = [Investigator(pool, rows, row) for row in rows if "deck_options" in row]
    assert len(found) == 10
    return found


def test_each_card_is_allowed_to_just_the_investigators_whose_options_take_it(investigators):
    for each in investigators:
        assert each.places[None]
        for place, cards in each.places.items():
            for card in cards:
                assert each.errors([card]) == ([] if place else [("access", {card})])


def test_five_may_take_five_cards_of_other_classes_and_no_sixth(investigators):
    splashing = [each for each in investigators if each.places["limited"]]
    assert len(splashing) == 5
    for each in splashing:
        one, two, three = each.places["limited"][:3]
        assert each.errors([one, one, two, two, three]) == []
        assert each.errors([one, one, two, two, three, three]) == [("access", {one, two, three})]


def test_each_needs_their_own_cards_and_no_one_elses(investigators):
    for each, other in zip(investigators, investigators[1:] + investigators[:1], strict=True):
        weakness = each.pool.by_id[BASIC_WEAKNESS]
        assert each.errors(own=[each.own[0], weakness]) == [("signature", {each.own[1]})]
        assert each.errors(own=each.own) == [("weakness", set())]
        assert each.errors(more=other.own[:1]) == [("foreign", {other.own[0]})]


def test_size_and_copies(investigators):
    for each in investigators:
        card = each.places["free"][0]
        assert each.errors(more=each.pool.names.find("Charisma")) == []
        assert [rule for rule, _ in each.errors(size=29) + each.errors(size=31)] == ["size"] * 2
        assert each.errors([card] * 3) == [("copies", {card})]
