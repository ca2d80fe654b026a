"""What a game's zip holds, read without touching the database."""

from dataclasses import dataclass
from pathlib import Path

from django.conf import settings

import rules
from cardbase.core.files.folders import open_folder
from cardbase.spreadsheets.banlists import read_banlists
from cardbase.spreadsheets.planning.options import ImportOptions
from cardbase.workshop.folders.contents import BANLISTS, CARDS, Contents, is_game_file


@dataclass
class Summary:
    name: str
    slug: str
    description: str
    private: bool
    example_decks: int
    pictures: int
    cards: int = 0
    banlists: int = 0


def summarise(path: Path) -> Summary:
    """Raises InputError with the mistakes in its definition, cards or ban lists."""
    with open_folder(path) as folder:
        contents, limits = Contents(folder), settings.LIMITS
        game, pool = contents.definition, rules.CardPool(contents.definition, [], limits=limits)
        decks, pictures = (sum(map(is_game_file, folder.under(n))) for n in ("decks", "art"))
        private = contents.site.private
        summary = Summary(game.name, game.slug, game.description, private, decks, pictures)
        if CARDS in folder.files:
            plan = contents.plan_cards(pool, ImportOptions(exact_names=True))
            if plan.errors:
                raise rules.InputError(plan.errors)
            summary.cards = len(plan.added)
        if BANLISTS in folder.files:
            summary.banlists = len(read_banlists(pool, contents.sheet(BANLISTS), limits)[0])
    return summary
