"""One row for each list, with its verdict."""

from collections import Counter
from dataclasses import dataclass, field
from datetime import date

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

import rules
from cardbase.catalogue.wording.deck_rules import rule_label
from cardbase.catalogue.wording.verdicts import describe_unknown, describe_violation
from cardbase.core.problems import describe_problem
from decks.files.reading import read_deck_file
from decks.organising.batch import Batch, Correction, Part
from decks.organising.corrections import corrected
from decks.organising.intake import describe_fault
from decks.organising.near_misses import NearMisses
from decks.store.hashing import deck_hash
from rules.decklist.reader import SUGGESTED_LINES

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
    faults: list[str] = field(default_factory=list)
    unknown: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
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


def check_batch(
    batch: Batch, pool: rules.CardPool, format: rules.Format, on: date
) -> list[PlayerRow]:
    rows = [PlayerRow({place: batch.parts[place] for place in places}) for places in batch.lists()]
    _note_senders(rows)
    near = NearMisses()
    for row in rows:
        if row.first.fault:
            row.faults.append(row.first.fault)
            continue
        data = b"\n".join(part.data for part in row.parts.values())
        try:
            deck, notices = read_deck_file(pool, data, suggest=near.left > 0)
        except rules.InputError as error:
            row.faults.append(describe_fault(error))
            continue
        near.left -= min(len(deck.unknown), SUGGESTED_LINES)
        row.notes += map(describe_problem, notices)
        row.deck, row.corrections = corrected(pool, deck, batch.corrections)
        _record(row, pool, rules.check_deck(pool, row.deck, format.id, on))
    return rows


def describe_correction(correction: Correction) -> str:
    pattern = (
        _("“%(written)s” is read as %(card)s.")
        if correction.card
        else _("“%(written)s” is left out.")
    )
    return pattern % {"written": correction.written, "card": correction.card}


def _record(row: PlayerRow, pool: rules.CardPool, verdict: rules.Verdict) -> None:
    row.status = "unknown" if verdict.unknown else "legal" if verdict.legal else "illegal"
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
