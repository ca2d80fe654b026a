"""A deck's unknown lines in the middle of a change. No step has to look through them all."""

from collections import defaultdict
from typing import Any

import rules
from decks.models import Deck, UnknownLine
from decks.store.bounds import line_size
from decks.store.checking import LINE_COLUMNS, read_line
from decks.store.steps import LARGEST
from decks.store.undoing import Effect


class KeptLines:
    def __init__(self, deck: Deck) -> None:
        self._deck = deck
        self.old = list(deck.unknown_lines.all())
        self._by_number: dict[int, UnknownLine] = {}
        self._numbers_by_text: defaultdict[str, dict[int, None]] = defaultdict(dict)
        self._leaps: dict[int, int] = {}  # From a number that is taken to one that may be free.
        for line in self.old:
            self._put(line)

    def __len__(self) -> int:
        return len(self._by_number)

    def in_order(self) -> list[rules.UnknownLine]:
        return [
            read_line(**_columns(self._by_number[number])) for number in sorted(self._by_number)
        ]

    def sizes(self) -> tuple[int, int]:
        """Their bytes before the change, and now."""
        before, now = (
            sum(line_size(line.text, line.suggestions) for line in lines)
            for lines in (self.old, self._by_number.values())
        )
        return before, now

    def keep(self, columns: dict[str, Any]) -> None:
        self._put(UnknownLine(deck_id=self._deck.pk, **columns))

    def drop(self, number: int) -> UnknownLine | None:
        """None if another tab has dealt with the line already."""
        if line := self._by_number.pop(number, None):
            del self._numbers_by_text[line.text][number]
        return line

    def drop_last(self, text: str) -> None:
        if numbers := self._numbers_by_text[text]:
            del self._by_number[numbers.popitem()[0]]

    def save(self) -> list[Effect]:
        remaining = {line.pk for line in self._by_number.values()}
        dropped = [line for line in self.old if line.pk not in remaining]
        kept = [line for line in self._by_number.values() if line.pk is None]
        gone, come = list(map(_columns, dropped)), list(map(_columns, kept))
        if gone == come:
            return []
        UnknownLine.objects.filter(pk__in=[line.pk for line in dropped]).delete()
        UnknownLine.objects.bulk_create(kept)
        return [
            {"unknown": line, "count": count}
            for lines, count in ((gone, -1), (come, 1))
            for line in lines
        ]

    def _put(self, line: UnknownLine) -> None:
        line.line = self._free_number(line.line)
        self._by_number[line.line] = line
        self._numbers_by_text[line.text][line.line] = None

    def _free_number(self, number: int) -> int:
        """A later step names a line by its number, so two lines may not share one."""
        passed = []
        while number in self._by_number:
            passed.append(number)
            number = self._leaps.get(number, number % LARGEST + 1)
        self._leaps.update(dict.fromkeys(passed, number))
        return number


def _columns(line: UnknownLine) -> dict[str, Any]:
    return {name: getattr(line, name) for name in LINE_COLUMNS}
