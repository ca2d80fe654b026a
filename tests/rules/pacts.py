"""A small game with an optional zone, a default and allowances on its cards."""

import rules
from tests.rules.tidefall import card

GAME = """
format_version = 1
slug = "pacts"
name = "Pacts"
colors = ["Red", "Blue"]

[fields]
cost = "number"
shift = { type = "number", default = 1 }
qty = "number"
kit = "terms"
opens = "terms"
options = "text"

[zones]
house = { leader = true, takes = "type:House" }
pact = { takes = "type:Pact", optional = true, only = true }
main = { label = "Deck" }

[formats.standard.rules]
"""
_KIT, _OPTIONS = ("Keep",), "color:@house.color\r\n\n 2 OF color:Blue "
CARDS = [
    card("Keep", 1, type="House", color="Red", kit=_KIT, shift=2, options=_OPTIONS),
    card("Tower", 2, type="House", options="2 of colr:Red\ncolor:Blue"),
    card("Oath", 3, type="Pact", cost=2, opens=("Blue",), options="1 of cost>3"),
    card("Imp", 4, color="Red", cost=1),
    card("Ogre", 5, color="Red Blue", cost=3),
    card("Titan", 6, color="Blue", cost=4),
    card("Surge", 7, cost="X", shift="X"),
    card("Key", 8, kit=_KIT, qty=2),
    card("Map", 9, kit=_KIT, qty=1),
    card("Relic", 10, kit=_KIT, qty=1, retired=True),
]


def pool(rule_text, cards=CARDS):
    return rules.CardPool(rules.parse_game(GAME + rule_text), cards)


def check(rule_text, decklist, on=None):
    made = pool(rule_text)
    return rules.check_deck(made, rules.read_decklist(made, decklist.replace(";", "\n")), on=on)
