"""Matching rows to cards in a game with `keep_cells`, where rows that differ are different cards.

No known card is overwritten by one that looks like another. Such a row raises a question, and is
a new card until somebody answers it, unless it has taken the card's place in the card's own sheet.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from functools import cached_property
from operator import attrgetter

from cardbase.spreadsheets.card_rows.rows import CardRow, Values
from cardbase.spreadsheets.matching.by_identity import Match
from cardbase.spreadsheets.matching.likeness import (
    content,
    differences,
    fields_in_use,
    resemblance,
)
from cardbase.spreadsheets.matching.names import SheetNames
from cardbase.spreadsheets.matching.sheet_cards import MOST_COMPARED, SheetCard, sheet_cards
from cardbase.spreadsheets.planning.options import OPTION_NAMES, ImportOptions
from cardbase.spreadsheets.planning.plans import Plan, Question
from rules import Card, CardPool
from rules.folding import fold, tidy

_ALIKE = 0.5

_Pair = tuple[SheetCard, Card]


class ContentMatcher:
    def __init__(
        self, pool: CardPool, options: ImportOptions, names: SheetNames, plan: Plan
    ) -> None:
        self._pool, self._options, self._names, self._plan = pool, options, names, plan
        self._identity = pool.game.identity[1:]
        self._apart = set(map(tidy, options.apart))
        self._same, self._distinct = set(map(fold, options.same)), set(map(fold, options.distinct))
        self._taken: set[Card] = set()
        self._uses_in_sheet = Counter[str]()  # How many of its cards have each name.
        self._coverage = names.coverage
        self._namesakes: defaultdict[str, list[Card]] = defaultdict(list)
        # Cards in use come first, so that they win over retired ones of the same name.
        for card in sorted(pool.cards, key=lambda card: (card.retired, card.id)):
            self._namesakes[self._spelling(names.renamed.get(card, card.name))].append(card)

    def match(self, rows: Sequence[CardRow]) -> list[Match]:
        """Give the sheet's cards in its order, and then the known cards that it lacks."""
        found = sheet_cards(rows, self._identity, self._spelling, self._plan.notices)
        if self._pool.cards:
            self._uses_in_sheet.update(self._spelling(each.rows[0].name) for each in found)
            self._match_unchanged(found, attrgetter("values"))
            # A new column changes every row, and makes none of them another card.
            left = (each for each in found if not each.card and any(self._telling(each).values()))
            self._match_unchanged(left, self._telling)
            self._match_by_id(each for each in found if not each.card)
            self._match_changed([each for each in found if not each.card])
        absent = (card for card in self._pool.cards if card not in self._taken)
        return [*map(self._as_match, found), *(Match(card, card.name) for card in absent)]

    def _as_match(self, found: SheetCard) -> Match:
        card, name = found.card, found.rows[0].name
        if card and not self._options.exact_names:
            name = found.name or self._names.renamed.get(card, card.name)
        return Match(card, name, found.rows)

    def _spelling(self, name: str) -> str:
        return name if name in self._apart else fold(name)

    def _match_unchanged(
        self, found: Iterable[SheetCard], compared: Callable[[SheetCard], Values]
    ) -> None:
        indexes: dict[Hashable, dict[Hashable, list[Card]]] = {}
        for each in found:
            name = self._spelling(each.rows[0].name)
            cards, values = self._namesakes.get(name, []), compared(each)
            if len(cards) > 1:
                if (key := (name, *values)) not in indexes:
                    indexes[key] = defaultdict(list)
                    for card in cards:
                        indexes[key][content({n: card.get(n) for n in values})].append(card)
                cards = indexes[key][content(values)]
            equal = [card for card in self._free(cards) if not differences(values, card)]
            if equal:
                self._take(each, max(equal, key=lambda card: self._shares_printing(each, card)))

    def _match_by_id(self, found: Iterable[SheetCard]) -> None:
        for each in found if not self._names.ids_shifted else ():
            card = next(filter(None, map(self._names.ids.card_of, each.rows)), None)
            if card is None or card in self._taken:
                continue
            name = each.rows[0].name
            same_name = fold(name) == fold(self._names.renamed.get(card, card.name))
            trusted = self._options.allow_renames or self._options.exact_names
            alike = resemblance(self._telling(each), card, name) >= _ALIKE
            alike = alike and not self._coverage.is_further_set
            slight = same_name and (card in self._names.renamed or self._is_slight(each, card))
            if trusted or slight or (alike and not same_name) or self._ask(each, card, same_name):
                self._take(each, card)
                each.name = "" if same_name or self._options.add_only else name

    def _match_changed(self, found: list[SheetCard]) -> None:
        """Pair the rows and the cards of one name that are left, the most alike first."""
        pairs = [
            ((self._keeps_identity(each, card), resemblance(self._telling(each), card)), each, card)
            for each in found
            for card in self._free(self._namesakes.get(self._spelling(each.rows[0].name), ()))
        ]
        doubts = self._doubts([(each, card) for (keeps, _), each, card in pairs if keeps])
        asked: set[SheetCard] = set()
        for (keeps, _), each, card in sorted(pairs, key=lambda pair: pair[0], reverse=True):
            if each.card or card in self._taken or each in asked:
                continue
            in_place = keeps and (self._shares_printing(each, card) or self._has_moved(each, card))
            is_edit = (keeps and self._options.exact_names) or (
                in_place and self._is_slight(each, card) and (each, card) not in doubts
            )
            if card in self._names.renamed or is_edit:
                self._take(each, card)
            elif keeps or self._coverage.is_revision or fold(each.rows[0].name) in self._same:
                asked.add(each)
                presumed = in_place and doubts.get((each, card), self._replaces(each, card))
                if self._ask(each, card, presumed or (not keeps and self._is_regraded(each, card))):
                    self._take(each, card)

    def _doubts(self, pairs: list[_Pair]) -> dict[_Pair, bool]:
        """Give the pairs that may be two cards, however alike, each with whether it is likely one.

        Cards that share a name may differ in one figure. Such a difference is an edit only in a
        sheet that leaves most of the cards which it names as they are, and never in a further set.
        """
        if pairs and self._coverage.is_further_set:
            return {pair: False for pair in pairs if self._differ(*pair)}
        rivals = Counter(side for pair in pairs for side in pair)
        crowded = [(each, card) for each, card in pairs if rivals[each] > 1 or rivals[card] > 1]
        if not crowded:
            return {}
        equal = {pair for pair in pairs if not self._differ(*pair)}
        kept = self._taken | {card for _, card in equal}
        if 2 * len(kept) >= len(kept | {card for _, card in pairs}):
            return {}
        rows = {each for each, _ in crowded}
        even = {each for each, card in crowded if rivals[each] == rivals[card]}
        # In a further set, a name may have as many rows as cards by chance.
        likely = even if 2 * len(even) > len(rows) else set()
        return {pair: pair[0] in likely for pair in crowded if pair not in equal}

    def _differ(self, found: SheetCard, card: Card) -> bool:
        return bool(differences(self._telling(found), card))

    def _is_slight(self, found: SheetCard, card: Card) -> bool:
        values = self._telling(found)
        return len(differences(values, card)) < 2 or resemblance(values, card) >= _ALIKE

    def _replaces(self, found: SheetCard, card: Card) -> bool:
        """Whether the row stands where the card stood, in a new version of the same sheet."""
        editions = (None, "", *card.terms("edition"))
        return self._coverage.is_revision and found.rows[0].edition in editions

    def _is_regraded(self, found: SheetCard, card: Card) -> bool:
        """Whether only its level or the like has changed, while most other cards keep theirs.

        Where several rows or cards have the name, that field does tell cards apart.
        """
        name = self._spelling(found.rows[0].name)
        if len(self._namesakes[name]) > 1 or self._uses_in_sheet[name] > 1:
            return False
        if not (self._replaces(found, card) and self._shares_printing(found, card)):
            return False
        keeps_most = 2 * len(self._taken) >= self._uses_in_sheet.total()
        changed = differences(found.values, card).keys()
        if any(map(card.get, changed & self._identity)):
            return keeps_most and self._is_slight(found, card)
        return keeps_most  # It only fills in a blank.

    def _ask(self, found: SheetCard, card: Card, presumed: bool) -> bool:
        """Record the question, and give whether the row is that card."""
        row, label = found.rows[0], self._pool.names.label(card)
        name = fold(row.name)
        answer = "same" if name in self._same else "distinct" if name in self._distinct else ""
        values = differences({"name": row.name} | found.values, card)
        self._plan.questions.append(
            Question(row.name, row.file, row.line, card, label, values, answer, presumed)
        )
        if not answer and not presumed:
            notice = row.problem("taken_as_another", name=row.name, other=label, **OPTION_NAMES)
            self._plan.notices.append(notice)
        return answer == "same" if answer else presumed

    def _telling(self, found: SheetCard) -> Values:
        return {name: value for name, value in found.values.items() if name in self._fields_in_use}

    @cached_property
    def _fields_in_use(self) -> set[str]:
        """A revision that fills a level which no card has tells no two cards apart by it."""
        identity = () if self._coverage.is_revision else self._identity
        return {*identity, *fields_in_use(self._pool.cards)}

    def _keeps_identity(self, found: SheetCard, card: Card) -> bool:
        return differences(found.values, card).keys().isdisjoint(self._identity)

    def _shares_printing(self, found: SheetCard, card: Card) -> bool:
        """Whether some row may be one of the card's printings, by its edition and its id."""
        by_id = not self._names.ids_shifted
        return not card.printings or any(
            (not row.edition or known.edition in ("", row.edition))
            and (not by_id or not row.key or known.key in ("", row.key))
            for row in found.rows[:MOST_COMPARED]
            for known in card.printings
        )

    def _has_moved(self, found: SheetCard, card: Card) -> bool:
        return not self._options.exact_names and self._coverage.has_moved(card, found.rows)

    def _free(self, cards: Iterable[Card]) -> list[Card]:
        return [card for card in cards if card not in self._taken][:MOST_COMPARED]

    def _take(self, found: SheetCard, card: Card) -> None:
        found.card = card
        self._taken.add(card)
