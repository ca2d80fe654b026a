"""One row for each list, with its verdict."""

from collections import Counter
from dataclasses import dataclass, field

from django.conf import settings
from django.utils.text import Truncator
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

import rules
from cardbase.catalogue.wording.deck_rules import rule_label
from cardbase.catalogue.wording.labels import format_label
from cardbase.catalogue.wording.verdicts import describe_unknown, describe_violation
from cardbase.core.problems import describe_problem
from decks.organising.batch import Batch, Correction, Message, Occasion, Part, too_many_lines
from decks.organising.corrections import corrected
from decks.organising.intake import describe_fault
from decks.organising.near_misses import NearMisses
from decks.store.hashing import deck_hash
from rules.decklist.reader import SUGGESTED_LINES

_LONGEST_QUOTE = 80
STATUSES = {
    "legal": gettext_lazy("Legal"),
    "illegal": gettext_lazy("Illegal"),
    "unknown": gettext_lazy("Has unknown lines"),
    "unreadable": gettext_lazy("Unreadable"),
}


@dataclass
class PlayerRow:
    parts: dict[int, Part]  # By place in the batch.
    status: str = "unreadable"
    deck: rules.Deck = field(default_factory=rules.Deck)
    text: str = ""  # The list as it was checked.
    hash: str = ""
    format: rules.Format | None = None
    faults: list[str] = field(default_factory=list)
    unknown: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    notices: list[str] = field(default_factory=list)  # About how the list was read.
    left_out: list[str] = field(default_factory=list)  # Its sender's messages that name a card.
    corrections: list[Correction] = field(default_factory=list)
    ban_list_note: str = ""  # The same for every list, so the page says it once.
    can_join: bool = False

    @property
    def place(self) -> int:
        return min(self.parts)

    @property
    def first(self) -> Part:
        return self.parts[self.place]

    @property
    def label(self) -> str:
        return str(STATUSES[self.status])


@dataclass
class _Tally:
    """The lines read so far. A batch may have grown past the limits a few lists at a time."""

    lines: int = 0
    unknown: int = 0

    def add(self, deck: rules.Deck, notices: int) -> None:
        self.lines += len(deck.entries) + len(deck.considering) + len(deck.unknown) + notices
        self.unknown += len(deck.unknown)
        self.check()

    def check(self) -> None:
        if self.lines > settings.LIMITS.organiser_lines:
            raise too_many_lines()
        if self.unknown > (limit := settings.LIMITS.organiser_unknown_lines):
            raise rules.InputError(rules.Problem("lists_too_unknown", {"limit": limit}))


def check_batch(batch: Batch, pool: rules.CardPool, event: Occasion) -> list[PlayerRow]:
    rows = [PlayerRow({place: batch.parts[place] for place in places}) for places in batch.lists()]
    _note_senders(rows)
    _note_left_out(rows, batch.chatter)
    near, tally = NearMisses.among(pool), _Tally()
    for row in rows:
        if row.first.fault:
            row.faults.append(row.first.fault)
            continue
        data = b"\n".join(part.data for part in row.parts.values())
        try:
            tally.check()
            deck, notices = event.read(pool, data, suggest=near.left > 0)
            tally.add(deck, len(notices))
        except rules.InputError as error:
            row.faults.append(describe_fault(error))
            continue
        near.left -= min(len(deck.unknown), SUGGESTED_LINES)
        row.notices += map(describe_problem, notices)
        row.format = event.format_for(pool.game, deck)
        row.notes += _about_format(pool.game, deck, row.format)
        row.deck, row.corrections = corrected(pool, deck, batch.corrections)
        _record(row, pool, rules.check_deck(pool, row.deck, row.format.id, event.on))
    return rows


def describe_correction(correction: Correction) -> str:
    pattern = (
        _("“%(written)s” is read as %(card)s.")
        if correction.card
        else _("“%(written)s” is left out.")
    )
    return pattern % {"written": correction.written, "card": correction.card}


def _about_format(game: rules.Game, deck: rules.Deck, checked_in: rules.Format) -> list[str]:
    listed = game.formats.get(deck.format)
    if not listed or listed is checked_in:
        return []
    pattern = _("The list names the format %(listed)s, but is checked in %(name)s.")
    return [pattern % {"listed": format_label(listed), "name": format_label(checked_in)}]


def _record(row: PlayerRow, pool: rules.CardPool, verdict: rules.Verdict) -> None:
    row.status = "legal" if verdict.legal else "unknown" if row.deck.unknown_in_zones else "illegal"
    row.hash = deck_hash(pool, row.deck)
    row.text = rules.write_decklist(pool, row.deck)
    row.unknown = [describe_unknown(line) for line in verdict.unknown]
    for violation in verdict.violations:
        sentence = describe_violation(pool, verdict, violation)
        if rule := pool.game.formats[verdict.format].rules.get(violation.rule):
            sentence = f"{rule_label(rule)}: {sentence}"
        if violation.severity == "error":
            row.faults.append(sentence)
        elif violation.code == "unmatched_bans":
            row.ban_list_note = sentence
        else:
            row.notes.append(sentence)
    row.notes += map(describe_correction, row.corrections)


def _note_senders(rows: list[PlayerRow]) -> None:
    """Every list of a sender is checked: which one counts is for the organiser to say."""
    from_chat = [row for row in rows if row.first.sent]
    totals = Counter(row.first.name for row in from_chat)
    seen: Counter[str] = Counter()
    for row in from_chat:
        name = row.first.name
        seen[name] += 1
        row.can_join = seen[name] > 1
        if totals[name] > 1:
            values = {"number": seen[name], "total": totals[name], "name": name}
            row.notes.append(_("List %(number)s of %(total)s from %(name)s.") % values)
        if len(row.parts) > 1:
            row.notes.append(_("Joined from %(count)s messages.") % {"count": len(row.parts)})


def _note_left_out(rows: list[PlayerRow], chatter: list[Message]) -> None:
    """A message that names a card may have been meant for the list, so the row shows it."""
    latest = {row.first.name: row for row in rows if row.first.sent}
    pattern = _("The message “%(text)s” (%(sent)s) was left out.")
    for message in chatter:
        if message.names_a_card and (row := latest.get(message.sender)):
            text = Truncator(message.text).chars(_LONGEST_QUOTE)
            row.left_out.append(pattern % {"text": text, "sent": message.sent})
