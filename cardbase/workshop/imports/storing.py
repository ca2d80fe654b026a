"""Storing what a preview showed: the additions, the cards and the pictures, or none of them."""

from collections.abc import Mapping
from typing import Any

import rules
from cardbase.catalogue.models import Card, Game, Printing
from cardbase.core.collector import growing
from cardbase.spreadsheets.later_sheets.additions import extended_tables
from cardbase.spreadsheets.planning.options import Progress
from cardbase.workshop import bulk
from cardbase.workshop.cards.merging import merge_renamed
from cardbase.workshop.definition.storing import write_definition
from cardbase.workshop.editing import Edit, editing
from cardbase.workshop.imports.applying import PreparedPlan, updated_json
from cardbase.workshop.imports.pictures import check_pictures, store_pictures
from cardbase.workshop.imports.previews import Preview
from cardbase.workshop.reviewing import ChangedMeanwhileError


@growing()
def store_preview(
    game: Game,
    preview: Preview,
    choices: Mapping[str, Any] | None = None,
    progress: Progress | None = None,
) -> None:
    """Apply a preview without errors, and remember `choices` in place of the game's.

    Raises ChangedMeanwhileError if the game has left the preview's revision.
    """
    pictures = preview.pictures = check_pictures(preview.bundle, preview.pictures, progress)
    # A field that becomes text changes the stored values that the plan's rows start from.
    rewrites = any(addition.kind == "text" for addition in preview.taken)
    prepared = None if rewrites else PreparedPlan(preview.plan)
    with editing(game) as edit:
        if edit.revision != preview.revision:
            raise ChangedMeanwhileError
        _write_preview(edit, preview, prepared)
        store_pictures(edit, preview.bundle, pictures)
        if edit.changed:
            kept = dict(game.import_choices if choices is None else choices)
            if preview.mapped:
                kept["columns"] = {**kept.get("columns", {}), **preview.mapped}
            edit.put(game, import_choices=kept)
    preview.plan.notices += pictures.notices


def _write_preview(edit: Edit, preview: Preview, prepared: PreparedPlan | None) -> None:
    """Write the additions and the cards, into the revision that they were planned against."""
    if preview.taken:
        tables = extended_tables(preview.definition, preview.taken)
        write_definition(edit, preview.pool.game, tables)
    for addition in preview.taken:
        if addition.kind == "text":
            _write_as_text(edit.game, preview.pool, addition.field_name)
    if preview.plan.changes_anything:
        (prepared or PreparedPlan(preview.plan)).write(edit.game)
        edit.changed = True
    for card, double in preview.plan.merges:
        merge_renamed(edit, card.id, double.id)


def _write_as_text(game: Game, pool: rules.CardPool, name: str) -> None:
    """Store the typed cells that `pool` has in place of a field's values."""
    cards = [
        (updated_json(values, {name: pool.by_id[pk].values.get(name)}), pk)
        for pk, values in game.cards.values_list("pk", "values")
        if pk in pool.by_id
    ]
    bulk.update(Card, ("values",), cards)
    known = {each.id: (card, each) for card in pool.cards for each in card.printings}
    stored = Printing.objects.filter(card__game=game).values_list("pk", "values", "written")
    printings = []
    for pk, values, written in (row for row in stored if row[0] in known):
        card, printing = known[pk]
        typed = printing.written.get(name)
        pair = (typed, card.values.get(name, "")) if typed else None
        own = updated_json(values, {name: printing.values.get(name)})
        printings.append((own, updated_json(written, {name: pair}), pk))
    bulk.update(Printing, ("values", "written"), printings)
