"""The forms of a game's fields and terms."""

from django.utils.translation import gettext as _

from cardbase.catalogue.wording.labels import field_label
from cardbase.workshop.controls import Control, control, group, translations
from rules.model.fields import BUILT_IN_FIELDS, TERM_LISTS, Field, Kind


def fields() -> list[Control]:
    kinds = [("number", _("Number")), ("text", _("Text")), ("terms", _("Terms"))]
    kinds += [("flag", _("Yes or no"))]
    own = [
        control("name", "label", _("Name")),
        translations("names", _("Name")),
        control("choice", "type", _("Holds"), choices=kinds, required=True),
        *(each | {"only": {"type": ["number"]}} for each in _number_options()),
        *(each | {"only": {"type": ["terms"]}} for each in _terms_options()),
        *_showing(),
        control("flag", "printing", _("It may differ between a card's printings")),
        _aliases(),
    ]
    table = control(
        "table",
        "fields",
        _("The game's own fields"),
        _("What a card says: its cost, its strength, or anything else."),
        parts=own,
        add=_("Add a field"),
        new={"type": "number"},
        short="type",
        skipped=list(BUILT_IN_FIELDS),
    )
    built_in = map(_built_in, BUILT_IN_FIELDS.values())
    return [table, group(_("Fields that every game has"), built_in, "fields")]


def terms() -> list[Control]:
    lists = {
        "type": (_("Types"), _("Add a type"), []),
        "color": (_("Colours"), _("Add a colour"), _color_options()),
        "tribe": (_("Tribes"), _("Add a tribe"), []),
        "keyword": (_("Keywords"), _("Add a keyword"), []),
        "rarity": (_("Rarities"), _("Add a rarity"), []),
        "edition": (_("Editions"), _("Add an edition"), _edition_options()),
    }
    return [
        group(label, [_terms(field, add, more)], open=field == "type")
        for field, (label, add, more) in lists.items()
    ]


def _terms(field: str, add: str, more: list[Control]) -> Control:
    parts = [
        control("name", "name", _("Name"), required=True),
        translations("names", _("Name")),
        control("color", "hex", _("Colour")),
        control("prose", "description", _("Description")),
        *more,
        _aliases(),
    ]
    key = TERM_LISTS[field]
    return control("list", key, "", parts=parts, add=add, short="name", named="name", offers=key)


def _built_in(field: Field) -> Control:
    parts = [
        control("name", "label", _("Name"), default=field_label(field)),
        translations("names", _("Name")),
        *(_terms_options() if field.kind is Kind.TERMS else ()),
        *_showing(),
        _aliases(),
    ]
    return group(field_label(field), parts, field.name, short="type")


def _aliases() -> Control:
    help = _("One on each line. Sheets and searches may use them.")
    return control("lines", "aliases", _("Other names"), help)


def _showing() -> list[Control]:
    return [
        control("flag", "face", _("The default layout shows it"), default=True),
        control("flag", "private", _("Only editors see it")),
    ]


def _number_options() -> list[Control]:
    return [
        control("lines", "symbols", _("Symbols"), _("One on each line."), default=["X", "*"]),
        control("number", "default", _("In deck rules, a blank counts as")),
    ]


def _terms_options() -> list[Control]:
    return [
        control("text", "separator", _("Split on"), _("Blank for commas and their like.")),
        control("flag", "case_sensitive", _("Case matters")),
    ]


def _color_options() -> list[Control]:
    return [
        control("text", "theme", _("Theme")),
        control("text", "strengths", _("Strengths")),
        control("text", "weaknesses", _("Weaknesses")),
        control("several", "beats", _("Beats"), choices="colors"),
        control("several", "tribes", _("Tribes"), choices="tribes"),
    ]


def _edition_options() -> list[Control]:
    return [control("text", "code", _("Code")), control("text", "block", _("Block"))]
