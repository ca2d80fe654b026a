"""What `FIELD OP VALUES` means for one game."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal, NoReturn

from rules.folding import fold, squash, suggest
from rules.model.fields import Field, Kind
from rules.model.game import Game
from rules.problems import InputError, Problem
from rules.query.nodes import (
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

Scope = Literal["search", "deck", "rule", "card"]

QUERY_WORDS = ("is", "has", "legal", "banned", "order")
MULTICOLOR = "multicolor"
RETIRED = "retired"
OWNED, MINE = "owned", "mine"
_DERIVED_FLAGS = {"multicolor": MULTICOLOR, "multicolour": MULTICOLOR, "retired": RETIRED}
_EQUALITY = (":", "=", "!=")
_FLAG_VALUES = {"yes": True, "true": True, "no": False, "false": False}
_COMPARABLE = {
    Kind.NUMBER: {Kind.NUMBER},
    Kind.TERMS: {Kind.TERMS},
    Kind.TEXT: {Kind.TEXT, Kind.TERMS},
}


@dataclass(frozen=True)
class Word:
    text: str
    position: int
    quoted: bool = False

    def fail(self, code: str, suggestion: str | None = None, **values: object) -> NoReturn:
        values = {"name": self.text, **values}
        raise InputError(Problem(code, values, suggestion, position=self.position))


def read_condition(
    game: Game, scope: Scope, name: Word, op: Word, values: list[Word]
) -> Node | list[Order]:
    word = fold(name.text)
    if word == OWNED and not game.find_field(name.text):
        node = _any_of([_owned_copies(op, value) for value in values])
    elif word not in QUERY_WORDS:
        node = _field_condition(game, scope, _field(game, name), op, values)
    elif scope in ("rule", "card") and word not in ("is", "has"):
        name.fail("only_in_search")
    elif op.text not in _EQUALITY or (word == "order" and op.text == "!="):
        op.fail("bad_operator", ":", field=word)
    elif word == "order":
        return [_order(game, value) for value in values]
    else:
        node = _any_of([_word_condition(game, word, value) for value in values])
    if scope in ("rule", "card"):
        if any(isinstance(leaf, Owned) for leaf in leaves(node)):
            Word(OWNED, name.position).fail("only_in_search")
        for field in _named_fields(node):
            refuse_private(game, field, name)
    return Not(node) if op.text == "!=" else node


def owned_flag(game: Game) -> Owned:
    """`is:owned`, or `is:mine` in a game that has a field of that name."""
    return Owned(flag=MINE if game.find_field(OWNED) else OWNED)


def _owned_copies(op: Word, value: Word) -> Owned:
    digits = fold(value.text)
    if not (digits.isascii() and digits.isdecimal() and len(digits) < 10):
        value.fail("not_a_number", field=OWNED)
    return Owned("=" if op.text in _EQUALITY else op.text, int(digits))


def refuse_private(game: Game, field: str, word: Word) -> None:
    """Verdicts and faces are for everybody, so they may not depend on a private field."""
    if field in game.fields and game.fields[field].private:
        word.fail("private_field", name=field)


def _named_fields(node: Node) -> Iterator[str]:
    for leaf in leaves(node):
        if isinstance(leaf, Is):
            yield leaf.flag
        elif isinstance(leaf, Has | Compare):
            yield leaf.field
        if isinstance(leaf, Compare):
            yield from (each.field for each in leaf.values if isinstance(each, FieldRef | ZoneRef))


def read_zone_ref(game: Game, word: Word) -> ZoneRef:
    zone_name, dot, field_name = word.text.removeprefix("@").partition(".")
    if not (zone_name and dot and field_name):
        word.fail("bad_reference")
    zone = game.find_zone(zone_name)
    if zone is None:
        suggestion = suggest(zone_name, game.zones)
        Word(zone_name, word.position + 1).fail("unknown_zone", suggestion, choices=[*game.zones])
    field = _field(game, Word(field_name, word.position + len(zone_name) + 2))
    return ZoneRef(zone.id, field.name, zone.optional)


def _field(game: Game, name: Word) -> Field:
    field = game.find_field(name.text)
    if field is None:
        name.fail("unknown_field", game.suggest_field(name.text) or suggest(name.text, QUERY_WORDS))
    return field


def _any_of(parts: list[Node]) -> Node:
    return parts[0] if len(parts) == 1 else AnyOf(tuple(parts))


def _order(game: Game, value: Word) -> Order:
    descending = value.text.startswith("-")
    name = Word(value.text.removeprefix("-"), value.position + descending)
    return Order(_field(game, name).name, descending)


def _word_condition(game: Game, word: str, value: Word) -> Node:
    if word == "has":
        return Has(_field(game, value).name)
    if word == "is":
        return _flag(game, value)
    try:
        return Status(word, game.get_format(value.text).id)
    except InputError as error:
        raise error.at(position=value.position) from None


def _flag(game: Game, value: Word) -> Is | Owned:
    field = game.find_field(value.text)
    if field and field.kind is Kind.FLAG:
        return Is(field.name)
    if squash(value.text) in (OWNED, MINE):
        return owned_flag(game)
    if squash(value.text) not in _DERIVED_FLAGS:
        own = [each.name for each in game.own_fields if each.kind is Kind.FLAG]
        flags = [*own, MULTICOLOR, RETIRED, OWNED]
        value.fail("unknown_flag", suggest(value.text, flags), choices=flags)
    return Is(_DERIVED_FLAGS[squash(value.text)])


def _field_condition(game: Game, scope: Scope, field: Field, op: Word, words: list[Word]) -> Node:
    if field.kind in (Kind.TEXT, Kind.FLAG) and op.text not in _EQUALITY:
        op.fail("bad_operator", ":", field=field.name)
    if field.kind is Kind.FLAG:
        return _any_of([_flag_value(field, word) for word in words])
    values = tuple(_operand(game, scope, field, op, word) for word in words)
    return Compare(field.name, "=" if op.text == "!=" else op.text, values)


def _flag_value(field: Field, word: Word) -> Node:
    if fold(word.text) not in _FLAG_VALUES:
        word.fail("unknown_value", f"is:{field.name}", field=field.name, choices=["yes", "no"])
    return Is(field.name) if _FLAG_VALUES[fold(word.text)] else Not(Is(field.name))


def _operand(game: Game, scope: Scope, field: Field, op: Word, word: Word) -> Operand:
    if word.text.startswith("@") and not word.quoted:
        if scope in ("search", "card"):
            word.fail("needs_deck")
        ref = read_zone_ref(game, word)
        if game.fields[ref.field].kind not in _COMPARABLE[field.kind]:
            word.fail("wrong_kind", field=field.name)
        return ref
    if field.kind is Kind.NUMBER:
        return _number(game, field, op, word)
    return _term(game, field, word) if field.kind is Kind.TERMS else word.text


def _number(game: Game, field: Field, op: Word, word: Word) -> Operand:
    value = field.read_number(word.text)
    if isinstance(value, str) and op.text not in _EQUALITY:
        word.fail("symbol_has_no_order", f"{field.name}:{value}")
    if value is not None:
        return value
    other = game.find_field(word.text)
    if other is None or other.kind is not Kind.NUMBER:
        numbers = [f.name for f in game.fields.values() if f.kind is Kind.NUMBER]
        word.fail("not_a_number", suggest(word.text, numbers), field=field.name)
    return FieldRef(other.name)


def _term(game: Game, field: Field, word: Word) -> str:
    terms = game.terms[field.name]
    term = terms.find(word.text)
    if term is None and terms.closed:
        choices = [known.name for known in terms]
        word.fail("unknown_value", terms.suggest(word.text), field=field.name, choices=choices)
    return term.name if term else word.text
