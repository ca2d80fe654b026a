"""A checked deck, arranged for a page: zones, groups and rows, with each fault on its cards."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

import rules
from cardbase.catalogue.games.charts import Chart
from cardbase.catalogue.wording import deck_rules, labels, verdicts
from decks.builder import picking
from decks.display import grouping
from decks.display.charts import charts_of
from decks.store.checking import CheckedDeck
from rules.decklist.lines import read_card_line
from rules.decklist.zones import has_considering
from rules.model.decks import CONSIDERING
from rules.model.fields import Value
from rules.model.game import MAIN

UNKNOWN_LINES_SHOWN = 100
FACES_SHOWN = 300


@dataclass(frozen=True)
class Fault:
    rule: str
    label: str
    severity: str
    message: str
    cards: frozenset[rules.Card]
    zones: tuple[str, ...]  # Empty for a fault that holds wherever its cards are.


@dataclass(frozen=True)
class RuleLine:
    id: str
    status: str
    label: str
    state: str
    description: str
    expired: bool


def slot_text(entry: rules.Entry) -> str:
    """What tells an entry's row from the others, as "card:printing:zone"."""
    return f"{entry.card.id}:{entry.printing.id if entry.printing else ''}:{entry.zone}"


@dataclass(frozen=True)
class DeckRow:
    entry: rules.Entry
    name: str
    number: Value
    colors: list[rules.Term]
    faults: list[Fault]
    home: str = ""  # For a card that is only considered, the zone that it would go to.

    @property
    def slot(self) -> str:
        return slot_text(self.entry)

    @property
    def severity(self) -> str:
        return min((fault.severity for fault in self.faults), default="")  # "error" sorts first.


@dataclass(frozen=True)
class Group:
    label: str
    rows: list[DeckRow]

    @property
    def count(self) -> int:
        return sum(row.entry.count for row in self.rows)


@dataclass(frozen=True)
class Section:
    id: str
    label: str
    zone: rules.Zone | None  # None where the game no longer has it, and for Considering.
    groups: list[Group]
    closed: bool  # The format allows no card here.

    @property
    def count(self) -> int:
        return sum(group.count for group in self.groups)

    @property
    def rows(self) -> list[DeckRow]:
        return [row for group in self.groups for row in group.rows]

    def rows_of(self, card: rules.Card) -> list[DeckRow]:
        return [row for row in self.rows if row.entry.card is card]


@dataclass(frozen=True)
class Stray:
    """An unknown line, with the cards that it may have meant."""

    line: int
    message: str
    cards: dict[int, str]


class Outline:
    def __init__(
        self,
        deck: CheckedDeck,
        group_by: str = "type",
        card_labels: Mapping[rules.Card, list[str]] | None = None,
    ) -> None:
        """With `card_labels`, the cards are grouped by those."""
        self.card_labels = card_labels
        self.deck = deck
        self.pool = deck.snapshot.pool
        self.game = self.pool.game
        self.number_field = self.game.cost_field
        self._group_by = group_by

    @cached_property
    def group_field(self) -> rules.Field:
        """Type stands in for a field that the game does not have."""
        offered = {field.name: field for field in grouping.group_fields(self.pool)}
        return offered.get(self._group_by, offered["type"])

    @cached_property
    def tokens(self) -> list[tuple[rules.Card, str]]:
        """The cards that the deck's cards make, each with its name."""
        made = self.pool.links.tokens_for(entry.card for entry in self.deck.contents.entries)
        return [(card, self.pool.names.label(card)) for card in made]

    @cached_property
    def charts(self) -> list[Chart]:
        return charts_of(self.game, [e for e in self.deck.contents.entries if e.zone == MAIN])

    @cached_property
    def faults(self) -> list[Fault]:
        return [self._fault(violation) for violation in self.deck.verdict.violations]

    @cached_property
    def unknown(self) -> list[tuple[int, str]]:
        """Each unknown line's number and sentence. One sentence stands for a long list's rest."""
        lines = self.deck.verdict.unknown
        told = [
            (each.line, verdicts.describe_unknown(each)) for each in lines[:UNKNOWN_LINES_SHOWN]
        ]
        if self.more_unknown:
            told.append((lines[UNKNOWN_LINES_SHOWN].line, self.more_unknown))
        return told

    @property
    def more_unknown(self) -> str:
        rest = len(self.deck.verdict.unknown[UNKNOWN_LINES_SHOWN:])
        more = ngettext("%d more line names no card.", "%d more lines name no card.", rest)
        return more % rest if rest else ""

    @cached_property
    def strays(self) -> list[Stray]:
        """The first unknown lines. Others take their places as they are mended."""
        return [self._stray(line) for line in self.deck.verdict.unknown[:UNKNOWN_LINES_SHOWN]]

    @cached_property
    def mendable(self) -> list[tuple[int, rules.Card]]:
        """The unknown lines' numbers, where the game has gained their cards."""
        found = ((line.line, self._gained(line)) for line in self.deck.verdict.unknown)
        return [(number, card) for number, card in found if card]

    @property
    def problem_count(self) -> int:
        return len(self.deck.verdict.errors) + len(self.deck.verdict.unknown)

    @property
    def has_advice(self) -> bool:
        """Whether the deck breaks a rule that only warns, which a repair can be asked to meet."""
        return any(line.status == "warning" for line in self.rule_lines)

    @cached_property
    def rule_lines(self) -> list[RuleLine]:
        return [self._rule_line(state) for state in self.deck.verdict.states]

    @cached_property
    def sections(self) -> list[Section]:
        entries: dict[str, list[rules.Entry]] = {zone: [] for zone in self.game.zones}
        for entry in sorted(self.deck.contents.entries, key=self._order):
            entries.setdefault(entry.zone, []).append(entry)
        return [self._section(zone_id, held) for zone_id, held in entries.items()]

    @cached_property
    def considering(self) -> Section:
        """The cards that are not in the deck yet. Closed in a game with a zone of that name."""
        entries = sorted(self.deck.contents.considering, key=self._order)
        rows = [replace(self._row(e), faults=[], home=self.pool.zone_for(e.card)) for e in entries]
        groups = [Group("", rows)] if rows else []
        return Section(CONSIDERING, _("Considering"), None, groups, not has_considering(self.game))

    @property
    def too_long_for_faces(self) -> bool:
        return len(self.deck.contents.entries) > FACES_SHOWN

    @property
    def leaders(self) -> list[rules.Entry]:
        zones = {zone.id for zone in self.game.zones.values() if zone.leader}
        return [entry for entry in self.deck.contents.entries if entry.zone in zones]

    @property
    def cover(self) -> rules.Entry | None:
        """The card that stands for the deck: its leader, else its dearest card."""
        return max(self.leaders or self.deck.contents.entries, key=self._order, default=None)

    @property
    def main_size(self) -> int:
        return self.deck.contents.size(MAIN)

    @cached_property
    def _faults_by_card(self) -> dict[rules.Card, list[Fault]]:
        found = defaultdict(list)
        for fault in self.faults:
            for card in fault.cards:
                found[card].append(fault)
        return found

    def _fault(self, violation: rules.Violation) -> Fault:
        about = (self.pool, self.deck.verdict, violation)
        rule = self.deck.format.rules.get(violation.rule)
        message = verdicts.describe_violation(*about)
        return Fault(
            violation.rule,
            deck_rules.rule_label(rule) if rule else message,
            violation.severity,
            message,
            frozenset(verdicts.blamed_cards(*about)),
            verdicts.blamed_zones(self.deck.format, violation),
        )

    def _rule_line(self, state: rules.RuleState) -> RuleLine:
        rule = self.deck.format.rules[state.rule]
        warns = state.status == "broken" and rule.severity == "warning"
        return RuleLine(
            rule.id,
            "warning" if warns else state.status,
            deck_rules.rule_label(rule),
            verdicts.describe_state(state),
            deck_rules.describe_rule(self.game, rule),
            expired=rule.until is not None and rule.until < self.deck.verdict.on,
        )

    def _gained(self, line: rules.UnknownLine) -> rules.Card | None:
        found = read_card_line(self.pool, line.text).cards if line.reason == "no_such_card" else []
        return found[0] if len(found) == 1 else None

    def _stray(self, line: rules.UnknownLine) -> Stray:
        names = self.pool.names
        if added := self._gained(line):
            message = _("“%(text)s” names a card that the game now has.") % {"text": line.text}
            return Stray(line.line, message, {added.id: names.label(added)})
        cards = {card.id: names.label(card) for s in line.suggestions for card in names.find(s)}
        return Stray(line.line, verdicts.describe_unknown(replace(line, suggestions=())), cards)

    def _section(self, zone_id: str, entries: list[rules.Entry]) -> Section:
        grouped = (
            grouping.grouped(self.game, self.group_field, entries)
            if self.card_labels is None
            else grouping.by_labels(self.card_labels, entries)
        )
        groups = [Group(label, list(map(self._row, held))) for label, held in grouped]
        zone = self.game.zones.get(zone_id)
        closed = zone is None or picking.is_closed(self.deck, zone)
        return Section(zone_id, labels.zone_label(zone) if zone else zone_id, zone, groups, closed)

    def _row(self, entry: rules.Entry) -> DeckRow:
        card = entry.card
        number = card.get(self.number_field.name) if self.number_field else None
        colors = map(self.game.terms["color"].find, card.terms("color"))
        return DeckRow(
            entry,
            self.pool.names.label(card),
            "" if number is None else number,
            [color for color in colors if color and color.hex],
            [f for f in self._faults_by_card.get(card, ()) if not f.zones or entry.zone in f.zones],
        )

    def _order(self, entry: rules.Entry) -> tuple[float, str, int]:
        number = entry.card.number(self.number_field.name) if self.number_field else None
        return (
            number or 0,
            rules.fold(entry.card.name),
            entry.printing.id if entry.printing else 0,
        )
