"""Where a bulk change takes its cards from: a list, an edition, a deck or the last print."""

from collections import Counter
from dataclasses import dataclass, field

from django.http import HttpRequest
from django.utils.translation import gettext as _

from cardbase.catalogue.models import Game
from cardbase.catalogue.reference.editions import checklist
from cardbase.catalogue.snapshots import snapshot_of
from decks.access import kept_by, readable_decks
from decks.collections.lists import copies_in, read_owned
from decks.collections.reading import current_counts
from decks.models import PrintRecord
from decks.printing.choosing import deck_finder, find_edition
from rules import InputError, Problem, UnknownLine


@dataclass(frozen=True)
class Source:
    name: str
    counts: Counter[int]
    unknown: tuple[UnknownLine, ...] = ()
    notices: list[Problem] = field(default_factory=list)
    key: str = ""  # Of a source that may be added only once.


def from_list(game: Game, data: bytes, name: str = "") -> Source:
    listed = read_owned(snapshot_of(game).pool, data)
    if not listed.entries and not listed.unknown:
        raise InputError(Problem("list_empty"))
    name = name or listed.title or _("Pasted list")
    return Source(name, copies_in([listed]), listed.unknown, list(listed.notices))


def from_edition(game: Game, name: str, copies: int | None) -> Source:
    """Without `copies`, each card comes as often as the box holds it."""
    pool, counts = snapshot_of(game).pool, Counter[int]()
    edition = find_edition(pool, name)
    for card, printing in checklist(pool, edition):
        counts[card.id] = copies or counts[card.id] + printing.copies
    return Source(edition, counts)


def from_deck(request: HttpRequest, game: Game, name: str) -> Source:
    _subject, deck = deck_finder(game, readable_decks(request))(name)
    return Source(deck.title, copies_in([deck]), deck.unknown_in_zones)


def from_last_print(request: HttpRequest, game: Game) -> Source:
    records = [each for each in kept_by(request, PrintRecord).filter(game=game) if each.last_print]
    if not records:
        raise InputError(Problem("no_last_print"))
    when, printed = records[0].printed_at, Counter[str]()
    for record in (each for each in records if each.printed_at == when):
        for key, count in record.last_print.items():
            printed[key.partition(":")[0]] += count
    counts = current_counts(snapshot_of(game).pool, printed)
    return Source(_("My last print"), counts, key=f"print:{when.timestamp()}")
