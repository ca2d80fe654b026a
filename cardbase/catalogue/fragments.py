"""Pieces of pages that depend on a game alone, written once and kept as long as its snapshot."""

from collections.abc import Callable, Hashable
from weakref import WeakKeyDictionary

from django.utils.translation import get_language

from cardbase.catalogue.snapshots import Snapshot

MOST_CHARACTERS = 8_000_000  # For each snapshot. That is some 10,000 tiles.
_ROOM_FOR_A_KEY = 200


class Fragments:
    """Starts afresh when it is full. Threads may write a piece twice, which does no harm."""

    def __init__(self) -> None:
        self._texts: dict[Hashable, str] = {}
        self._size = 0

    def get(self, key: Hashable, write: Callable[[], str], language: str = "") -> str:
        """The piece of this key, in the reader's language. It must hold nothing personal."""
        key = (key, language or get_language())  # Asking is slow, for a page of many pieces.
        if (text := self._texts.get(key)) is None:
            text = write()
            if self._size > MOST_CHARACTERS:
                self._texts, self._size = {}, 0
            self._texts[key] = text
            self._size += len(text) + _ROOM_FOR_A_KEY
        return text


_fragments: WeakKeyDictionary[Snapshot, Fragments] = WeakKeyDictionary()


def fragments_of(snapshot: Snapshot) -> Fragments:
    return _fragments.get(snapshot) or _fragments.setdefault(snapshot, Fragments())
