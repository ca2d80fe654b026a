"""A deck's log in words, and the deck as it was at any version."""

from copy import copy
from dataclasses import dataclass
from datetime import date

from django.utils.formats import date_format
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

import rules
from cardbase.catalogue.snapshots import snapshot_of
from cardbase.catalogue.wording.labels import format_label
from decks.history.comparing import Comparison
from decks.models import Change, Deck, Role, Visibility
from decks.store.changes import Outcome
from decks.store.checking import check_contents, read_entry
from decks.store.drafts import DeckDraft
from decks.store.steps import Restore
from decks.store.undoing import Effect


@dataclass(frozen=True)
class ToldChange:
    change: Change
    sentences: list[str]
    cards: Comparison  # Of what left the deck with what came into it.


def deck_at(deck: Deck, version: int) -> Outcome:
    """Just what restoring this version would give, without saving it."""
    snapshot, past = snapshot_of(deck.game), copy(deck)
    rehearsal = DeckDraft(past, snapshot.pool)
    rehearsal.take(Restore(version=version))
    checked = check_contents(snapshot, rehearsal.contents(), past.format, past.as_of)
    return Outcome(past, checked, [], rehearsal.notices)


def tell(change: Change, pool: rules.CardPool) -> ToldChange:
    left, came = (_side(change.effects, sign, pool) for sign in (-1, 1))
    cards = Comparison(pool, left, came)
    sentences = [
        _setting_sentence(effect, pool.game)
        for effect in change.effects
        if "setting" in effect and change.version > 1
    ]
    sentences += _card_sentences(cards)
    if any("card" in each and not pool.find_by_id(each["card"]) for each in change.effects):
        sentences.append(_("Changed a card that has since been deleted from the game."))
    if change.version == 1:
        sentences.insert(0, _("Started the deck."))
    elif change.role in (Role.UNDO, Role.REDO):
        sentences.insert(0, _("Undo:") if change.role == Role.UNDO else _("Redo:"))
    return ToldChange(change, sentences or [_("Nothing changed.")], cards)


def _side(effects: list[Effect], sign: int, pool: rules.CardPool) -> rules.Deck:
    """What the effects added, or with a negative sign what they removed."""
    moved = [effect for effect in effects if effect.get("count", 0) * sign > 0]
    entries = (_entry(effect, pool) for effect in moved if "card" in effect)
    unknown = (rules.UnknownLine(0, each["unknown"]["text"]) for each in moved if "unknown" in each)
    return rules.Deck(tuple(filter(None, entries)), tuple(unknown))


def _entry(effect: Effect, pool: rules.CardPool) -> rules.Entry | None:
    return read_entry(pool, effect["zone"], effect["card"], None, abs(effect["count"]))


def _card_sentences(cards: Comparison) -> list[str]:
    found = cards.difference
    gained = {(each.card.id, each.change) for each in found.changed if each.change > 0}
    moved = sum(-each.change for each in found.changed if (each.card.id, -each.change) in gained)
    added, removed = found.added - moved, found.removed - moved
    kept, dropped = len(found.unknown_added), len(found.unknown_removed)
    counted = [
        (added, ngettext("Added %d card.", "Added %d cards.", added)),
        (removed, ngettext("Removed %d card.", "Removed %d cards.", removed)),
        (moved, ngettext("Moved %d card.", "Moved %d cards.", moved)),
        (kept, ngettext("Kept %d unknown line.", "Kept %d unknown lines.", kept)),
        (dropped, ngettext("Dropped %d unknown line.", "Dropped %d unknown lines.", dropped)),
    ]
    return [sentence % count for count, sentence in counted if count] + [
        _("Changed the printing of %(name)s.") % {"name": each.name} for each in cards.same
    ]


def _setting_sentence(effect: Effect, game: rules.Game) -> str:
    new = effect["new"]
    match effect["setting"]:
        case "name":
            return _("Renamed “%(old)s” to “%(new)s”.") % effect
        case "format":
            name = format_label(game.formats[new]) if new in game.formats else new
            return _("Changed the format to %(name)s.") % {"name": name}
        case "as_of" if new:
            day = date_format(date.fromisoformat(new))
            return _("Set the deck to be checked as of %(day)s.") % {"day": day}
        case "as_of":
            return _("Set the deck to be checked as of today.")
        case "notes":
            return _("Changed the notes.") if new else _("Removed the notes.")
        case "visibility":
            return _("Set the visibility to “%(name)s”.") % {"name": Visibility(new).label}
        case _:
            return _("Put the deck in the bin.") if new else _("Took the deck out of the bin.")
