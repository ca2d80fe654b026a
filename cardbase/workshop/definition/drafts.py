"""An unsaved game.toml: reading it, trying it on the game's cards, and saving it."""

import hashlib
from typing import Any

from django.conf import settings

import rules
from cardbase.catalogue.models import TERM_MODELS, Game
from cardbase.catalogue.snapshots import last_reading
from cardbase.catalogue.snapshots.definitions import definition_tables, read_definition
from cardbase.catalogue.snapshots.documents import check_document
from cardbase.catalogue.snapshots.readings import read_game
from cardbase.catalogue.snapshots.soundness import check_layout, check_readable
from cardbase.workshop.definition.renames import carried, renamed_terms
from cardbase.workshop.definition.storing import as_if_written, keep_text, write_definition
from cardbase.workshop.definition.text import kept_text
from cardbase.workshop.editing import editing
from cardbase.workshop.reviewing import ChangedMeanwhileError
from cardbase.workshop.toml_lines import with_line
from rules import InputError, Problem
from rules.definition.tables import parse_toml


def fingerprint(game: Game) -> str:
    """Of what the editor replaces. The revision would not do: a new card is no conflict."""
    saved = definition_tables(game), game.how_to_play, kept_text(game)
    return hashlib.sha256(repr(saved).encode()).hexdigest()


def read_draft(game: Game, text: str) -> tuple[rules.Game, dict[str, Any]]:
    """The definition and its tables, or InputError with every mistake. Writes nothing."""
    tables = _tables(text)
    problems = []
    if "slug" in tables and tables["slug"] != game.slug:
        problems.append(Problem("slug_changed", {"name": game.slug}, key="slug"))
    try:
        definition = rules.parse_game(tables, limits=settings.LIMITS)
    except InputError as error:
        problems += error.problems
    if problems:
        placed = (with_line(text, problem) for problem in problems)
        raise InputError(sorted(placed, key=lambda problem: problem.line or 0))
    if game.layout:
        imported = _imported_terms(game)
        check_layout(
            game, rules.parse_game(tables, imported_terms=imported, limits=settings.LIMITS)
        )
    return definition, tables


def draft_pool(game: Game, text: str) -> rules.CardPool:
    """The game as it would be with this game.toml. Nothing is saved."""
    draft = as_if_written(game, *read_draft(game, text))
    return read_game(game, last_reading(game), draft).pool


def with_renames_carried(game: Game, text: str) -> str:
    definition, _tables = read_draft(game, text)
    return carried(text, definition, renamed_terms(read_definition(game), definition))


def apply_draft(game: Game, text: str, how_to_play: str, reviewed: str) -> bool:
    """Save both texts or neither, if the game's fingerprint is still the reviewed one."""
    check_document(how_to_play, "rules.md")
    definition, tables = read_draft(game, text)
    with editing(game) as edit:
        if fingerprint(game) != reviewed:
            raise ChangedMeanwhileError
        renames = renamed_terms(read_definition(game), definition)
        write_definition(edit, definition, tables)
        keep_text(edit, text)
        edit.renames = list(map(list, renames))
        if game.layout:
            edit.put(game, layout=carried(game.layout, read_definition(game), renames))
        if how_to_play.strip() != game.how_to_play.strip():
            edit.put(game, how_to_play=how_to_play)
        check_readable(game)
    return edit.changed


def _tables(text: str) -> dict[str, Any]:
    check_document(text)
    try:
        return parse_toml(text)
    except InputError as error:
        raise InputError(with_line(text, problem) for problem in error.problems) from None


def _imported_terms(game: Game) -> dict[str, list[rules.Term]]:
    rows = {f: model.objects.filter(game=game, declared=False) for f, model in TERM_MODELS.items()}
    return {field: [rules.Term(row.name, declared=False) for row in rows[field]] for field in rows}
