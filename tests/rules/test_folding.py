import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules import fold
from tests.rules.tidefall import card, pool


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("sahin", "Şahin"),
        ("dragon", "Drago\u0301n"),
        ("KING'S", "King’s"),
        ('"bold"', "“Bold”"),
        ("aether", "Æther"),
        ("bjorn", "Bjørn"),
        ("lodz", "Łódź"),
        ("strasse", "Straße"),
        ("istanbul", "İstanbul"),
        ("sun-chaser", "Sun–Chaser"),
        (" fire  imp ", "Fire\u00a0Imp"),
        ("\u1105\u1175\u1103\u1165", "리더"),
    ],
)
def test_spellings_of_one_name_fold_alike(typed, name):
    assert fold(typed) == fold(name)


@pytest.mark.parametrize("text", ["불꽃 기사", "ゲ", "ケ", "й"])
def test_other_scripts_stay_intact(text):
    assert fold(text) == text


@given(st.text(st.characters(max_codepoint=0x24F) | st.sampled_from("\u0301리ゲ’—")))
def test_folding_twice_changes_nothing(text):
    assert fold(fold(text)) == fold(text)


def names(cards):
    return [each.name for each in cards]


def test_an_exact_name_wins_over_a_folded_one():
    found = pool([card("Año"), card("Ano")]).names.find
    assert names(found("Año")) == ["Año"]
    assert names(found("Ano")) == ["Ano"]
    assert names(found("ano")) == ["Ano", "Año"]


def test_spaces_and_punctuation_are_ignored_only_if_that_leaves_one_card():
    found = pool([card("Bas-Pef"), card("Red Cap"), card("Redcap!")]).names.find
    assert names(found("baspef")) == ["Bas-Pef"]
    assert found("red-cap") == []


def test_a_near_miss_is_suggested_and_never_substituted():
    known = pool([card("Imp"), card("Ogre")]).names
    assert known.find("Ipm") == []
    assert names(known.suggest("Ipm")) == ["Imp"]


def test_a_name_beats_an_alias_and_a_card_in_use_beats_a_retired_one():
    cards = [card("Elder", aliases=["Imp", "Old"]), card("Imp"), card("Imp", retired=True)]
    found = pool(cards).names.find
    assert found("Imp") == [cards[1]]
    assert found("old") == [cards[0]]


def test_completion_puts_beginnings_first():
    known = pool([card("Shrimp"), card("Fire Imp"), card("Ímp"), card("Ogre")]).names
    assert names(known.complete("imp")) == ["Ímp", "Fire Imp", "Shrimp"]
