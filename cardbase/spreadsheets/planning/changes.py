"""What a card's rows change about it and about its printings."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from operator import attrgetter

from cardbase.core.files.picture_names import is_address, picture_paths
from cardbase.spreadsheets.card_rows.rows import CardRow, Values
from cardbase.spreadsheets.matching.absent_printings import AbsentPrintings
from cardbase.spreadsheets.matching.by_identity import Match
from cardbase.spreadsheets.matching.likeness import comparable
from cardbase.spreadsheets.matching.names import SheetNames
from cardbase.spreadsheets.matching.printings import (
    group_repeats,
    group_rows,
    pair_printings,
    printing_values,
)
from cardbase.spreadsheets.planning.absent_columns import AbsentColumns
from cardbase.spreadsheets.planning.options import ImportOptions
from cardbase.spreadsheets.planning.order import Placed
from cardbase.spreadsheets.planning.plans import CardChange, Plan, PrintingChange
from cardbase.spreadsheets.planning.tags import Phrases
from rules import Card, Game, Printing
from rules.folding import fold
from rules.model.fields import Value, plain_text

_NOT_FIELDS = ("aliases", "retired")
_PICTURES = ("art", "image")
_NO_CARD = Card(0, "")


class ChangePlanner:
    def __init__(
        self,
        game: Game,
        options: ImportOptions,
        names: SheetNames,
        absent: AbsentPrintings,
        plan: Plan,
    ) -> None:
        self.placed: dict[int, Placed] = {}  # By the place of its first row.
        self.absent_columns = AbsentColumns(game)
        self._game, self._options, self._names, self._plan = game, options, names, plan
        self._phrases, self._coverage, self._absent = Phrases(game), names.coverage, absent
        self._tells_sheets_apart = game.keep_cells and not options.exact_names

    def add(self, match: Match) -> None:
        card, plan = match.card, self._plan
        if card and not match.rows:
            if not card.retired:
                plan.absent.append(card)
                if left := [
                    PrintingChange(*each) for each in self._absent.of_absent_card(card).items()
                ]:
                    plan.changed.append(CardChange(card, card.name, {}, left))
            return
        change = self._card_change(match)
        if card is None:
            plan.added.append(change)
            return
        if self._options.add_only:
            altered = [each for each in change.printings if each.printing]
            if change.alters_card or altered:
                plan.withheld.append(replace(change, name=card.name, printings=altered))
            new = [each for each in change.printings if not each.printing]
            change = CardChange(card, card.name, {}, new)
        if change.alters_card or change.printings:
            plan.changed.append(change)
        else:
            plan.unchanged.append(card)

    def _card_change(self, match: Match) -> CardChange:
        card, options = match.card or _NO_CARD, self._options
        values = self._merge(match.rows, attrgetter("card"))
        self._phrases.add_keywords(values, match.card)
        # A game may have fields of its own under these names.
        extras = {
            n: values.pop(n) for n in _NOT_FIELDS if n in values and n not in self._game.fields
        }
        # Being in a sheet brings a card back, but reloading a game folder leaves it hidden.
        retired = bool(extras.get("retired", card.retired and options.exact_names))
        printings = self._printing_changes(match, values)
        change = CardChange(match.card, match.name, _differences(values, card.values), printings)
        if retired != card.retired:
            change.retired = retired
        if isinstance(aliases := extras.get("aliases"), tuple):
            change.new_aliases = tuple(n for n in aliases if n not in (match.name, *card.aliases))
        name = match.rows[0].name if options.add_only else match.name
        if (
            match.card
            and name != card.name
            and (not options.add_only or fold(name) != fold(card.name))
        ):
            change.values["name"] = name
        return change

    def _printing_changes(self, match: Match, card_values: Values) -> list[PrintingChange]:
        groups, wanted = self._wanted_printings(match.rows)
        card = match.card or _NO_CARD
        pairs = self._paired(wanted, card.printings)
        pairs |= self._absent.moved(card, wanted, pairs)
        changes = []
        for place, (rows, values) in enumerate(zip(groups, wanted, strict=True)):
            printing = pairs.get(place)
            changed = self._unlike(values, printing) if printing else values
            if printing and changed and self._is_reprint(match, values, changed, printing):
                printing, changed = None, values
                del pairs[place]
            change = PrintingChange(printing, changed)
            if self._game.keep_cells:
                change.written = self._written(rows[0], match, card_values, printing)
                self.placed[rows[0].place] = printing or change
            if not printing or change.values or change.written:
                changes.append(change)
        if match.card:
            paired = ((each.values, wanted[place]) for place, each in pairs.items())
            self.absent_columns.count([(card.values, card_values), *paired])
        leaving = self._absent.leaving(card, pairs)
        return changes + [PrintingChange(each, values) for each, values in leaving.items()]

    def _paired(self, wanted: Sequence[Values], known: Sequence[Printing]) -> dict[int, Printing]:
        if self._tells_sheets_apart and len(known) > len(wanted):
            # A row that fits several takes one that is in the box, and of its own sheet.
            others = self._coverage.of_other_sheets
            known = sorted(known, key=lambda each: (each in others, not each.copies))
        return pair_printings(
            wanted, known, add_only=self._options.add_only, by_id=not self._names.ids_shifted
        )

    def _is_reprint(self, match: Match, values: Values, changed: Values, of: Printing) -> bool:
        """A further set replaces nothing that a printing has, unless an id or an option says so."""
        if not self._tells_sheets_apart or self._options.replace_printings:
            return False
        if of.key and values.get("id") == of.key:
            return False
        known = printing_values(of)
        replaces = any(known.get(name) is not None for name in changed)
        is_same = fold(match.name) in map(fold, self._options.same)
        return replaces and not is_same and self._coverage.is_further_set

    def _wanted_printings(self, rows: list[CardRow]) -> tuple[list[list[CardRow]], list[Values]]:
        if self._game.keep_cells:
            groups = group_repeats(rows)
            counted = self._options.count_rows and self._coverage.is_revision
            return groups, [
                {"copies": len(each)} | each[0].printing
                if counted or each[1:]
                else each[0].printing
                for each in groups
            ]
        # A game folder has a row for each printing, also for two that a merge has made alike.
        groups = group_rows(rows, alike_too=not self._options.exact_names)
        for first, *others in groups:
            self._plan.notices += [
                row.problem("row_repeated", name=row.name, row=first.line)
                for row in others
                if row.file == first.file and (row.name, row.card) == (first.name, first.card)
            ]
        return groups, [self._merge(each, attrgetter("printing")) for each in groups]

    def _unlike(self, values: Values, printing: Printing) -> Values:
        """Give what differs. An uploaded picture yields only to another that the game has."""
        known = printing_values(printing)
        changed = _differences(values, known)
        for name in _PICTURES:
            replaced = changed.get(name) and (
                self._options.exact_names or self._is_stored(changed[name])
            )
            if name in changed and self._is_stored(known[name]) and not replaced:
                del changed[name]
        return changed

    def _is_stored(self, picture: object) -> bool:
        """A fetched picture does not count: it comes and goes with the address in its cell."""
        if not isinstance(picture, str) or is_address(picture):
            return False
        return any(path in self._options.pictures for path in picture_paths(picture))

    def _written(
        self, row: CardRow, match: Match, card_values: Values, printing: Printing | None
    ) -> dict[str, tuple[str, str] | None]:
        """Give the row's cells that are typed otherwise than the printing has them."""
        written, name = dict(row.written), match.name
        if row.name != name or "name" in written:
            written["name"] = (written["name"][0] if "name" in written else row.name, name)
        for field in written.keys() & card_values.keys():
            # Tags that were sorted, or phrases, have made the value more than its cell.
            if written[field][1] != plain_text(self._game.fields[field], card_values[field]):
                del written[field]
        for field, value in row.card.items() if row.card is not card_values else ():
            kept = card_values.get(field)
            is_retyped = value != kept and comparable(value) == comparable(kept)
            if is_retyped and field in self._game.fields:
                typed = row.written.get(field, (plain_text(self._game.fields[field], value),))[0]
                written[field] = typed, plain_text(self._game.fields[field], card_values[field])
        known = printing.written if printing else {}
        given = (n for n in known if n == "name" or n in row.card or n in row.printing)
        # A cell is stored with the name that it stood for, so a rename stores it again.
        is_renamed = match.card is not None and match.card.name != name
        return {n: None for n in given if n not in written} | {
            field: pair
            for field, pair in written.items()
            if pair[0] != known.get(field) or (field == "name" and is_renamed)
        }

    def _merge(self, rows: Sequence[CardRow], part: Callable[[CardRow], Values]) -> Values:
        """Where rows disagree, the first value that is not blank holds."""
        if len(rows) == 1:
            return part(rows[0])
        merged: Values = {}
        givers: dict[str, CardRow] = {}
        for row in rows:
            for name, value in part(row).items():
                if merged.get(name) is None:
                    merged[name], givers[name] = value, row
                elif value is not None and comparable(value) != comparable(merged[name]):
                    first = givers[name]
                    code = "rows_disagree" if first.file == row.file else "files_disagree"
                    problem = row.problem(code, name=row.name, row=first.line, file=first.file)
                    column = self._plan.columns[row.file].get(name, name)
                    self._plan.notices.append(problem.at(column=column))
        return merged


def _differences(values: Values, known: Mapping[str, Value | None]) -> Values:
    return {name: value for name, value in values.items() if value != known.get(name)}
