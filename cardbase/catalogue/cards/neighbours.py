"""The printings on either side of one, in its edition's checklist."""

from weakref import WeakKeyDictionary

from cardbase.catalogue.reference.editions import checklist
from cardbase.catalogue.snapshots import Snapshot
from rules import Card, Printing

Place = tuple[Card, Printing]

# A large edition need not be sorted again for each page. An entry goes when its snapshot does.
_checklists: WeakKeyDictionary[Snapshot, dict[str, list[Place]]] = WeakKeyDictionary()


def neighbours(
    snapshot: Snapshot, card: Card, printing: Printing | None
) -> tuple[Place | None, Place | None]:
    """A retired card is in no checklist, and so has none."""
    if printing is None or not printing.edition:
        return None, None
    known = _checklists.setdefault(snapshot, {})
    if printing.edition not in known:
        known[printing.edition] = checklist(snapshot.pool, printing.edition)
    places = [None, *known[printing.edition], None]
    if (card, printing) not in places:
        return None, None
    here = places.index((card, printing))
    return places[here - 1], places[here + 1]
