"""Reading allowances: `QUERY` or `N of QUERY`, from a rule or from a card's text."""

import re
from dataclasses import dataclass

from rules.limits import DEFAULT_LIMITS, Limits
from rules.model.fields import Kind
from rules.model.game import Game
from rules.model.rule_parts import Allowance
from rules.problems import InputError, Problem
from rules.query.conditions import Word, read_zone_ref, refuse_private
from rules.query.nodes import ZoneRef
from rules.query.parser import parse_query

_LIMIT = re.compile(r"\s*+(?:(\S++)\s++of(?:\s++|$))?", re.IGNORECASE)
_WHOLE = re.compile(r"[0-9]{1,9}")
_NUMERIC = re.compile(r"[-+]?[0-9][0-9.,]*x?")
_WITHOUT_OF = re.compile(r"([0-9]{1,9})x?\s++(?=\S*[:<=>])")


@dataclass(frozen=True)
class CardAllowances:
    """What the lines of one cell allow. A line that cannot be read allows nothing."""

    allowances: tuple[Allowance, ...] = ()
    faults: tuple[tuple[str, Problem], ...] = ()  # Each with its line.


def parse_allowance(text: str, game: Game, limits: Limits = DEFAULT_LIMITS) -> Allowance:
    """Read `QUERY` or `N of QUERY`, or raise InputError."""
    head = _LIMIT.match(text)
    assert head
    limit, start = None, len(text) - len(text.lstrip())
    if head[1] and _NUMERIC.fullmatch(head[1]):
        if not _WHOLE.fullmatch(head[1]):
            Word(head[1], start).fail("bad_allowance_limit")
        limit, start = int(head[1]), head.end()
    elif slip := _WITHOUT_OF.match(text, start):
        Word(slip[1], start).fail("bad_allowance_limit", f"{slip[1]} of {text[slip.end() :]}")
    rest = Word(text[start:].rstrip(), start)
    if not rest.text or rest.text.startswith("@"):
        rest.fail("misplaced_reference" if rest.text else "missing_condition")
    try:
        return Allowance(parse_query(rest.text, game, scope="rule", limits=limits), limit)
    except InputError as error:
        raise InputError(p.at(position=start + (p.position or 0)) for p in error.problems) from None


def parse_allow_item(text: str, game: Game, limits: Limits) -> Allowance | ZoneRef:
    """Read an item of a rule's `allow`, which may also be `@zone.field` alone."""
    word = Word(text.strip(), 0)
    if not word.text.startswith("@") or len(word.text.split()) > 1:
        return parse_allowance(text, game, limits)
    ref = read_zone_ref(game, word)
    refuse_private(game, ref.field, word)
    if game.fields[ref.field].kind is not Kind.TEXT:
        word.fail("needs_text_field", f"{ref.field}:{ref}")
    return ref


def parse_allowances(text: str, game: Game, limits: Limits = DEFAULT_LIMITS) -> CardAllowances:
    """Read a cell that has one allowance on each line."""
    allowances, faults = [], []
    for line in filter(None, map(str.strip, text.splitlines())):
        try:
            allowances.append(parse_allowance(line, game, limits))
        except InputError as error:
            faults.append((line, error.problems[0]))
    return CardAllowances(tuple(allowances), tuple(faults))
