"""A query restated in words, as a clause about one card."""

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

import rules
from cardbase.catalogue.wording.labels import (
    and_list,
    field_label,
    format_label,
    or_list,
    term_label,
    zone_label,
)
from rules.query.conditions import MULTICOLOR
from rules.query.nodes import (
    AllOf,
    AnyOf,
    Compare,
    FieldRef,
    Has,
    Is,
    Node,
    Not,
    Operand,
    Order,
    Owned,
    Status,
    ZoneRef,
    leaves,
)

# By operator: the clause, and its opposite.
_TEXT = {
    ":": (
        gettext_lazy("%(field)s contains %(values)s"),
        gettext_lazy("%(field)s does not contain %(values)s"),
    ),
    "=": (gettext_lazy("%(field)s is %(values)s"), gettext_lazy("%(field)s is not %(values)s")),
}
_NUMBER = {
    ":": _TEXT["="],
    "=": _TEXT["="],
    "<": (
        gettext_lazy("%(field)s is below %(values)s"),
        gettext_lazy("%(field)s is not below %(values)s"),
    ),
    "<=": (
        gettext_lazy("%(field)s is at most %(values)s"),
        gettext_lazy("%(field)s is not %(values)s or less"),
    ),
    ">": (
        gettext_lazy("%(field)s is above %(values)s"),
        gettext_lazy("%(field)s is not above %(values)s"),
    ),
    ">=": (
        gettext_lazy("%(field)s is at least %(values)s"),
        gettext_lazy("%(field)s is not %(values)s or more"),
    ),
}
_TERMS = {
    ":": _TEXT["="],
    "=": (
        gettext_lazy("%(field)s is exactly %(values)s"),
        gettext_lazy("%(field)s is not exactly %(values)s"),
    ),
    ">=": (
        gettext_lazy("%(field)s includes %(values)s"),
        gettext_lazy("%(field)s does not include all of %(values)s"),
    ),
    ">": (
        gettext_lazy("%(field)s includes %(values)s and more"),
        gettext_lazy("%(field)s lacks part of %(values)s or has nothing more"),
    ),
    "<=": (
        gettext_lazy("%(field)s stays within %(values)s"),
        gettext_lazy("%(field)s goes beyond %(values)s"),
    ),
    "<": (
        gettext_lazy("%(field)s stays within %(values)s without covering it all"),
        gettext_lazy("%(field)s covers or goes beyond %(values)s"),
    ),
}
_OVERLAP = (
    gettext_lazy("%(field)s overlaps with %(values)s"),
    gettext_lazy("%(field)s does not overlap with %(values)s"),
)
_COMPARISONS = {rules.Kind.TEXT: _TEXT, rules.Kind.NUMBER: _NUMBER, rules.Kind.TERMS: _TERMS}
_STATUSES = {
    "legal": (
        gettext_lazy("it is legal in %(format)s"),
        gettext_lazy("it is not legal in %(format)s"),
    ),
    "banned": (
        gettext_lazy("it is banned in %(format)s"),
        gettext_lazy("it is not banned in %(format)s"),
    ),
}


def describe_query(game: rules.Game, query: rules.Query) -> str:
    """As in "Type is Ally and Gold is at most 2". A query with no condition gives ""."""
    clause = _describe(game, query.root, negated=False)
    if not query.order or not clause:
        return clause
    return f"{clause}, {describe_order(game, query.order)}"


def describe_order(game: rules.Game, orders: tuple[Order, ...]) -> str:
    keys = [_describe_key(game.fields[order.field], order.descending) for order in orders]
    return _("sorted by %(keys)s") % {"keys": _(", then ").join(keys)}


def describe_reference(game: rules.Game, ref: ZoneRef | FieldRef) -> str:
    field = field_label(game.fields[ref.field])
    if isinstance(ref, FieldRef):
        return _("its %(field)s") % {"field": field}
    zone = game.zones[ref.zone]
    if zone.leader:
        pattern = _("the %(zone)s’s %(field)s")
    elif game.fields[ref.field].kind is rules.Kind.NUMBER:
        pattern = _("the lowest %(field)s in the %(zone)s zone")
    else:
        pattern = _("the %(field)s values in the %(zone)s zone")
    return pattern % {"zone": zone_label(zone), "field": field}


def describe_relative(game: rules.Game, query: rules.Query) -> str:
    """Words to follow "cards", as in "whose Type is Ally". No condition gives ""."""
    clause = _describe(game, query.root, negated=False)
    about_fields = all(isinstance(leaf, Compare | Has) for leaf in leaves(query.root))
    pattern = _("whose %(query)s") if about_fields and clause[:1] != "(" else _("where %(query)s")
    return pattern % {"query": clause} if clause else ""


def _describe_key(field: rules.Field, descending: bool) -> str:
    if not descending:
        return field_label(field)
    is_number = field.kind is rules.Kind.NUMBER
    pattern = _("%(field)s, highest first") if is_number else _("%(field)s, in reverse")
    return pattern % {"field": field_label(field)}


def _describe(game: rules.Game, node: Node, negated: bool) -> str:
    match node:
        case Not(part):
            return _describe(game, part, not negated)
        case AllOf() | AnyOf():
            return _describe_parts(game, node, negated)
        case Compare():
            return _describe_comparison(game, node, negated)
        case Is(flag):
            return _describe_flag(game, flag, negated)
        case Has(name):
            pattern = _("%(field)s is blank") if negated else _("%(field)s is not blank")
            return pattern % {"field": field_label(game.fields[name])}
        case Owned(op, count) if node != Owned():
            return str(_NUMBER[op][negated]) % {"field": _("my count of it"), "values": count}
        case Owned():
            return _("I do not own it") if negated else _("I own it")
        case Status(status, format_id):
            return str(_STATUSES[status][negated]) % {
                "format": format_label(game.formats[format_id])
            }


def _describe_parts(game: rules.Game, node: AllOf | AnyOf, negated: bool) -> str:
    clauses = []
    parts = _join_exclusions(node.parts) if isinstance(node, AllOf) else node.parts
    for part in parts:
        clause, inner = _describe(game, part, negated), part
        while isinstance(inner, Not):
            inner = inner.part
        clauses.append(f"({clause})" if isinstance(inner, AllOf | AnyOf) else clause)
    return and_list(clauses) if isinstance(node, AllOf) != negated else or_list(clauses)


def _join_exclusions(parts: tuple[Node, ...]) -> list[Node]:
    """`-type:A -type:B` reads better as `-type:A,B`, which means the same."""
    joined: list[Node] = []
    for part in parts:
        match joined[-1:], part:
            case [Not(Compare(field, ":", earlier))], Not(Compare(same, ":", more)) if (
                field == same
            ):
                joined[-1] = Not(Compare(field, ":", earlier + more))
            case _:
                joined.append(part)
    return joined


def _describe_comparison(game: rules.Game, node: Compare, negated: bool) -> str:
    field = game.fields[node.field]
    join = and_list if field.kind is rules.Kind.TERMS and node.op != ":" else or_list
    words = [_describe_operand(game, field, value) for value in node.values]
    patterns = _COMPARISONS[field.kind][node.op]
    if field.kind is rules.Kind.TERMS and node.op == ":" and isinstance(node.values[0], ZoneRef):
        patterns = _OVERLAP
    if negated and len(words) == 2 and patterns is _TEXT["="]:
        values = {"field": field_label(field), "one": words[0], "other": words[1]}
        return _("%(field)s is neither %(one)s nor %(other)s") % values
    if negated and len(words) == 1 and patterns is _TERMS[">="] and isinstance(node.values[0], str):
        patterns = _TERMS[":"]
    return str(patterns[negated]) % {"field": field_label(field), "values": join(words)}


def _describe_operand(game: rules.Game, field: rules.Field, value: Operand) -> str:
    if isinstance(value, ZoneRef | FieldRef):
        return describe_reference(game, value)
    if field.kind is rules.Kind.TERMS:
        return term_label(game, field.name, str(value))
    return f"“{value}”" if field.kind is rules.Kind.TEXT else str(value)


def _describe_flag(game: rules.Game, flag: str, negated: bool) -> str:
    field = game.fields.get(flag)
    if field and field.kind is rules.Kind.FLAG:
        pattern = _("it is not marked %(flag)s") if negated else _("it is marked %(flag)s")
        return pattern % {"flag": field_label(field)}
    if flag == MULTICOLOR:
        pattern = (
            _("it has at most one %(field)s") if negated else _("it has more than one %(field)s")
        )
        return pattern % {"field": field_label(game.fields["color"])}
    return _("it is not retired") if negated else _("it is retired")
