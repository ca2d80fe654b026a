"""The rows of a sheet that share a name, and the different cards among them."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain, islice

from cardbase.spreadsheets.planning.plans import Plan
from cardbase.spreadsheets.proposals.sheets import Sheet
from cardbase.workshop.new_game.creating import Blueprint
from cardbase.workshop.new_game.samples import cut_tables
from rules.folding import fold

_MOST_EXAMPLES = 5
_MOST_ROWS_PLANNED = 300  # This is worked out again at every change of a choice.


@dataclass(frozen=True)
class Namesakes:
    counts: dict[str, int]  # Of different cards, by the name that they share.
    is_partial: bool  # Whether rows were left unread.

    @property
    def examples(self) -> list[tuple[str, int]]:
        return list(islice(self.counts.items(), _MOST_EXAMPLES))


class SharedNames:
    def __init__(self, sheet: Sheet, name_header: str) -> None:
        places = defaultdict(list)
        for place, name in enumerate(sheet.cells.get(name_header, ())):
            places[fold(name)].append(place)
        # Each name's rows, with the headers under which they differ.
        self._groups = [
            (group, _varying(sheet, group) - {name_header})
            for name, group in places.items()
            if name and group[1:]
        ]
        self.varying = {header for _group, headers in self._groups for header in headers}

    def namesakes(self, blueprint: Blueprint) -> Namesakes | None:
        """Gives None while those rows cannot be read."""
        telling = {c.header for c in blueprint.columns if c.of_card or c.identifies}
        groups = (group for group, headers in self._groups if headers & telling)
        places = chain.from_iterable(groups)
        tables = cut_tables(blueprint.sheet, list(islice(places, _MOST_ROWS_PLANNED)))
        plan = blueprint.rehearse(tables) if tables else Plan()
        counts = blueprint.namesakes(plan)
        if plan.errors and not counts:
            return None
        return Namesakes(counts, next(places, None) is not None)


def _varying(sheet: Sheet, places: Sequence[int]) -> set[str]:
    return {h for h, cells in sheet.cells.items() if len({cells[at] for at in places}) > 1}
