"""Reading a rule's `min`, `max` or `exactly` as a Bound."""

import re

from rules.limits import DEFAULT_LIMITS, Limits
from rules.model.bounds import Arithmetic, Bound, Expression, RuleRef, calculate
from rules.model.fields import Kind
from rules.model.game import Game
from rules.query.conditions import Word, read_zone_ref, refuse_private
from rules.query.nodes import FieldRef

_TOKEN = re.compile(r"[0-9]+(?:\.[0-9]+)?|[@#]?[^\W\d][\w.-]*|[@#][\w.-]*|//|\S")
_INTEGER = re.compile(r"[0-9]{1,15}")


def parse_bound(
    source: int | str, game: Game, *, per: bool = False, limits: Limits = DEFAULT_LIMITS
) -> Bound:
    text = str(source).strip()
    if len(text) > limits.query_length:
        Word("", limits.query_length).fail("query_too_long", limit=limits.query_length)
    return Bound(text, _Parser(text, game, per, limits).parse())


class _Parser:
    def __init__(self, text: str, game: Game, per: bool, limits: Limits) -> None:
        self.game = game
        self.per = per
        self.limits = limits
        self.words = [Word("", len(text))]
        self.words += [Word(match[0], match.start()) for match in _TOKEN.finditer(text)][::-1]

    def parse(self) -> Expression:
        expression = self._sum(depth=0)
        if self.words[-1].text:
            self.words[-1].fail("unexpected_in_bound")
        return expression

    def _sum(self, depth: int) -> Expression:
        left = self._product(depth)
        while self.words[-1].text in ("+", "-"):
            left = self._combine(self.words.pop(), left, self._product(depth))
        return left

    def _product(self, depth: int) -> Expression:
        left = self._factor(depth)
        while self.words[-1].text in ("*", "//"):
            left = self._combine(self.words.pop(), left, self._factor(depth))
        return left

    def _combine(self, op: Word, left: Expression, right: Expression) -> Expression:
        if op.text == "//" and not (isinstance(right, int) and right > 0):
            op.fail("bad_divisor")
        if op.text == "*" and not (isinstance(left, int) or isinstance(right, int)):
            op.fail("bad_product")
        if isinstance(left, int) and isinstance(right, int):
            return int(calculate(op.text, left, right))
        combined = Arithmetic(op.text, left, right)
        self._check_depth(op, _height(combined))
        return combined

    def _factor(self, depth: int) -> Expression:
        word = self.words.pop()
        self._check_depth(word, depth)
        if word.text == "-":
            return self._combine(word, 0, self._factor(depth + 1))
        if word.text != "(":
            return self._value(word)
        inner = self._sum(depth + 1)
        if self.words[-1].text != ")":
            word.fail("unclosed_bracket")
        self.words.pop()
        return inner

    def _value(self, word: Word) -> Expression:
        if not word.text:
            word.fail("missing_value")
        if _INTEGER.fullmatch(word.text):
            return int(word.text)
        if word.text.startswith("#"):
            return RuleRef(word.text[1:])
        ref = read_zone_ref(self.game, word) if word.text[0] == "@" else self._group_field(word)
        refuse_private(self.game, ref.field, word)
        if self.game.fields[ref.field].kind is not Kind.NUMBER:
            word.fail("needs_number_field")
        return ref

    def _group_field(self, word: Word) -> FieldRef:
        if not word.text[0].isalpha():
            word.fail("unexpected_in_bound")
        field = self.game.find_field(word.text)
        if field is None:
            word.fail("unknown_field", self.game.suggest_field(word.text))
        if not self.per:
            word.fail("field_needs_per")
        return FieldRef(field.name)

    def _check_depth(self, word: Word, depth: int) -> None:
        if depth > self.limits.query_nesting:
            word.fail("nested_too_deep", limit=self.limits.query_nesting)


def _height(expression: Expression) -> int:
    if not isinstance(expression, Arithmetic):
        return 0
    return 1 + max(_height(expression.left), _height(expression.right))
