"""Which printings a picture is for, going by its file's name."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import PurePosixPath

from rules import Card, CardPool, Printing, fold

_SUFFIXES = (".jpg", ".jpeg", ".png", ".webp", ".gif", ".bmp", ".tif", ".tiff")

Place = tuple[Card, Printing]


@dataclass(frozen=True)
class ArtMatch:
    rank: int  # Where two files want one printing, the lower wins.
    places: list[Place]
    ambiguous: bool = False

    @property
    def cards(self) -> list[Card]:
        return list(dict.fromkeys(card for card, _ in self.places))


class ArtMatcher:
    """Tries the `art` column, then the printings' ids, then the cards' names."""

    def __init__(self, pool: CardPool, *, finished: bool) -> None:
        self._names, self._finished = pool.names, finished
        self._by_art: defaultdict[tuple[int, str], list[Place]] = defaultdict(list)
        self._by_id: defaultdict[str, list[Place]] = defaultdict(list)
        for card in pool.cards:
            for printing in card.printings:
                for key in enumerate(_spellings(printing.art) if printing.art else ()):
                    self._by_art[key].append((card, printing))
                if printing.key:
                    self._by_id[fold(printing.key)].append((card, printing))

    def match(self, path: str) -> ArtMatch | None:
        for rank, spelling in _wanted(path):
            if places := self._by_art.get((rank, spelling)):
                # Cards may share their art, but not a finished image.
                rivals = {card if self._finished else each.art for card, each in places}
                return ArtMatch(rank, places, len(rivals) > 1)
        stem = stem_of(path)
        if places := self._by_id.get(fold(stem)):
            return ArtMatch(4, places, len({card for card, _ in places}) > 1)
        cards = self._names.find(stem)
        cards = [card for card in cards if not card.retired] or cards
        places = [(card, each) for card in cards for each in self._open_printings(card)]
        return ArtMatch(5, places, len(cards) > 1) if places else None

    def _open_printings(self, card: Card) -> list[Printing]:
        """The first printing, and for art the others that have none of their own."""
        first = card.printings[:1]
        others = () if self._finished else card.printings[1:]
        return [*first, *(each for each in others if each.art in ("", first[0].art))]


def stem_of(path: str) -> str:
    """The file's name without its folders. A dot in a card's name starts no suffix."""
    name = PurePosixPath(path.replace("\\", "/"))
    return name.stem if name.suffix.lower() in _SUFFIXES else name.name


def _spellings(path: str) -> tuple[str, ...]:
    """From the most exact to the loosest."""
    path = path.replace("\\", "/")
    return path, fold(path), fold(path.rpartition("/")[2]), fold(stem_of(path))


def _wanted(path: str) -> Iterator[tuple[int, str]]:
    """A zip may wrap the folders that a sheet names in folders of its own."""
    parts = path.split("/")
    for start in range(len(parts)):
        yield from enumerate(_spellings("/".join(parts[start:]))[:2])
    yield from list(enumerate(_spellings(path)))[2:]
