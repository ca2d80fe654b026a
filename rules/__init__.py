"""What a card, a game and a legal deck are, in plain Python.

The names in `__all__` are the public interface. The modules behind them may change.
"""

from importlib import import_module
from typing import TYPE_CHECKING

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
from rules.pool import CardPool
from rules.problems import InputError, Problem
from rules.query.nodes import Query
from rules.query.parser import parse_query

# What works on decks is imported on first use, since most commands only need cards.
_LATER = {
    "check_deck": "rules.checker",
    "read_decklist": "rules.decklist.reader",
    "write_decklist": "rules.decklist.writer",
    "Deal": "rules.play.dealing",
    "deal": "rules.play.dealing",
    "dice_odds": "rules.play.dice",
    "Odds": "rules.play.odds",
    "Wanted": "rules.play.odds",
    "draw_odds": "rules.play.odds",
    "Repair": "rules.repair.search",
    "repair_deck": "rules.repair.search",
}
if TYPE_CHECKING:
    from rules.checker import check_deck
    from rules.decklist.reader import read_decklist
    from rules.decklist.writer import write_decklist
    from rules.play.dealing import Deal, deal
    from rules.play.dice import dice_odds
    from rules.play.odds import Odds, Wanted, draw_odds
    from rules.repair.search import Repair, repair_deck
else:

    def __getattr__(name: str) -> object:
        if name not in _LATER:
            raise AttributeError(f"module 'rules' has no attribute {name!r}")
        globals()[name] = getattr(import_module(_LATER[name]), name)
        return globals()[name]

    def __dir__() -> list[str]:
        return sorted({*globals(), *_LATER})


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
