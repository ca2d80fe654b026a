"""The printings that a card has and its rows are not: moved, removed, or another sheet's."""

from collections.abc import Collection, Iterator, Mapping, Sequence

from cardbase.spreadsheets.card_rows.rows import CardRow, Values
from cardbase.spreadsheets.matching.coverage import Coverage
from cardbase.spreadsheets.matching.printings import pair_printings, printing_values
from cardbase.spreadsheets.matching.strayed_rows import StrayedRows
from cardbase.spreadsheets.planning.options import ImportOptions, OptionName
from rules import Card, Game, Printing, Problem
from rules.folding import fold


class AbsentPrintings:
    def __init__(
        self,
        game: Game,
        options: ImportOptions,
        coverage: Coverage,
        strayed: StrayedRows,
        skipped: Collection[str],
    ) -> None:
        """`skipped` holds the names in the bad rows, whose printings are still in the sheet."""
        self._keep_cells, self._options, self._coverage = game.keep_cells, options, coverage
        self._guesses = game.keep_cells and not options.exact_names and not options.add_only
        # Whoever retires what the sheets lack says that they are the whole game.
        self._is_whole = self._guesses and options.retire_absent
        self._strayed = strayed
        self._skipped = set(map(fold, skipped))
        self._staying: list[Card] = []  # One for each printing that may have left the sheet.

    def moved(
        self, card: Card, wanted: Sequence[Values], pairs: Mapping[int, Printing]
    ) -> dict[int, Printing]:
        """Pair the other rows with printings that left the sheet, as when an id is changed."""
        if len(pairs) == min(len(wanted), len(card.printings)) or fold(card.name) in self._skipped:
            return {}
        lost = _absent(card, pairs)
        if not self._replaces(card):
            editions = {values.get("edition") for values in wanted}
            lost = [each for each in lost if self._guesses and self._has_left(each, editions)]
        places = [at for at in range(len(wanted)) if at not in pairs]
        unfiled = [{n: v for n, v in wanted[at].items() if n != "edition"} for at in places]
        found = pair_printings(unfiled, lost, add_only=False, by_id=False)
        return {places[at]: printing for at, printing in found.items()}

    def leaving(self, card: Card, pairs: Mapping[int, Printing]) -> dict[Printing, Values]:
        """Give those that leave the box, with their changes. No import removes a printing."""
        if len(pairs) == len(card.printings):
            return {}
        absent, coverage = [each for each in _absent(card, pairs) if each.copies], self._coverage
        if self._replaces(card):
            return {each: {"copies": 0} for each in absent}
        if not self._keep_cells:
            return {}
        if card.id in self._options.parted_cards:
            gone = _given_up(self._strayed.sources(card, absent))
            return {each: gone.get(each, {"copies": 0}) for each in absent}
        own = [each for each in absent if each not in coverage.of_other_sheets]
        kept = set(map(_look, pairs.values()))
        repeats = (each for each in own if _look(each) in kept and coverage.is_revision)
        leaving: dict[Printing, Values] = {each: {"copies": 0} for each in repeats}
        if self._guesses and fold(card.name) not in self._skipped:
            lost = [each for each in own if each not in leaving and coverage.has_lost(each)]
            leaving |= _given_up(self._strayed.sources(card, lost))
            if self._is_whole:
                return {each: leaving.get(each, {"copies": 0}) for each in absent}
            others = (each for each in own if each not in leaving)
            self._staying += [card for each in others if coverage.may_have_lost(each)]
        return leaving

    def of_absent_card(self, card: Card) -> dict[Printing, Values]:
        """Give those whose rows have become a namesake's, as when a slip in one is corrected."""
        if not self._guesses or self._is_whole or not self._coverage.names(card):
            return {}
        lost = [each for each in card.printings if each.copies and self._coverage.has_lost(each)]
        return _given_up(self._strayed.sources(card, lost, to_known=True))

    def notices(self) -> Iterator[Problem]:
        if self._staying:
            values = {"count": len(self._staying), "name": self._staying[0].name}
            option = {"replace_printings": OptionName("--replace-printings")}
            yield Problem("printings_absent", values | option)

    def _has_left(self, printing: Printing, editions: Collection[object]) -> bool:
        """`editions` holds those of the card's rows. A reprint in another is no move."""
        in_place = None in editions or printing.values.get("edition") in editions
        return (self._is_whole and in_place) or self._coverage.has_lost(printing)

    def _replaces(self, card: Card) -> bool:
        is_asked = self._options.replace_printings and not self._options.add_only
        return is_asked and fold(card.name) not in self._skipped


def _given_up(rows: Mapping[Printing, CardRow]) -> dict[Printing, Values]:
    """An id goes with its row, or a decklist's id would name two cards."""
    return {
        each: {"copies": 0} | ({"id": None} if row.key and each.key else {})
        for each, row in rows.items()
    }


def _absent(card: Card, pairs: Mapping[int, Printing]) -> list[Printing]:
    paired = set(pairs.values())
    return [each for each in card.printings if each not in paired]


def _look(printing: Printing) -> object:
    return frozenset((printing_values(printing) | {"copies": None}).items())
