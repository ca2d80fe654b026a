"""What a card, a game and a legal deck are, in plain Python.

The names in `__all__` are the public interface. The modules behind them may change.
"""

from rules.checker import check_deck
from rules.decklist.reader import read_decklist
from rules.decklist.writer import write_decklist
from rules.definition.reader import parse_game
from rules.folding import fold
from rules.limits import Limits
from rules.model.banlists import BanList
from rules.model.cards import Card, Printing
from rules.model.decks import Deck, Entry, UnknownLine
from rules.model.fields import Field, Kind
from rules.model.game import Format, Game, Rule, Zone
from rules.model.terms import Term
from rules.model.verdicts import RuleState, Verdict, Violation
from rules.play.dealing import Deal, deal
from rules.play.dice import dice_odds
from rules.play.odds import Odds, Wanted, draw_odds
from rules.pool import CardPool
from rules.problems import InputError, Problem
from rules.query.nodes import Query
from rules.query.parser import parse_query
from rules.repair.search import Repair, repair_deck

__all__ = [
    "BanList",
    "Card",
    "CardPool",
    "Deal",
    "Deck",
    "Entry",
    "Field",
    "Format",
    "Game",
    "InputError",
    "Kind",
    "Limits",
    "Odds",
    "Printing",
    "Problem",
    "Query",
    "Repair",
    "Rule",
    "RuleState",
    "Term",
    "UnknownLine",
    "Verdict",
    "Violation",
    "Wanted",
    "Zone",
    "check_deck",
    "deal",
    "dice_odds",
    "draw_odds",
    "fold",
    "parse_game",
    "parse_query",
    "read_decklist",
    "repair_deck",
    "write_decklist",
]
