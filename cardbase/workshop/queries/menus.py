"""What the query builder's menus offer for a game: its fields, their tests and their values."""

from collections.abc import Iterator
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import pgettext_lazy

from cardbase.catalogue.wording.labels import field_label, term_label
from cardbase.catalogue.wording.queries import describe_reference
from rules import CardPool, Field, Game, Kind
from rules.query.conditions import MULTICOLOR, RETIRED
from rules.query.nodes import FieldRef, Is, ZoneRef

_LONGEST_MENU = 1_000
_IS, _IS_NOT = pgettext_lazy("query test", "is"), pgettext_lazy("query test", "is not")
_BLANKS = {
    "has": pgettext_lazy("query test", "is not blank"),
    "-has": pgettext_lazy("query test", "is blank"),
}
# A test is an operator of the query language, after a minus if it is negated.
TESTS = {
    Kind.TERMS: {
        ":": _IS,
        "-:": _IS_NOT,
        "<=": pgettext_lazy("query test", "stays within"),
        "-<=": pgettext_lazy("query test", "goes beyond"),
        ">=": pgettext_lazy("query test", "includes all of"),
        "=": pgettext_lazy("query test", "is exactly"),
        **_BLANKS,
    },
    Kind.NUMBER: {
        "=": _IS,
        "-=": _IS_NOT,
        "<=": pgettext_lazy("query test", "is at most"),
        ">=": pgettext_lazy("query test", "is at least"),
        "<": pgettext_lazy("query test", "is below"),
        ">": pgettext_lazy("query test", "is above"),
        **_BLANKS,
    },
    Kind.TEXT: {
        ":": pgettext_lazy("query test", "contains"),
        "-:": pgettext_lazy("query test", "does not contain"),
        "=": _IS,
        "-=": _IS_NOT,
        **_BLANKS,
    },
    Kind.FLAG: {"is": pgettext_lazy("query test", "yes"), "-is": pgettext_lazy("query test", "no")},
}

Option = tuple[str, str]  # A value and its label.


def field_menus(pool: CardPool) -> list[dict[str, Any]]:
    """A menu for each field. A flag goes by its query, such as `is:retired`."""
    menus = [_menu(pool, field) for field in pool.game.fields.values()]
    several = _("More than one %(field)s") % {"field": field_label(pool.game.fields["color"])}
    derived = {str(Is(MULTICOLOR)): several, str(Is(RETIRED)): _("Retired")}
    taken = {menu["id"] for menu in menus}
    return menus + [
        {"id": name, "label": label, "tests": _tests(Kind.FLAG)}
        for name, label in derived.items()
        if name not in taken
    ]


def zone_references(game: Game, *kinds: Kind) -> Iterator[ZoneRef]:
    """Each `@zone.field` for the public fields of these kinds."""
    fields = [each for each in game.fields.values() if each.kind in kinds and not each.private]
    return (ZoneRef(zone, field.name) for zone in game.zones for field in fields)


def _menu(pool: CardPool, field: Field) -> dict[str, Any]:
    game = pool.game
    menu = {"label": field_label(field), "private": field.private, "tests": _tests(field.kind)}
    if field.kind is Kind.FLAG:
        return {"id": str(Is(field.name)), **menu}
    kinds = (Kind.TEXT, Kind.TERMS) if field.kind is Kind.TEXT else (field.kind,)
    in_zones = sorted(zone_references(game, *kinds), key=lambda ref: ref.field != field.name)
    return {
        "id": field.name,
        **menu,
        "terms": _terms(pool, field),
        "ownNumbers": [_reference(game, ref) for ref in _other_numbers(game, field)],
        "inZones": [_reference(game, ref) for ref in in_zones],
    }


def _tests(kind: Kind) -> list[Option]:
    return [(test, str(label)) for test, label in TESTS[kind].items()]


def _terms(pool: CardPool, field: Field) -> list[Option] | None:
    """None where values are typed: for text, numbers, and no terms or more than a menu holds."""
    terms = pool.index.terms(field.name) if field.kind is Kind.TERMS else ()
    if not 0 < len(terms) <= _LONGEST_MENU:
        return None
    return [(term.name, term_label(pool.game, field.name, term.name)) for term in terms]


def _other_numbers(game: Game, field: Field) -> Iterator[FieldRef]:
    for other in game.fields.values():
        if field.kind is other.kind is Kind.NUMBER and other is not field and not other.private:
            yield FieldRef(other.name)


def _reference(game: Game, ref: ZoneRef | FieldRef) -> Option:
    return str(ref), describe_reference(game, ref)
