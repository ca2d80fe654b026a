"""Finding cards by what people type."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property
from itertools import chain, islice, takewhile

from rules.folding import closest, fold, squash, tidy, unpadded
from rules.model.cards import Card, Printing
from rules.model.game import Game
from rules.namesakes import marked_names, shared_labels

_Lookup = dict[str, list[Card]]
_IdLookup = dict[str, list[tuple[Card, Printing]]]
_LONGEST_NEAR_MISS = 200


class Names:
    def __init__(self, game: Game, cards: Sequence[Card]) -> None:
        self.game = game
        self.cards = cards

    def label(self, card: Card) -> str:
        """The card's name, with what sets it apart where several cards share it."""
        return self._shared_labels.get(card, card.name)

    def find(self, text: str, *, loosely: bool = True) -> list[Card]:
        """The cards that `text` names: several where they share it, and none for a near miss.

        The last steps, which `loosely` allows, take any of a card's marks, and ignore spaces
        and punctuation.
        """
        found = self._exact.get(tidy(text)) or self._folded.get(fold(text))
        if found or not loosely:
            return found or []
        if text.endswith(")") and (found := self._marked.get(fold(text))):
            return found
        found = self._squashed.get(key := squash(text)) or self._in_full.get(key, [])
        return found if len({card.name for card in found}) == 1 else []

    def find_id(self, text: str) -> list[tuple[Card, Printing]]:
        """The printings whose `id` this is. Programs drop a number's leading zeros, or add some."""
        key = fold(text)
        if key.isdecimal() and not key.isascii():
            key = "".join(str(int(digit)) for digit in key)
        return self._by_id.get(key) or self._by_id.get(_number_or_code(key), [])

    def suggest(self, text: str, limit: int = 3) -> list[Card]:
        """Cards that `text` may be a slip for, or a part of."""
        folded = fold(text)[:_LONGEST_NEAR_MISS]
        near = closest(folded, self._sorted_keys, limit)
        containing = self._containing(folded) if len(folded) > 2 else ()
        return self._first_cards(chain(near, containing), limit)

    def complete(self, text: str, limit: int = 10) -> list[Card]:
        """Cards whose name starts with `text`, then those that have it further in."""
        folded, keys = fold(text), self._sorted_keys
        if not folded:
            return []
        onward = (keys[place] for place in range(bisect_left(keys, folded), len(keys)))
        starting = takewhile(lambda key: key.startswith(folded), onward)
        word = f" {folded}"
        return self._first_cards(
            chain(starting, self._containing(word), self._containing(folded)), limit
        )

    def has_variants(self, name: str) -> bool:
        """Whether some card is written as this name and something in brackets."""
        return self.any_starts_with(f"{name} (")

    def any_starts_with(self, text: str) -> bool:
        start, keys = fold(text), self._sorted_keys
        place = bisect_left(keys, start)
        return place < len(keys) and keys[place].startswith(start)

    def has_numbered(self, name: str, bracket: str = "") -> bool:
        """Whether some card is written as this name and a number, perhaps after a bracket."""
        start, keys = f"{fold(name)} {bracket}", self._sorted_keys
        return bisect_left(keys, f"{start}0") < bisect_left(keys, f"{start}:")

    @property
    def has_ids(self) -> bool:
        return bool(self._by_id)

    def _containing(self, part: str) -> Iterator[str]:
        return (key for key in self._sorted_keys if part in key)

    def _first_cards(self, keys: Iterable[str], limit: int) -> list[Card]:
        found: dict[Card, None] = {}
        for key in keys:
            found.update(dict.fromkeys(card for card in self._folded[key] if not card.retired))
            if len(found) >= limit:
                break
        return list(islice(found, limit))

    @cached_property
    def _shared_labels(self) -> dict[Card, str]:
        return shared_labels(self.game, self.cards)

    @cached_property
    def _marked(self) -> _Lookup:
        """Every label that a card has had or may get, as its namesakes come and go."""
        lookup: _Lookup = defaultdict(list)
        for card in self.cards if self.game.keep_cells else ():
            names = (card.name, *card.aliases)
            for key in {fold(each) for n in names for each in marked_names(self.game, card, n)}:
                lookup[key].append(card)
        return lookup

    @cached_property
    def _in_full(self) -> _Lookup:
        """Cards by name and identity values, as in `Vey - The Bold`, with namesakes or without."""
        lookup: _Lookup = defaultdict(list)
        for card in self.cards if self.game.identity[1:] else ():
            lookup[squash(next(marked_names(self.game, card, card.name)))].append(card)
        lookup.pop("", None)
        return lookup

    @cached_property
    def _by_id(self) -> _IdLookup:
        """Printings by id. An id as it is written beats one without its zeros."""
        lookup: _IdLookup = {}
        for retired in (True, False):
            cards = (card for card in self.cards if card.retired is retired)
            keyed = [(fold(p.key), card, p) for card in cards for p in card.printings if p.key]
            for key_of in (_number_or_code, str):
                layer: _IdLookup = defaultdict(list)
                for key, card, printing in keyed:
                    layer[key_of(key)].append((card, printing))
                lookup.update(layer)
        return lookup

    @cached_property
    def _exact(self) -> _Lookup:
        return self._lookup(str)

    @cached_property
    def _folded(self) -> _Lookup:
        return self._lookup(fold)

    @cached_property
    def _squashed(self) -> _Lookup:
        return self._lookup(squash)

    @cached_property
    def _sorted_keys(self) -> list[str]:
        return sorted(self._folded)

    def _lookup(self, key_of: Callable[[str], str]) -> _Lookup:
        """Cards by key. A name beats an alias, and a card in use beats a retired one."""
        lookup: _Lookup = {}
        for retired in (True, False):
            cards = [card for card in self.cards if card.retired is retired]
            for spellings in (
                ((alias, card) for card in cards for alias in card.aliases),
                ((label, c) for c, label in self._shared_labels.items() if c.retired is retired),
                ((card.name, card) for card in cards),
            ):
                layer: _Lookup = defaultdict(list)
                for spelling, card in spellings:
                    # A card's spellings come one after another.
                    if not (named := layer[key_of(spelling)]) or named[-1] is not card:
                        named.append(card)
                lookup.update(layer)
        lookup.pop("", None)
        return lookup


def _number_or_code(key: str) -> str:
    return unpadded(key) if key.isdigit() else key
