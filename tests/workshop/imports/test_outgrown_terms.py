"""A column of short labels that a designer goes on to fill with sentences."""

import pytest

from rules import Kind

SENTENCE = "When this dies, gain 2 gold and/or draw a card from your deck."


def sheet(imp):
    return f'Name,Text,Bonus\nImp,Flies high.,"{imp}"\nElf,Sings well.,"Wood; Ore, raw"\n'


def test_the_field_becomes_text_with_its_cells_as_typed(game):
    tide = game(sheet("Wood") + "Bat,Bites you.,Ore/Wood\n", "--kind", "Bonus=terms")
    preview = tide.preview(sheet(SENTENCE))
    assert "Bonus has to become text" in preview.text
    preview.apply()
    assert {name: card.get("bonus") for name, card in tide.cards.items()} == {
        "Imp": SENTENCE,
        "Elf": "Wood; Ore, raw",
        "Bat": "Ore/Wood",
    }
    assert tide.report(sheet(SENTENCE))["additions"] == []


def test_the_command_waits_for_extend_and_loses_nothing_meanwhile(game):
    tide = game(sheet("Wood"), "--kind", "Bonus=terms")
    assert "Bonus has to become text" in tide.run(sheet(SENTENCE)).out
    assert tide.pool.game.fields["bonus"].kind is Kind.TERMS
    assert tide.shown("bonus")["Imp"] == SENTENCE
    tide.run(sheet(SENTENCE), "--extend")
    assert tide.cards["Imp"].get("bonus") == SENTENCE


@pytest.mark.parametrize("cell", ["Gold", "Old wood; Red clay; Fine sand; Raw wool; Wet hay; Tin"])
def test_further_terms_leave_it_as_it_is(game, cell):
    tide = game(sheet("Wood"), "--kind", "Bonus=terms")
    assert tide.report(sheet(cell), "--extend")["additions"] == []
