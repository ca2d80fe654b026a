"""A game file's fields and terms."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

from rules.definition.schema import ColorTable, EditionTable, FieldTable, GameTable, TermTable
from rules.definition.tables import Mistakes
from rules.folding import fold, tidy
from rules.model.fields import (
    BUILT_IN_FIELDS,
    CLOSED_ONCE_DECLARED,
    DEFAULT_SYMBOLS,
    TERM_LISTS,
    Field,
    Kind,
)
from rules.model.terms import HEX, Term, Vocabulary
from rules.query.conditions import QUERY_WORDS

# Sheets, rules and queries give these words a meaning of their own.
RESERVED_FIELD_NAMES = frozenset({"id", "art", "copies", "card", *QUERY_WORDS})
# Decklists name cards by these, and frames show the colour.
_ALWAYS_PUBLIC = ("name", "color", "edition", "block", "number")
_FIELD_NAME = re.compile(r"[^\W\d_][\w-]{0,49}")
_TERM_TABLES: dict[str, type[TermTable]] = {"color": ColorTable, "edition": EditionTable}


def label_for(identifier: str) -> str:
    words = re.sub(r"[_-]+", " ", identifier)
    return words[:1].upper() + words[1:]


def read_fields(tables: Mapping[str, Any], mistakes: Mistakes) -> dict[str, Field]:
    fields = dict(BUILT_IN_FIELDS)
    for name, data in tables.items():
        key = f"fields.{name}"
        if not _FIELD_NAME.fullmatch(name):
            mistakes.add(key, "bad_id", name=name)
        elif name not in fields and fold(name) in {*RESERVED_FIELD_NAMES, *map(fold, fields)}:
            mistakes.add(key, "reserved_name", name=name)
        else:
            fields[name] = _read_field(name, data, key, mistakes)
    return fields


def _read_field(name: str, data: object, key: str, mistakes: Mistakes) -> Field:
    data = {"type": data} if isinstance(data, str) else data
    table = mistakes.read(FieldTable, data, key)
    base = BUILT_IN_FIELDS.get(name)
    if base is None:
        if isinstance(data, Mapping) and "type" not in data:
            mistakes.add(f"{key}.type", "missing_key", name="type")
        # Numbers take the most operators, so a faulty type sets off the fewest further errors.
        base = Field(name, Kind(table.type or "number"), label_for(name))
    elif table.type not in (None, base.kind):
        mistakes.add(f"{key}.type", "built_in_kind", name=name, kind=base.kind.value)
    needs = {"symbols": Kind.NUMBER, "separator": Kind.TERMS, "case_sensitive": Kind.TERMS}
    for option, kind in needs.items():
        if getattr(table, option) and base.kind is not kind:
            mistakes.add(f"{key}.{option}", "option_needs_kind", name=option, kind=kind.value)
    default = table.default
    if default is not None and base.kind is not Kind.NUMBER:
        mistakes.add(f"{key}.default", "option_needs_kind", name="default", kind="number")
    if table.private and name in _ALWAYS_PUBLIC:
        mistakes.add(f"{key}.private", "never_private", name=name)
    if table.printing and base.built_in and not base.on_printing:
        mistakes.add(f"{key}.printing", "never_on_printing", name=name)
    symbols = DEFAULT_SYMBOLS if table.symbols is None else tuple(table.symbols)
    return replace(
        base,
        label=table.label or base.label,
        aliases=tuple(table.aliases),
        names=table.names,
        symbols=symbols if base.kind is Kind.NUMBER else (),
        separator=table.separator,
        case_sensitive=table.case_sensitive,
        face=table.face,
        private=table.private and name not in _ALWAYS_PUBLIC,
        on_printing=base.on_printing or table.printing,
        default=int(default) if default is not None and default == int(default) else default,
    )


def read_terms(
    game: GameTable,
    fields: Mapping[str, Field],
    imported: Mapping[str, Iterable[Term]],
    mistakes: Mistakes,
) -> dict[str, Vocabulary]:
    declared = {
        name: _read_list(name, getattr(game, key), mistakes) for name, key in TERM_LISTS.items()
    }
    terms = {
        name: Vocabulary(
            [*declared.get(name, ()), *imported.get(name, ())],
            closed=name in CLOSED_ONCE_DECLARED and bool(declared[name]),
            case_sensitive=field.case_sensitive,
        )
        for name, field in fields.items()
        if field.kind is Kind.TERMS
    }
    terms["block"] = _blocks(terms["edition"])
    terms["color"] = _link_colors(terms["color"], terms["tribe"], mistakes)
    return terms


def _read_list(field: str, items: list[Any], mistakes: Mistakes) -> list[Term]:
    terms: dict[str, Term] = {}
    for number, item in enumerate(items, start=1):
        key = f"{TERM_LISTS[field]}[{number}]"
        data = {"name": item} if isinstance(item, str) else item
        table = mistakes.read(_TERM_TABLES.get(field, TermTable), data, key)
        if table.hex and not HEX.fullmatch(table.hex):
            mistakes.add(f"{key}.hex", "bad_hex", name=table.hex)
        if "name" not in table.model_fields_set:
            continue
        term = _term(table)
        if terms.setdefault(term.name, term) is not term:
            mistakes.add(key, "declared_twice", name=term.name)
    return list(terms.values())


def _term(table: TermTable) -> Term:
    values: dict[str, Any] = {
        name: tuple(value) if isinstance(value, list) else value
        for name, value in table
        if value is not None
    }
    if len(table.hex) == len("#rgb"):
        values["hex"] = "#" + "".join(digit * 2 for digit in table.hex[1:])
    return Term(**values | {"name": tidy(table.name)})


def _blocks(editions: Vocabulary) -> Vocabulary:
    """A block that is named after an edition answers to that edition's other names too."""
    by_name = {edition.name: edition for edition in editions}
    names = dict.fromkeys(edition.block or edition.name for edition in editions)
    return Vocabulary(by_name.get(name) or Term(name) for name in names)


def _link_colors(colors: Vocabulary, tribes: Vocabulary, mistakes: Mistakes) -> Vocabulary:
    """Spell the colours and tribes that a colour names as they are declared."""
    linked = []
    for number, color in enumerate(colors, start=1):
        for name in color.beats:
            if not colors.find(name):
                key, choices = f"colors[{number}].beats", [known.name for known in colors]
                suggestion = colors.suggest(name)
                mistakes.add(key, "not_a_choice", suggestion, name=name, choices=choices)
        beats = tuple(found.name for name in color.beats if (found := colors.find(name)))
        own = tuple((tribes.find(name) or Term(name)).name for name in color.tribes)
        linked.append(replace(color, beats=beats, tribes=own))
    return Vocabulary(linked, closed=colors.closed, case_sensitive=colors.case_sensitive)
