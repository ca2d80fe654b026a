"""The parts of a game file that help its designer and players, and decide no verdict."""

from collections.abc import Mapping
from typing import Any

from rules.definition.deck_rules import RuleReader
from rules.definition.formats import FormatReader
from rules.definition.schema import CheckTable, CurveTable, OddsTable
from rules.definition.vocabulary import label_for
from rules.model.fields import Kind
from rules.model.notes import Check, Curve, Question
from rules.query.nodes import Query


def read_phrases(data: Mapping[str, list[str]], reader: FormatReader) -> dict[str, tuple[str, ...]]:
    keywords = reader.game.terms["keyword"]
    return {(t.name if (t := keywords.find(name)) else name): tuple(data[name]) for name in data}


def read_curve(data: Mapping[str, Any], reader: FormatReader) -> Curve:
    table = reader.mistakes.read(CurveTable, data, "curve")
    by, of = (
        number_field(getattr(table, key, None), f"curve.{key}", reader) for key in ("by", "of")
    )
    expected = {}
    for step, value in getattr(table, "expected", {}).items():
        if step.isascii() and step.isdecimal() and len(step) < 10:
            expected[int(step)] = value
        else:
            reader.mistakes.add(f"curve.expected.{step}", "expected_integer")
    cards = reader.query(table.cards, "curve.cards", "card") or Query()
    return Curve(by, of, dict(sorted(expected.items())), cards, table.tolerance)


def read_checks(data: Mapping[str, Any], reader: FormatReader) -> tuple[Check, ...]:
    checks = []
    for name, given in data.items():
        table = reader.mistakes.read(CheckTable, given, f"checks.{name}")
        cards, require = (
            reader.query(getattr(table, key, None), f"checks.{name}.{key}", "card") or Query()
            for key in ("cards", "require")
        )
        checks.append(Check(name, table.label or label_for(name), cards, require, table.names))
    return tuple(checks)


def read_questions(data: Mapping[str, Any], reader: FormatReader) -> tuple[Question, ...]:
    questions = []
    for name, given in data.items():
        table = reader.mistakes.read(OddsTable, given, f"odds.{name}")
        cards = reader.query(getattr(table, "cards", None), f"odds.{name}.cards", "card") or Query()
        label, numbers = table.label or label_for(name), (table.at_least, table.turn)
        questions.append(Question(name, label, table.names, cards, *numbers, table.mulligans))
    return tuple(questions)


def number_field(name: str | None, key: str, reader: RuleReader) -> str:
    field = reader.game.find_field(name or "")
    if name is not None and field is None:
        reader.mistakes.add(key, "unknown_field", reader.game.suggest_field(name), name=name)
    elif field and field.private:
        reader.mistakes.add(key, "private_field", name=field.name)
    elif field and field.kind is not Kind.NUMBER:
        reader.mistakes.add(key, "needs_number_field", name=name)
    return field.name if field else ""
