"""The order of a game's printings, which follows that of its sheets."""

from collections.abc import Sequence
from operator import attrgetter

from cardbase.spreadsheets.planning.plans import Plan, PrintingChange
from rules import CardPool, Printing

Placed = Printing | PrintingChange  # A known printing, or a new one.


def plan_order(pool: CardPool, sheet: Sequence[Placed], plan: Plan) -> None:
    """The sheet's printings take its order among themselves, and the others stay where they are.

    A new one follows the row above it. A sheet with none that is known goes to the end.
    """
    known = sorted(
        (printing for card in pool.cards for printing in card.printings),
        key=attrgetter("sheet_order"),
    )
    runs: list[list[Placed]] = [[]]  # Each known printing, with the new ones below it.
    listed: set[Printing] = set()
    for each in sheet:
        if isinstance(each, Printing):
            runs += [[]] if listed else []
            listed.add(each)
        runs[-1].append(each)
    waiting = iter(runs)
    order = [
        each
        for known_one in known
        for each in (next(waiting) if known_one in listed else [known_one])
    ]
    for position, each in enumerate([*order, *next(waiting, [])], start=1):
        if isinstance(each, PrintingChange):
            each.position = position
        elif each.position != position:
            plan.positions[each.id] = position
