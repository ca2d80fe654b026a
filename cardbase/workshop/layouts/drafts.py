"""An unsaved layout.toml: what it starts as, reading it, and saving it."""

import hashlib

import tomlkit

import rules
from cardbase.catalogue.models import Game
from cardbase.catalogue.snapshots.definitions import read_definition
from cardbase.catalogue.snapshots.documents import check_document
from cardbase.printing.layout.default import default_boxes
from cardbase.printing.layout.reading import (
    FORMAT_VERSION,
    Layout,
    has_upright_boxes,
    parse_layout,
)
from cardbase.workshop.editing import editing
from cardbase.workshop.reviewing import ChangedMeanwhileError
from cardbase.workshop.toml_lines import with_line
from rules import InputError
from rules.definition.tables import parse_toml


def fingerprint(game: Game) -> str:
    return hashlib.sha256(game.layout.encode()).hexdigest()


def written_out(text: str, definition: rules.Game) -> str:
    """A layout's text, with the default boxes added if it is sound and has none of its own."""
    try:
        tables, layout = parse_toml(text), parse_layout(text, definition)
    except InputError:
        return text
    if has_upright_boxes(tables.get("box", ())):
        return text
    if not tables:
        size = {"width": layout.width, "height": layout.height, "border": layout.border}
        text += "\n" + tomlkit.dumps({"format_version": FORMAT_VERSION, **size})
    boxes = default_boxes(definition, layout.width, layout.height)
    return "\n".join([text.strip() + "\n", *(f"[[box]]\n{tomlkit.dumps(box)}" for box in boxes)])


def saved_text(game: Game, definition: rules.Game) -> str:
    """The saved layout as the editor opens it, with a browser's line breaks."""
    return written_out(game.layout, definition).replace("\r\n", "\n")


def read_draft(text: str, definition: rules.Game) -> Layout:
    """The layout, or InputError with every mistake and its line."""
    check_document(text)
    try:
        return parse_layout(text, definition)
    except InputError as error:
        placed = (with_line(text, problem, numbered=True) for problem in error.problems)
        raise InputError(sorted(placed, key=lambda problem: problem.line or 0)) from None


def save_draft(game: Game, text: str, base: str) -> bool:
    """Save a sound layout, if the saved one still has the fingerprint `base`."""
    with editing(game) as edit:
        definition = read_definition(game)
        read_draft(text, definition)
        if text == saved_text(game, definition):
            return False  # Whatever its base, as when a save is sent twice.
        if fingerprint(game) != base:
            raise ChangedMeanwhileError
        # The default is not stored, so that it goes on following the game's fields.
        if text.strip() == written_out("", definition).strip():
            edit.put(game, layout="")
        else:
            edit.put(game, layout=text if text.strip() else "")
    return edit.changed
