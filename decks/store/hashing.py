"""A short code by which a player and an organiser can tell that they hold the same list."""

import base64
import hashlib
import json
from collections import Counter

import rules
from decks.models import is_considered

_BYTES = 5  # Eight characters.


def deck_hash(pool: rules.CardPool, deck: rules.Deck) -> str:
    """Made from zones, names and counts alone, so order, printings and site make no difference."""
    copies: Counter[tuple[str, str]] = Counter()
    for entry in deck.entries:
        copies[entry.zone, pool.names.label(entry.card)] += entry.count
    lines = (line for line in deck.unknown if not is_considered(pool.game, line.zone))
    unknown = sorted(rules.fold(line.text) for line in lines)
    digest = hashlib.sha256(json.dumps([sorted(copies.items()), unknown]).encode()).digest()
    return base64.b32encode(digest[:_BYTES]).decode()
