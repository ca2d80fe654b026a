"""The exact chance of missing several conditions at once, where a card may meet more than one.

Cards that meet the same conditions are one kind. Kind by kind, this counts the ways to give
cards to each hand that is thrown away, and to the cards that are finally seen. The ways for
each number of cards seen are the digits of one large integer, so that they are multiplied at once.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from fractions import Fraction
from functools import cache
from math import comb

from rules.problems import InputError, Problem

Kind = tuple[bool, ...]  # Which conditions a card meets.
_Needs = tuple[int, ...]  # The matches that each condition still needs.
_Hands = tuple[tuple[int, _Needs], ...]  # The room and the needs of each hand that is thrown away.
_Ways = dict[tuple[_Hands, _Needs], int]

_HOPELESS = (-1,)  # Needs that can no longer be met are all alike, which leaves far fewer cases.
_STEPS_OF_A_DRAW = 5  # A step here is cheaper than those that the limit counts.


def misses(
    kinds: Mapping[Kind, int],
    wanted: _Needs,
    thrown: Sequence[int],
    seen: Sequence[int],
    limit: int,
) -> list[Fraction]:
    """For each number in `seen`, the chance that it and every hand thrown before it fail."""
    left, hands, orders = sum(kinds.values()), [], 1
    for size in thrown:
        hands.append(min(size, left))
        orders *= comb(left, hands[-1])
        left -= hands[-1]
    if not any(wanted):
        return [Fraction(0)] * len(seen)
    tally = _Tally(min(max(seen), left), orders * (left + 1) ** min(max(seen), left), limit)
    ways: _Ways = {(tuple((size, wanted) for size in hands if size), wanted): 1}
    order = sorted(kinds, reverse=True)
    for done, kind in enumerate(order, start=1):
        to_come = [sum(kinds[k] for k in order[done:] if k[n]) for n in range(len(wanted))]
        ways = tally.share_out(ways, kind, kinds[kind], to_come)
    failing = sum(
        n for (own, needs), n in ways.items() if any(needs) and not any(r for r, _ in own)
    )
    drawn = (min(number, left) for number in seen)
    return [Fraction(tally.digit(failing, n), orders * comb(left, n)) for n in drawn]


class _Tally:
    def __init__(self, most_seen: int, largest: int, limit: int) -> None:
        self.most_seen, self.limit = most_seen, limit
        self.width = largest.bit_length() + 1
        self.mask = (1 << self.width * (most_seen + 1)) - 1
        self.cost, self.steps = 1 + self.mask.bit_length() // 4000, limit * _STEPS_OF_A_DRAW

    def digit(self, number: int, place: int) -> int:
        return number >> self.width * place & (1 << self.width) - 1

    def share_out(self, ways: _Ways, kind: Kind, cards: int, to_come: Sequence[int]) -> _Ways:
        """`to_come` has the matches for each condition among the kinds that follow."""

        @cache
        def less(needs: _Needs, given: int, room: int) -> _Needs:
            if needs == _HOPELESS:
                return needs
            rest = tuple(max(n - given * meets, 0) for n, meets in zip(needs, kind, strict=True))
            is_open = all(n <= min(room, most) for n, most in zip(rest, to_come, strict=True))
            return rest if is_open else _HOPELESS

        @cache
        def fill(hands: _Hands, cards: int) -> dict[tuple[_Hands, int], int]:
            """The ways to give cards to the hands so that all still fail, by the cards left."""
            if not hands:
                return {((), cards): 1}
            (room, needs), found = hands[0], Counter[tuple[_Hands, int]]()
            # The kind that meets nothing comes last, and has to fill the hand.
            for given in range(0 if any(kind) else room, min(room, cards) + 1):
                if any(rest := less(needs, given, room - given)):
                    own = ((room - given, rest),) if room > given else ()
                    for (others, left), times in fill(hands[1:], cards - given).items():
                        self._spend()
                        found[tuple(sorted(own + others)), left] += times * comb(cards, given)
            return found

        dealt = Counter[tuple[_Hands, _Needs, int]]()
        for (hands, needs), before in ways.items():
            for (filled, left), times in fill(hands, cards).items():
                self._spend()
                dealt[filled, needs, left] += before * times
        after: _Ways = Counter()
        for (filled, needs, left), before in dealt.items():
            for drawn in range(min(left, self.most_seen) + 1):
                self._spend()
                rest = less(needs, drawn, self.most_seen)
                number = before << self.width * drawn & self.mask
                if not number or not any(rest):  # More cards would only meet it the more.
                    break
                after[filled, rest] += number * comb(left, drawn)
        return after

    def _spend(self) -> None:
        self.steps -= self.cost
        if self.steps < 0:
            raise InputError(Problem("odds_too_long", {"limit": self.limit}))
