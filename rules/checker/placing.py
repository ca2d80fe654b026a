"""Whether copies can be shared out among limited allowances: a maximum flow."""

from collections import Counter
from collections.abc import Iterable, Sequence

Fit = tuple[int, ...]  # The allowances that a card matches, by their place in the list.
_Move = tuple[Fit, int | None]  # Copies of this fit leave that allowance, or have no place yet.


def overfull(cards: Iterable[tuple[int, Sequence[int]]], limits: Sequence[int]) -> set[int]:
    """The allowances that more copies need than they hold together. Empty if all have a place.

    Each card is its copies and its fit. The answer is the smallest side of a minimum cut, which
    is the same in whatever order the cards and the allowances come.
    """
    unplaced: Counter[Fit] = Counter()
    for count, fit in cards:
        unplaced[tuple(fit)] += count
    room = list(limits)
    placed: list[Counter[Fit]] = [Counter() for _ in limits]
    while True:
        reached, free = _search(unplaced, placed, room)
        if free is None:
            return set(reached)
        path = [(free, *reached[free])]
        while (earlier := path[-1][2]) is not None:
            path.append((earlier, *reached[earlier]))
        sources = [unplaced if origin is None else placed[origin] for _, _, origin in path]
        steps = list(zip(path, sources, strict=True))
        moved = min(room[free], *(source[fit] for (_, fit, _), source in steps))
        room[free] -= moved
        for (target, fit, _), source in steps:
            source[fit] -= moved
            placed[target][fit] += moved
            if not source[fit]:
                del source[fit]


def _search(
    unplaced: Iterable[Fit], placed: list[Counter[Fit]], room: list[int]
) -> tuple[dict[int, _Move], int | None]:
    """Find the nearest allowance with room, and the move that leads to each on the way."""
    reached: dict[int, _Move] = {}
    moves: list[_Move] = [(fit, None) for fit in unplaced]
    for move in moves:  # It grows as it is read.
        for target in move[0]:
            if target not in reached:
                reached[target] = move
                if room[target]:
                    return reached, target
                moves += [(fit, target) for fit in placed[target]]
    return reached, None
