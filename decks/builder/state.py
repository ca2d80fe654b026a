"""What the builder's script needs to know of a deck, besides its drawn panel."""

from collections import Counter
from typing import Any

from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _

from cardbase.accounts.visitors import visitor_key
from decks.builder import picking
from decks.display.grouping import LABELS
from decks.display.outline import Outline, slot_text
from decks.models import Change, Deck, is_considered
from decks.store import undoing
from rules.model.decks import CONSIDERING

_MOST_KEYS = 50


def state_of(deck: Deck, outline: Outline) -> dict[str, Any]:
    contents = outline.deck.contents
    entries = (*contents.entries, *contents.considering)
    counts: Counter[int] = Counter()
    for entry in contents.entries:
        counts[entry.card.id] += entry.count
    undo, redo = _last_keys(undoing.undoable(deck)), _last_keys(undoing.redoable(deck))
    return {
        "version": deck.version,
        "name": deck.name,
        "format": outline.deck.format.id,
        "as_of": deck.as_of,
        "binned": deck.binned_at is not None,
        "counts": counts,
        "held": {slot_text(entry): entry.count for entry in entries},
        "names": {entry.card.id: outline.pool.names.label(entry.card) for entry in entries},
        "slots": [row.slot for section in outline.sections for row in section.rows],
        "zones": [s.id for s in outline.sections if not s.closed and s.zone and not s.zone.leader],
        "zone_labels": {CONSIDERING: _("Considering")} | {s.id: s.label for s in outline.sections},
        "considering": CONSIDERING if is_considered(outline.game, CONSIDERING) else None,
        "group": outline.group_field.name if outline.card_labels is None else LABELS,
        "keys": _last_keys(deck.changes.all()),
        "undo": undo,
        "redo": redo,
        "can_undo": bool(undo),
        "can_redo": bool(redo),
        "blamed": sorted(
            {card.id for f in outline.faults if f.severity == "error" for card in f.cards}
        ),
        "fit": picking.fit_signature(outline.deck),
    }


def keeper_mark(request: HttpRequest) -> str:
    """Stands for who is asking. A page that loses its deck learns by it whether its login holds."""
    return salted_hmac(__name__, str(request.user.pk or visitor_key(request))).hexdigest()


def _last_keys(changes: QuerySet[Change]) -> list[str]:
    return list(changes.reverse().values_list("key", flat=True)[:_MOST_KEYS])[::-1]
