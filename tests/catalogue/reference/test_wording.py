"""Every kind of deck rule and of condition, in words."""

import pytest

from cardbase.catalogue.wording.deck_rules import describe_rule
from cardbase.catalogue.wording.queries import describe_query
from rules import parse_query
from tests.rules import tidefall

RULES = {
    'zone = "main", exactly = 40': "The Deck zone must hold exactly 40 cards.",
    'zone = ["main", "side"], min = 40, max = 60': (
        "The Deck and Sideboard zones together must hold from 40 to 60 cards."
    ),
    'cards = "type:Crew", min = 1': "A deck must hold at least 1 card whose Type is Crew.",
    'cards = "is:foil", max = 0': "A deck may hold no cards where it is marked Foil.",
    'zone = "side", max = 0': "The Sideboard zone may hold no cards.",
    'per = "name", max = 1': "A deck may hold at most 1 copy of each card.",
    'per = "card", min = 2': "A deck must hold at least 2 copies of each included card.",
    'per = "tribe", max = 5': "For each Guild present, a deck may hold at most 5 cards.",
    'per = "name", max = "crew_limit"': (
        "For each card, the number of copies must be at most its Crew limit."
    ),
    'per = "tribe", max = "#size // 4"': (
        "For each Guild present, the number of cards must be at most "
        "(the total under “Crew size” ÷ 4, rounded down)."
    ),
    'zone = "main", min = "@captain.crew_limit"': (
        "The number of cards in the Deck zone must be at least the Captain’s Crew limit."
    ),
    'sum = "cost", max = "2 * (#size - 1)"': (
        "The total Coins of the cards must be at most 2 × (the total under “Crew size” − 1)."
    ),
    'distinct = "name", min = 10': "A deck must hold at least 10 different cards.",
    'distinct = "name", min = "#size"': (
        "The number of different cards must be at least the total under “Crew size”."
    ),
    'distinct = "color", max = 1': "The cards must have at most 1 Colour between them.",
    'distinct = "color", max = 2': (
        "The cards must have at most 2 different Colour values between them."
    ),
    'distinct = "color", max = "@side.cost"': (
        "The number of different Colour values among the cards must be at most "
        "the lowest Coins in the Sideboard zone."
    ),
    'span = "cost", max = 3': (
        "The gap between the highest and the lowest Coins of the cards must be at most 3."
    ),
    'zone = "main", require = "color<=@captain.color"': (
        "The Deck zone may hold only cards whose Colour stays within the Captain’s Colour."
    ),
    'cards = "type:Crew", require = "cost<3"': (
        "A card whose Type is Crew is allowed only if Coins is below 3."
    ),
    'share = "tribe"': "All cards must have one Guild in common, apart from those that have none.",
    'when = "type:Ally", min = 50': (
        "A deck must hold at least 50 cards. "
        "This applies only to decks with a card whose Type is Ally."
    ),
}
CONDITIONS = {
    "imp": "Name contains “imp”",
    "-text:draw": "Text does not contain “draw”",
    '!"Old Imp"': "Name is “Old Imp”",
    "c:R,Blue": "Colour is Red or Blue",
    "-c:Red -c:Blue": "Colour is neither Red nor Blue",
    "-c:Red -t:Crew": "Colour is not Red and Type is not Crew",
    "-c:Red or -c:Blue": "Colour is not Red or Colour is not Blue",
    "c=Red,Blue": "Colour is exactly Red and Blue",
    "c!=Red,Blue": "Colour is not exactly Red and Blue",
    "c>=Red,Blue": "Colour includes Red and Blue",
    "-c>=Red,Blue": "Colour does not include all of Red and Blue",
    "-c>=Red": "Colour is not Red",
    "c>Red": "Colour includes Red and more",
    "-c>Red": "Colour lacks part of Red or has nothing more",
    "c<=Red,Blue": "Colour stays within Red and Blue",
    "-c<=Red": "Colour goes beyond Red",
    "c<Red,Blue": "Colour stays within Red and Blue without covering it all",
    "-c<Red,Blue": "Colour covers or goes beyond Red and Blue",
    "c:@side.color": "Colour overlaps with the Colour values in the Sideboard zone",
    "cost:X": "Coins is X",
    "cost!=2": "Coins is not 2",
    "cost<2 power>=3": "Coins is below 2 and Power is at least 3",
    "cost<=2 or power>cost": "Coins is at most 2 or Power is above its Coins",
    "-(cost<2 power>=3)": "Coins is not below 2 or Power is not 3 or more",
    "-(cost<=2 or power>3)": "Coins is not 2 or less and Power is not above 3",
    "t:Crew (c:Red or cost=1)": "Type is Crew and (Colour is Red or Coins is 1)",
    "is:foil -is:multicolor": "it is marked Foil and it has at most one Colour",
    "foil:no is:multicolor": "it is not marked Foil and it has more than one Colour",
    "is:retired or -is:retired": "it is retired or it is not retired",
    "has:tribe -has:text": "Guild is not blank and Text is blank",
    "legal:standard -banned:standard": "it is legal in Standard and it is not banned in Standard",
    "-legal:standard banned:standard": "it is not legal in Standard and it is banned in Standard",
    "imp order:-cost,-name,type": (
        "Name contains “imp”, sorted by Coins, highest first, then Name, in reverse, then Type"
    ),
    "": "",
}


@pytest.mark.parametrize("written", RULES)
def test_a_rule_reads_as_a_sentence(written):
    game = tidefall.game(f'size = {{ label = "Crew size", min = 1 }}\nit = {{ {written} }}')
    assert describe_rule(game, game.default_format.rules["it"]) == RULES[written]


@pytest.mark.parametrize("text", CONDITIONS)
def test_a_query_reads_as_a_clause(text):
    game = tidefall.game()
    assert describe_query(game, parse_query(text, game, scope="deck")) == CONDITIONS[text]
