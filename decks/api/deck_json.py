"""A stored deck, and its log, as JSON."""

from django.http import HttpRequest
from django.urls import reverse

import rules
from cardbase.catalogue.cards.card_json import card_name_json
from cardbase.catalogue.wording.verdicts import verdict_json
from cardbase.core.api.errors import Json
from decks.models import Change, Deck
from decks.store.checking import CheckedDeck, check_stored
from decks.store.hashing import deck_hash
from decks.store.undoing import Effect


def summary_json(request: HttpRequest, deck: Deck) -> Json:
    return _summary(request, deck, check_stored(deck))


def deck_json(request: HttpRequest, deck: Deck) -> Json:
    checked = check_stored(deck)
    pool, contents = checked.snapshot.pool, checked.contents
    return _summary(request, deck, checked) | {
        "notes": deck.notes,
        "entries": [_entry_json(pool, entry) for entry in contents.entries],
    }


def change_json(change: Change) -> Json:
    return {
        "version": change.version,
        "key": change.key,
        "made_at": change.made_at,
        "role": change.role,
        "effects": list(map(_effect_json, change.effects)),
    }


def _summary(request: HttpRequest, deck: Deck, checked: CheckedDeck) -> Json:
    pool = checked.snapshot.pool
    return {
        "id": deck.public_id,
        "game": deck.game.slug,
        "name": deck.name,
        "format": checked.format.id,
        "as_of": deck.as_of,
        "visibility": deck.visibility,
        "binned": deck.binned_at is not None,
        "version": deck.version,
        "created_at": deck.created_at,
        "changed_at": deck.changed_at,
        "page_url": request.build_absolute_uri(reverse("decks:public", args=[deck.public_id])),
        "hash": deck_hash(pool, checked.contents),
        "verdict": verdict_json(pool, checked.verdict),
    }


def _entry_json(pool: rules.CardPool, entry: rules.Entry) -> Json:
    return {
        "zone": entry.zone,
        "card": card_name_json(pool, entry.card),
        "printing": entry.printing.id if entry.printing else None,
        "count": entry.count,
    }


def _effect_json(effect: Effect) -> Json:
    """Spelt out, so that how the log is stored stays free to change."""
    if effect.get("setting") == "binned_at":
        old, new = bool(effect["old"]), bool(effect["new"])
        return {"kind": "setting", "setting": "binned", "old": old, "new": new}
    if "setting" in effect:
        return {"kind": "setting", **{key: effect[key] for key in ("setting", "old", "new")}}
    if line := effect.get("unknown"):
        kept = effect["count"] > 0
        return {"kind": "line", "line": line["line"], "text": line["text"], "kept": kept}
    return {"kind": "cards", **{key: effect[key] for key in ("zone", "card", "printing", "count")}}
