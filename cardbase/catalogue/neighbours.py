"""The printings on either side of one, in its edition."""

from collections.abc import Iterable
from weakref import WeakKeyDictionary

from cardbase.catalogue.snapshots import Snapshot
from rules import Card, Printing
from rules.query.results import natural_key

Place = tuple[Card, Printing]

# Sorting is too slow to repeat for each page. An entry goes when its snapshot does.
_sorted: WeakKeyDictionary[Snapshot, dict[str, list[Place]]] = WeakKeyDictionary()


def neighbours(
    snapshot: Snapshot, card: Card, printing: Printing | None
) -> tuple[Place | None, Place | None]:
    if printing is None or not printing.edition:
        return None, None
    places = _in_order(snapshot, printing.edition)
    here = places.index((card, printing))
    return _first_in_use(reversed(places[:here])), _first_in_use(places[here + 1 :])


def _in_order(snapshot: Snapshot, edition: str) -> list[Place]:
    """By number, and then by name. Printings without a number come last."""
    editions = _sorted.setdefault(snapshot, {})
    if edition not in editions:
        places = ((c, p) for c in snapshot.pool.cards for p in c.printings if p.edition == edition)
        editions[edition] = sorted(
            places, key=lambda place: (not place[1].number, natural_key(place[1].number))
        )
    return editions[edition]


def _first_in_use(places: Iterable[Place]) -> Place | None:
    return next((place for place in places if not place[0].retired), None)
