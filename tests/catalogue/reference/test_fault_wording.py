"""Conditions, allowances, measures and a game's own sentences, in both languages."""

import pytest
from django.utils import translation

import rules
from cardbase.catalogue.wording.deck_rules import describe_rule
from cardbase.catalogue.wording.verdicts import blamed_cards, describe_violation
from tests.rules.pacts import pool

OWN = 'sentence = "Keep it cheap", sentences = { es = "Que sea barato." }'


@pytest.mark.parametrize(
    ("rule", "decklist", "marked", "english", "spanish"),
    [
        (
            'unless = { zone = "pact", min = 2 }, cards = "c:Red", max = 1, from = 2020-03-01',
            "2 Imp",
            ["Imp"],
            "A deck may hold at most 1 card whose Colour is Red. This does not apply to decks with "
            "2 or more cards in the Pact zone. It is in force from March 1, 2020. | 2 cards whose "
            "Colour is Red (Imp); the limit is 1.",
            "Esto no se aplica a los mazos que tengan 2 o más cartas en la zona Pact. Rige desde "
            "el 1 de marzo de 2020.",
        ),
        (
            'zone = "main", allow = ["1 of cost=1", "@house.options"]',
            "Keep\n3 Titan\nImp",
            ["Titan"],
            "Each card in the Deck zone needs a place among these: up to 1 card whose Cost is 1; "
            "what is listed under Options in the House zone. | 3 cards (Titan) need a place, and "
            "there is room for 2: up to 2 cards whose Colour is Blue.",
            "3 cartas (Titan) necesitan sitio, y solo hay para 2: hasta 2 cartas con Color Blue.",
        ),
        (
            'distinct = "color", having = 2, min = 2',
            "2 Imp",
            [],
            "The number of Colour values found on 2 or more cards must be at least 2. | The number "
            "of Colour values found on 2 or more cards is 1; the minimum is 2.",
            "El número de valores de Color presentes en 2 o más cartas es 1; el mínimo es 2.",
        ),
        (
            'per = "color", sum = "cost", max = 4',
            "Ogre\nTitan",
            ["Ogre", "Titan"],
            "For each Colour present, the total Cost of the cards must be at most 4. | Where "
            "Colour is Blue, the total Cost of the cards is 7 (Ogre and Titan); the limit is 4.",
            "Con Color Blue, el total de Cost de las cartas es 7 (Ogre y Titan); el máximo es 4.",
        ),
        (
            'cards = "qty=2", per = "card", every = true, exactly = "qty"',
            "Imp",
            ["Key"],
            "For each of the game’s cards whose Qty is 2, the number of copies must be exactly its "
            "Qty. | 0 copies of Key; it has to be exactly 2.",
            "De cada carta del juego con Qty 2, el número de copias debe ser",
        ),
        (
            'value = "#top + 1", max = 4 }\ntop = { highest = "cost"',
            "Imp\nTitan",
            ["Titan"],
            "The result of “Top” + 1 must be at most 4. | The result of “Top” + 1 is 5 (Titan); "
            "the limit is 4.",
            "El resultado de “Top” + 1 es 5 (Titan); el máximo es 4.",
        ),
        (
            f'highest = "cost", max = 3, {OWN}',
            "Imp\nTitan",
            ["Titan"],
            "Keep it cheap. | Keep it cheap. This deck comes to 4 (Titan); the limit is 3.",
            "Que sea barato. | Que sea barato. En este mazo da 4 (Titan); el máximo es 3.",
        ),
        (
            'require = "cost<4", sentence = "100%(cards)s cheap!"',
            "Imp\nTitan",
            ["Titan"],
            "100%(cards)s cheap! | 100%(cards)s cheap! Titan is not allowed.",
            "100%(cards)s cheap! No se permite Titan.",
        ),
    ],
)
def test_a_rule_and_its_fault_in_words(rule, decklist, marked, english, spanish):
    made = pool(f"r = {{ {rule} }}")
    verdict = rules.check_deck(made, rules.read_decklist(made, decklist))
    (violation,) = verdict.violations

    def words():
        sentence = describe_rule(made.game, made.game.default_format.rules["r"])
        return f"{sentence} | {describe_violation(made, verdict, violation)}"

    assert [card.name for card in blamed_cards(made, verdict, violation)] == marked
    assert words() == english
    with translation.override("es"):
        assert spanish in words()
