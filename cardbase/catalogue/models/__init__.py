from cardbase.catalogue.models.cards import Card, Printing, Wording
from cardbase.catalogue.models.formats import BanList, BanListEntry, Format
from cardbase.catalogue.models.games import ExampleDeck, Game, GameFile, changing
from cardbase.catalogue.models.terms import (
    TERM_MODELS,
    CardType,
    Color,
    Edition,
    Keyword,
    Rarity,
    Term,
    Tribe,
)

__all__ = [
    "TERM_MODELS",
    "BanList",
    "BanListEntry",
    "Card",
    "CardType",
    "Color",
    "Edition",
    "ExampleDeck",
    "Format",
    "Game",
    "GameFile",
    "Keyword",
    "Printing",
    "Rarity",
    "Term",
    "Tribe",
    "Wording",
    "changing",
]
