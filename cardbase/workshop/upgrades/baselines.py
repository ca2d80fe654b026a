"""Fingerprints of a bundled game as it came, by which a site's own changes are told apart.

Sites store these, so a change to how they are taken makes every game look edited.
"""

import hashlib
import json
from pathlib import Path
from typing import Any, TypedDict

from cardbase.catalogue.models import Game
from cardbase.catalogue.snapshots.definitions import definition_tables
from cardbase.core.files.folders import GAME_FILE
from cardbase.workshop.folders.contents import CARDS, LAYOUT, RULES
from rules import Card, CardPool
from rules.definition.tables import parse_toml

# Release 0.1.0 recorded no baselines, so these stand in for them. The file never changes.
_FIRST_RELEASE = Path(__file__).with_name("first_release.json")


class Baseline(TypedDict):
    files: dict[str, str]  # Of the bundled folder, by path.
    documents: dict[str, str]  # Of what the site stored for those files, but for the cards.
    cards: dict[str, str]  # Of the stored sample cards, by their id in the sheet.


def take_baseline(game: Game, pool: CardPool, folder: Path) -> Baseline:
    """Take the baseline of a game that has just been loaded from this folder."""
    return {
        "files": file_marks(folder),
        "documents": document_marks(game),
        "cards": card_marks(pool),
    }


def first_baseline(slug: str) -> Baseline | None:
    baselines: dict[str, Baseline] = json.loads(_FIRST_RELEASE.read_bytes())
    return baselines.get(slug)


def file_marks(folder: Path) -> dict[str, str]:
    decks = (f"decks/{path.name}" for path in folder.glob("decks/*.txt"))
    paths = (path for path in (GAME_FILE, LAYOUT, RULES, CARDS, *decks) if (folder / path).exists())
    texts = {path: (folder / path).read_text(encoding="utf-8") for path in paths}
    return _marks(parse_toml(texts[GAME_FILE]), texts)


def document_marks(game: Game) -> dict[str, str]:
    return _marks(definition_tables(game), texts_of(game))


def texts_of(game: Game) -> dict[str, str]:
    """Give the files that are stored as they were written, by path."""
    decks = game.example_decks.values_list("slug", "text")
    texts = {LAYOUT: game.layout, RULES: game.how_to_play}
    return texts | {f"decks/{slug}.txt": text for slug, text in decks}


def card_marks(pool: CardPool) -> dict[str, str]:
    return {each.key: card_mark(card) for card in pool.cards for each in card.printings if each.key}


def card_mark(card: Card) -> str:
    """Art, aliases and retirement do not count, since an update leaves them as they are."""
    printings = [(each.key, each.copies, {**each.values, "block": None}) for each in card.printings]
    return _mark([card.name, dict(card.values), printings])


def _marks(definition: dict[str, Any], texts: dict[str, str]) -> dict[str, str]:
    """A definition counts by its values and the order of its fields, and not by its comments."""
    values = [definition | {"format_version": None}, list(definition.get("fields", ()))]
    marks = {path: _mark(text.strip().splitlines()) for path, text in texts.items()}
    return marks | {GAME_FILE: _mark(values)}


def _mark(value: object) -> str:
    return hashlib.sha256(json.dumps(value, sort_keys=True, default=str).encode()).hexdigest()[:12]
