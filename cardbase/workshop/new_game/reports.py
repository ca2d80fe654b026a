"""How a sheet was read for a new game, in words and as JSON, for the command."""

import shlex
from collections.abc import Iterator
from typing import Any

from django.utils.translation import gettext as _

import rules
from cardbase.spreadsheets.card_rows.headers import roles_of
from cardbase.spreadsheets.planning.plans import Plan
from cardbase.spreadsheets.proposals.columns import KNOWN_FIELDS, Shown
from cardbase.spreadsheets.reading.tables import table_name
from cardbase.workshop.imports.reports import describe_reshaping
from cardbase.workshop.new_game.creating import Blueprint

_MOST_NAMED = 5


def describe_blueprint(blueprint: Blueprint, plan: Plan) -> Iterator[str]:
    game = blueprint.definition()
    fields = {**KNOWN_FIELDS, **game.fields}
    for header, names in blueprint.schema.fields.items():
        uses = [f"{n} ({'; '.join(_details(fields[n]))})" for n in names.split("/") if n]
        yield f"{header}: {', '.join(uses) or _('skipped')}"
    yield _("Cards are told apart by: %(fields)s.") % {"fields": ", ".join(game.identity)}
    if colors := blueprint.schema.terms.get("color"):
        yield _("Colours: %(names)s.") % {"names": ", ".join(colors)}
    yield from _guesses(blueprint, plan)
    yield _("The box holds %(count)s cards.") % {"count": _box_size(plan)}


def blueprint_as_json(blueprint: Blueprint, plan: Plan) -> dict[str, Any]:
    game = blueprint.definition()
    fields = {**KNOWN_FIELDS, **game.fields}
    columns = [
        {"header": header, "fields": [_field_as_json(fields[n]) for n in names.split("/") if n]}
        for header, names in blueprint.schema.fields.items()
    ]
    return {
        "slug": game.slug,
        "columns": columns,
        "identity": game.identity,
        "markup": game.markup or None,
        "tables": [table.file for table in blueprint.sheet.tables],
        "skipped_tables": blueprint.sheet.skipped,
        "box": _box_size(plan),
        "guesses": list(_guesses(blueprint, plan)),
    }


def _box_size(plan: Plan) -> int:
    counts = (each.values.get("copies", 1) for card in plan.added for each in card.printings)
    return sum(count for count in counts if isinstance(count, int))


def _field_as_json(field: rules.Field) -> dict[str, Any]:
    return {
        "name": field.name,
        "kind": field.kind.value,
        "face": field.face and not field.private,
        "private": field.private,
        "printing": field.on_printing,
    }


def _details(field: rules.Field) -> Iterator[str]:
    yield field.kind.value
    if field.symbols:
        yield _("symbols %(symbols)s") % {"symbols": " ".join(field.symbols)}
    if field.separator:
        yield _("split on “%(mark)s”") % {"mark": field.separator}
    if field.case_sensitive:
        yield _("case matters")
    if field.private or not field.face:
        yield _("private") if field.private else _("off the face")


def _guesses(blueprint: Blueprint, plan: Plan) -> Iterator[str]:
    """Name each reading that was uncertain, with the option that changes it."""
    sheet, headers = blueprint.sheet, {column.use: column.header for column in blueprint.columns}
    if len(sheet.all_tables) > 1:
        names = ", ".join(dict.fromkeys(map(table_name, sheet.tables)))
        yield _("Cards were read from: %(names)s. --tab NAME chooses others.") % {"names": names}
    if sheet.guessed_header:
        yield _("The first row was taken as a card. If it is the header, use --header.")
        if "copies" not in headers:
            yield _("Each row counts once. --map COLUMN=copies takes the copies from a column.")
    elif not any(map(roles_of, sheet.cells)) and not sheet.tables[0].keyed:
        yield _("The first row was taken as the header. If it is a card, use --no-header.")
    yield from describe_reshaping(sheet.tables)
    if sheet.lists:
        yield _("Each column was taken as a list of cards. If a row is one card, use --no-lists.")
    elif sheet.may_have_lists:
        yield _("Each row was taken as one card. If each column is a list of cards, use --lists.")
    if "name" not in headers:
        yield _("No column holds names, so cards go by their text. --map COLUMN=name picks one.")
    elif "name" not in roles_of(name := headers["name"]):
        line = _("“%(name)s” was taken as the name. --map COLUMN=name picks another column.")
        yield line % {"name": name}
    if (name := headers.get("copies", "")) and "copies" not in roles_of(name):
        line = _("“%(name)s” was taken as the number of copies. If it plays, use --kind %(pair)s.")
        yield line % {"name": name, "pair": shlex.quote(f"{name}=number")}
    if (name := headers.get("art", "")) and sheet.tallies[name]:
        line = _("“%(name)s” was taken as art. If it holds finished cards, use --map %(pair)s.")
        yield line % {"name": name, "pair": shlex.quote(f"{name}=image")}
    if any(column.shown is not Shown.FACE for column in blueprint.columns):
        yield _("--show COLUMN=face puts a column on the face.")
    if blueprint.markup is None and blueprint.chosen_markup:
        line = _("The cells use %(name)s for bold, italic or line breaks. --markup changes that.")
        yield line % {"name": blueprint.chosen_markup}
    if shared := list(blueprint.namesakes(plan)):
        line = _(
            "Rows that share a name and differ are different cards (%(count)s: %(names)s). "
            "If a column only differs between printings, use --printing COLUMN."
        )
        names = ", ".join(shared[:_MOST_NAMED]) + (", …" if shared[_MOST_NAMED:] else "")
        yield line % {"count": len(shared), "names": names}
