"""A folder's site.toml: what a site knows of a game beyond its rules and its cards."""

from typing import Annotated, Any

import tomlkit
from pydantic import Field

from cardbase.catalogue.models import Card, Game, Printing
from cardbase.spreadsheets.card_rows.cells import LONGEST_NAME, formatted_numbers
from cardbase.workshop.editing import Edit
from rules import CardPool, Problem
from rules.definition.tables import Mistakes, Table, parse_toml
from rules.folding import tidy


class _ImportChoices(Table):
    """Those that travel. A sheet's address does not, since it opens the sheet to any reader."""

    columns: dict[str, str] = {}
    constants: dict[str, str] = {}
    terms: dict[str, dict[str, str]] = {}
    blocks: dict[str, str] = {}
    apart: list[str] = []
    switches: list[str] = []
    skipped_tables: list[str] = []
    nameless_tables: list[str] = []
    empty_columns: list[str] = []
    lists: list[str] = []
    file_editions: bool = False
    count_rows: bool = False
    headerless: bool = False
    plain: bool = False


class _Framing(Table):
    x: Annotated[float, Field(ge=0, le=100)]
    y: Annotated[float, Field(ge=0, le=100)]
    zoom: Annotated[float, Field(ge=100, le=400)]


class SiteFile(Table):
    private: bool = False
    import_choices: dict[str, Any] = {}
    merged: dict[str, list[str]] = {}  # By a card's label, the names that were merged into it.
    numbers: dict[str, dict[str, float]] = {}  # By field and cell, as in "25%" = 0.25.
    framing: dict[str, dict[str, _Framing]] = {}  # By a card's label, and then by its art.


def write_site_file(game: Game, pool: CardPool) -> str:
    """Give the file's text, which is empty where there is nothing to say."""
    choices = game.import_choices
    merged = (card for card in pool.cards if card.merged_names)
    tables = {
        # Another site has another owner, and what was hidden must not open there to everyone.
        "private": game.private or game.hidden,
        "import_choices": {n: choices[n] for n in _ImportChoices.model_fields if choices.get(n)},
        "merged": {pool.names.label(card): sorted(set(card.merged_names)) for card in merged},
        "numbers": formatted_numbers(pool),
        "framing": {
            pool.names.label(card): framed
            for card in pool.cards
            if (framed := {p.art: p.framing._asdict() for p in card.printings if p.framing})
        },
    }
    return tomlkit.dumps(_sorted({key: value for key, value in tables.items() if value}))


def read_site_file(text: str) -> SiteFile:
    """Raises InputError with every mistake."""
    mistakes = Mistakes()
    file = mistakes.read(SiteFile, parse_toml(text), "")
    mistakes.read(_ImportChoices, file.import_choices, "import_choices")
    for label, names in file.merged.items():
        if not all(0 < len(tidy(name)) <= LONGEST_NAME for name in names):
            mistakes.add(f"merged.{label}", "expected_short_text")
    if any("\0" in each for each in _texts(file.model_dump())):  # No database takes a NUL.
        mistakes.add("", "not_text")
    mistakes.raise_if_any()
    return file


def store_site_file(edit: Edit, file: SiteFile) -> list[Problem]:
    """Store what the file says, once the cards are loaded. Gives the notices."""
    game, notices = edit.game, []
    edit.put(game, import_choices=game.import_choices | file.import_choices)
    pool = edit.read_pool() if file.merged or file.framing else None
    for label, framed in file.framing.items():
        ids = [card.id for card in pool.names.find(label, loosely=False)] if pool else []
        for row in Printing.objects.filter(card__in=ids, art__in=list(framed)):
            edit.put(row, framing={"art": row.art, **framed[row.art].model_dump()})
    for label, names in file.merged.items():
        cards = pool.names.find(label, loosely=False) if pool else []
        if len(cards) != 1:
            notices.append(Problem("merge_of_no_card", {"name": label}, key="merged"))
            continue
        for name in sorted(set(map(tidy, names)).difference(cards[0].merged_names)):
            edit.put(Card(game=game), name=name, merged_into_id=cards[0].id)
    return notices


def _sorted(value: Any) -> Any:
    """PostgreSQL reorders JSON keys, and an export should not depend on the database."""
    return {key: _sorted(value[key]) for key in sorted(value)} if isinstance(value, dict) else value


def _texts(value: object) -> list[str]:
    if isinstance(value, dict):
        value = [*value, *value.values()]
    return (
        [text for each in value for text in _texts(each)]
        if isinstance(value, list)
        else [str(value)]
    )
