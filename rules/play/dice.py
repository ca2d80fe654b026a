"""Dice: reading "1d8+1d12+4", and the exact chance of beating a number."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from itertools import accumulate
from math import prod

from rules.folding import fold
from rules.model.decks import Entry
from rules.model.table import Attack
from rules.problems import InputError, Problem

MOST_DICE, MOST_SIDES = 100, 1_000
_MOST_FACES = 10_000  # Of all the dice together.
_TERM = re.compile(r"([+-]?)(?:([0-9]{0,9})d([0-9]{1,9})|([0-9]{1,9}))(?=[+-]|$)")


@dataclass(frozen=True)
class Dice:
    sides: tuple[int, ...]  # Negative for a die that is taken away.
    bonus: int = 0

    def __str__(self) -> str:
        terms = [
            f"{'-' if n < 0 else '+'}{self.sides.count(n)}d{abs(n)}"
            for n in dict.fromkeys(self.sides)
        ]
        return "".join([*terms, f"{self.bonus:+}" if self.bonus or not terms else ""]).removeprefix(
            "+"
        )

    def chances_over(self) -> dict[int, Fraction]:
        """By number, the chance of a higher total, from the last that is certain to be beaten."""
        lowest, ways = self.bonus + sum(min(n, 1) for n in self.sides), [1]
        for n in map(abs, self.sides):
            sums = [0] * n + list(accumulate(ways + [0] * (n - 1)))
            ways = [sums[place + n] - sums[place] for place in range(len(sums) - n)]
        total = prod(map(abs, self.sides))
        at_most = enumerate(accumulate(ways, initial=0), start=lowest - 1)
        return {number: Fraction(total - count, total) for number, count in at_most}


def parse_dice(text: str) -> Dice:
    written = re.sub(r"\s*([+-])\s*", r"\1", fold(text[:200]).replace("−", "-"))
    sides: list[int] = []
    place = bonus = 0
    while place < len(written) or not place:
        if len(text) > 200 or not (term := _TERM.match(written, place)):
            raise InputError(Problem("bad_dice", {"name": text[:200]}))
        sign, place = -1 if term[1] == "-" else 1, term.end()
        bonus += sign * int(term[4] or 0)
        sides += [sign * int(term[3])] * min(int(term[2] or 1), MOST_DICE + 1) if term[3] else []
    faces = list(map(abs, sides))
    if 0 in faces:
        raise InputError(Problem("bad_dice", {"name": text}))
    if len(faces) > MOST_DICE or max(faces, default=0) > MOST_SIDES or sum(faces) > _MOST_FACES:
        values = {"limit": MOST_DICE, "sides": MOST_SIDES, "faces": _MOST_FACES}
        raise InputError(Problem("too_many_dice", values))
    return Dice(tuple(sides), bonus)


def dice_odds(dice: str | Dice, over: int) -> Fraction:
    """The chance of a total above `over`. A tie is not above."""
    chances = (parse_dice(dice) if isinstance(dice, str) else dice).chances_over()
    return chances.get(over, Fraction(over < min(chances)))


def attack_dice(attack: Attack, entries: Iterable[Entry]) -> Dice:
    """The best dice that these cards allow, and all that they add."""
    owned, bonus = list(attack.dice), 0
    for entry in entries:
        sides = int(entry.card.number(attack.die) or 0) if attack.die else 0
        owned += [sides] * min(entry.count, len(attack.dice)) if 0 < sides <= MOST_SIDES else []
        bonus += entry.count * int(entry.card.number(attack.add) or 0) if attack.add else 0
    return Dice(tuple(sorted(sorted(owned, reverse=True)[: len(attack.dice)])), bonus)
