"""The grammar of queries. What a condition means for a game's fields is in `conditions`."""

import re
from dataclasses import replace
from typing import NoReturn

from rules.folding import tidy
from rules.limits import DEFAULT_LIMITS, Limits
from rules.model.game import Game
from rules.problems import InputError, Problem
from rules.query.conditions import Scope, Word, read_condition
from rules.query.nodes import AllOf, AnyOf, Compare, Node, Not, Order, Query

_SPACE = re.compile(r"\s*")
_CONNECTIVE = re.compile(r"(or|and)(?=[\s()]|$)", re.IGNORECASE)
_FIELD_AND_OP = re.compile(r'([^\s()"“”„:=<>!]*)(!=|<=|>=|[:=<>])')
_BARE_NAME = re.compile(r'[^\s()"“”„]+')
_BARE_VALUE = re.compile(r'[^\s(),"“”„]+')
# Phones type curly quotes, in whichever direction they guess.
_QUOTES = ('"', "“", "”", "„")
_QUOTED = re.compile(r'["“”„]((?:[^"“”„\\]|\\.)*)["“”„]', re.DOTALL)
_ESCAPE = re.compile(r'\\(["“”„\\])')


def parse_query(
    text: str, game: Game, *, scope: Scope = "search", limits: Limits = DEFAULT_LIMITS
) -> Query:
    """Read a query, or raise InputError with the position of its first fault.

    A "search" has no deck for `@` to read, a "rule" may not ask for legality or an order,
    a query about one "card" may do neither, and a search beside a "deck" may do both.
    """
    if len(text) > limits.query_length:
        limit = limits.query_length
        raise InputError(Problem("query_too_long", {"limit": limit}, position=limit))
    return _Parser(text, game, scope, limits).parse()


class _Parser:
    def __init__(self, text: str, game: Game, scope: Scope, limits: Limits) -> None:
        self.text = text
        self.game = game
        self.scope = scope
        self.limits = limits
        self.at = 0
        self.order: list[Order] = []

    def parse(self) -> Query:
        if not self._peek():
            return Query()
        root = self._any_of(depth=0)
        if self._peek():
            self._fail("unopened_bracket")
        return Query(root, tuple(self.order))

    def _any_of(self, depth: int) -> Node:
        parts = [self._all_of(depth)]
        while self._connective() == "or":
            position = self.at
            self.at += len("or")
            parts.append(self._all_of(depth))
            if AllOf() in parts:
                self._fail("misplaced_order", position)
        return parts[0] if len(parts) == 1 else AnyOf(tuple(parts))

    def _all_of(self, depth: int) -> Node:
        parts = [self._one(depth)]
        while self._peek() not in ("", ")") and self._connective() != "or":
            if self._connective() == "and":
                self.at += len("and")
            parts.append(self._one(depth))
        parts = [part for part in parts if part != AllOf()]
        return parts[0] if len(parts) == 1 else AllOf(tuple(parts))

    def _one(self, depth: int) -> Node:
        if self._peek() in ("", ")") or self._connective():
            self._fail("missing_condition")
        start = self.at
        # A dash with a space after it is part of a name, as in `Ash - Reborn`.
        if self._peek() != "-" or self.text[start + 1 : start + 2].isspace():
            return self._group(depth) if self._peek() == "(" else self._condition()
        self._check_depth(depth)
        self.at += 1
        negated = self._one(depth + 1)
        if negated == AllOf():
            self._fail("misplaced_order", start)
        return Not(negated)

    def _group(self, depth: int) -> Node:
        self._check_depth(depth)
        start = self.at
        self.at += 1
        inner = self._any_of(depth + 1)
        if self._peek() != ")":
            self._fail("unclosed_bracket", start)
        self.at += 1
        return inner

    def _condition(self) -> Node:
        if self._peek() == "!" and self.text[self.at + 1 : self.at + 2] not in " \t\n()=":
            self.at += 1
            return Compare("name", "=", (self._word(_BARE_NAME).text,))
        head = _FIELD_AND_OP.match(self.text, self.at)
        if head is None:
            return Compare("name", ":", (self._word(_BARE_NAME).text,))
        if not head[1]:
            self._fail("missing_field", op=head[2])
        self.at = head.end()
        name, op = Word(head[1], head.start()), Word(head[2], head.start(2))
        condition = read_condition(self.game, self.scope, name, op, self._values())
        if isinstance(condition, list):
            self.order += condition
            return AllOf()
        return condition

    def _values(self) -> list[Word]:
        values = [self._word(_BARE_VALUE)]
        while self.text.startswith(",", self.at):
            self.at += 1
            values.append(self._word(_BARE_VALUE))
        return values

    def _word(self, bare: re.Pattern[str]) -> Word:
        quoted = self.text.startswith(_QUOTES, self.at)
        match = (_QUOTED if quoted else bare).match(self.text, self.at)
        if match is None:
            self._fail("unclosed_quote" if quoted else "missing_value")
        word = Word(tidy(match[0]), self.at)
        if quoted:
            word = replace(word, text=tidy(_ESCAPE.sub(r"\1", match[1])), quoted=True)
        if not word.text:
            self._fail("missing_value")
        self.at = match.end()
        return word

    def _peek(self) -> str:
        """Skip white space, and give the next character."""
        space = _SPACE.match(self.text, self.at)
        self.at = space.end() if space else self.at
        return self.text[self.at : self.at + 1]

    def _connective(self) -> str:
        self._peek()
        match = _CONNECTIVE.match(self.text, self.at)
        return match[1].lower() if match else ""

    def _check_depth(self, depth: int) -> None:
        if depth >= self.limits.query_nesting:
            self._fail("nested_too_deep", limit=self.limits.query_nesting)

    def _fail(self, code: str, position: int | None = None, **values: object) -> NoReturn:
        raise InputError(Problem(code, values, position=self.at if position is None else position))
