"""The cards that a card names: the one on its other side, and the tokens that it makes."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cached_property

from rules.folding import fold, tidy
from rules.model.cards import Card, Printing
from rules.model.fields import Field, Kind
from rules.model.game import Game
from rules.names import Names

REVERSE, TOKENS = "reverse", "tokens"
# A card keeps these cells among its values, as they were typed.
_FIELDS = (Field(REVERSE, Kind.TEXT, "Reverse"), Field(TOKENS, Kind.TEXT, "Tokens"))
LINK_FIELDS = {each.name: each for each in _FIELDS}

_SEPARATORS = re.compile(r"[\n;|]")
_COUNT = re.compile(r"^\d+\s*[x×]?\s+|\s+[x×]\s*\d+$")
_MOST_COMMAS_IN_A_NAME = 3


def link_fields(game: Game) -> dict[str, Field]:
    """Give the link columns, but for one whose name the game has given to a field of its own."""
    return {name: each for name, each in LINK_FIELDS.items() if name not in game.fields}


class Links:
    """Finds linked cards by name, alias or id, so that a link outlives a rename or a merge."""

    def __init__(self, names: Names) -> None:
        self._names, self._columns = names, link_fields(names.game)

    def cell(self, card: Card, column: str) -> str:
        return str(card.values.get(column, "")) if column in self._columns else ""

    def reverse_of(self, card: Card) -> Card | None:
        """The card that this one names, or else the only one that names it."""
        if named := self.named_reverse(card):
            return named
        fronts = self._fronts.get(card, ())
        return fronts[0] if len(fronts) == 1 else None

    def other_side(
        self, card: Card, printing: Printing | None = None
    ) -> tuple[Card, Printing | None] | None:
        """Give the reverse, in the same edition if it has a printing there."""
        if (reverse := self.reverse_of(card)) is None:
            return None
        printing = printing or next(iter(card.printings), None)
        same = (p for p in reverse.printings if printing and p.edition == printing.edition)
        return reverse, next(same, None)

    def named_reverse(self, card: Card) -> Card | None:
        cell = self.cell(card, REVERSE)
        return self._find(cell, card) if cell else None

    @cached_property
    def has_tokens(self) -> bool:
        return any(self.cell(card, TOKENS) for card in self._names.cards)

    def tokens_of(self, card: Card) -> list[Card]:
        found = (token for _, token in self._read_list(self.cell(card, TOKENS), card) if token)
        return list(dict.fromkeys(found))

    def tokens_for(self, cards: Iterable[Card]) -> list[Card]:
        """List once each token that these cards make on either side, and that those tokens make."""
        queue = list(dict.fromkeys(cards))
        seen = set(queue)
        tokens: dict[Card, None] = {}
        for card in queue:
            for side in filter(None, (card, self.reverse_of(card))):
                for token in self.tokens_of(side):
                    if self.reverse_of(token) not in tokens:
                        tokens[token] = None
                    if token not in seen:
                        seen.add(token)
                        queue.append(token)
        return list(tokens)

    def unknown(self, card: Card, column: str) -> list[str]:
        """List what a link cell says that names no other card."""
        cell = self.cell(card, column)
        read = self._read_list(cell, card) if column == TOKENS else [(cell, self._find(cell, card))]
        texts = [tidy(text) for text, found in read if not found and _says_something(text)]
        # A card may well make copies of itself.
        return [text for text in texts if column == REVERSE or fold(text) != fold(card.name)]

    def _read_list(self, cell: str, card: Card) -> Iterator[tuple[str, Card | None]]:
        """A comma parts two names, unless a card has it in its name."""
        for part in _SEPARATORS.split(cell) if cell else ():
            pieces, start = part.split(","), 0
            while start < len(pieces):
                for end in range(min(start + _MOST_COMMAS_IN_A_NAME + 1, len(pieces)), start, -1):
                    text = ",".join(pieces[start:end]).strip()
                    if found := self._find(text, card) or self._find(_COUNT.sub("", text), card):
                        break
                yield text, found
                start = end

    def _find(self, text: str, card: Card) -> Card | None:
        """Among namesakes, take one from the card's own edition."""
        found = self._names.find(text := tidy(text))
        if not found and not text.isdecimal():  # A bare number is more often a count than an id.
            found = [each for each, _ in self._names.find_id(text)]
        others, editions = [each for each in found if each is not card], set(card.terms("edition"))
        return min(others, key=lambda c: editions.isdisjoint(c.terms("edition")), default=None)

    @cached_property
    def _fronts(self) -> dict[Card, list[Card]]:
        fronts = defaultdict(list)
        for card in self._names.cards:
            if REVERSE in card.values and not card.retired and (named := self.named_reverse(card)):
                fronts[named].append(card)
        return fronts


def _says_something(text: str) -> bool:
    return any(map(str.isalnum, text)) and fold(text) != "n/a"
