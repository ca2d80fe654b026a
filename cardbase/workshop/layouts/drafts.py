"""An unsaved layout.toml: what it starts as, reading it, and saving it."""

import hashlib
from collections.abc import Iterator
from typing import Any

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
    matches,
    parse_layout,
)
from cardbase.workshop.editing import editing
from cardbase.workshop.reviewing import ChangedMeanwhileError
from cardbase.workshop.toml_lines import key_lines, with_line
from rules import InputError
from rules.definition.tables import parse_toml
from rules.query.index import CardIndex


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
        if fingerprint(game) != base:
            raise ChangedMeanwhileError
        # The default is not stored, so that it goes on following the game's fields.
        if text.strip() == written_out("", definition).strip():
            edit.put(game, layout="")
        elif text != written_out(game.layout, definition):
            edit.put(game, layout=text if text.strip() else "")
    return edit.changed


def outlines(
    text: str, layout: Layout, definition: rules.Game, card: rules.Card, *, back: bool
) -> Iterator[dict[str, Any]]:
    """The boxes that apply to a card, with the lines of their table, their x and their y."""
    lines, index = key_lines(text), CardIndex(definition, [card])
    # A landscape face that borrows the upright boxes has none that could be moved on it.
    is_landscape = layout.is_landscape(index)
    for number, box in enumerate(() if back else layout.boxes, 1):
        key = f"box.{number}"
        if key in lines and box.table.landscape == is_landscape and matches(box.when, index):
            says = box.table.text if isinstance(box.table.text, str) else " ".join(box.table.text)
            yield {
                "key": key,
                "label": f"{key}: {box.table.kind} {says or box.table.file}".strip(),
                "rect": list(box.rect),
                "line": lines[key],
                "lines": [lines.get(f"{key}.x"), lines.get(f"{key}.y")],
            }
