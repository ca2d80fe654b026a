"""Which zone each card line of a list is in."""

from dataclasses import dataclass
from datetime import date

from rules.checker import check_deck
from rules.decklist.kinds import Kind, Line
from rules.decklist.zones import find_zone_id
from rules.model.cards import Card
from rules.model.decks import Deck, Entry
from rules.model.game import MAIN, Demand
from rules.pool import CardPool
from rules.problems import Problem


@dataclass(slots=True)
class Placed:
    """A card line in its list."""

    number: int
    line: Line
    zone: str  # Blank where the list gives none.
    usual_zone: str = MAIN

    @property
    def count(self) -> int:
        return 1 if self.line.card.count is None else self.line.card.count


def place_lines(
    pool: CardPool, lines: list[Line], format: str, on: date | None
) -> tuple[list[Placed], list[Problem]]:
    placer = _Placer(pool, lines)
    for number, line in enumerate(lines, start=1):
        placer.take(number, line)
    placer.split_at_blank(format, on)
    return placer.placed, placer.notices


class _Placer:
    def __init__(self, pool: CardPool, lines: list[Line]) -> None:
        self.pool = pool
        self.zones = pool.game.zones
        self.lines = lines
        cards = [card for line in lines for card in line.card.cards]
        self.taken = {z.id: pool.matching(z.takes, cards) for z in self.zones.values() if z.takes}
        self.usual_zones = {c: zone for zone in reversed(self.taken) for c in self.taken[zone]}
        self.headed = {each.zone for each in lines if each.kind is Kind.ZONE}
        self.zone = ""
        self.under_main_comment = False
        self.under_heading: list[Placed] = []
        self.placed: list[Placed] = []
        self.notices: list[Problem] = []

    def take(self, number: int, line: Line) -> None:
        if line.kind is Kind.CARD:
            self._place(number, line)
        elif line.kind is Kind.ZONE:
            self.zone, self.under_heading = line.zone, []
            self.under_main_comment = line.zone == MAIN and line.text.startswith(("#", "//"))
        elif line.kind is Kind.GROUP or (line.kind is Kind.BLANK and self.under_heading):
            self.zone = "" if self._in_leader_zone() else self.zone

    def split_at_blank(self, format: str, on: date | None) -> None:
        """Make what follows the list's only blank line the sideboard, if a whole deck is above."""
        if not (blank := self._only_blank()):
            return
        above = [each for each in self.placed if each.number < blank]
        held = {each.zone or each.usual_zone for each in above}
        # Some programs write the leader last, after a blank line.
        below = [e for e in self.placed[len(above) :] if not e.line.zone and e.usual_zone in held]
        if MAIN not in held or not below or any(each.zone not in ("", MAIN) for each in below):
            return
        side = find_zone_id(self.pool.game, "sideboard")
        if side and side not in held and _is_whole(self.pool, above, format, on):
            for each in below:
                each.zone = side
            values = {"zone": self.zones[side].label}
            self.notices.append(Problem("blank_starts_side", values, line=blank))
        else:
            self.notices.append(Problem("blank_starts_nothing", line=blank))

    def _place(self, number: int, line: Line) -> None:
        cards = line.card.cards
        if cards and not line.zone and self._ends_zone(cards):
            values = {"zone": self.zones[self.zone].label, "name": cards[0].name}
            self.notices.append(Problem("zone_ended", values, line=number))
            # A misspelt line just above is more likely the first card of what follows.
            while len(self.under_heading) > 1 and not self.under_heading[-1].line.card.cards:
                self.under_heading.pop().zone = ""
            self.zone = ""
        usual = self.usual_zones.get(cards[0], MAIN) if cards else MAIN
        # `//Main` only sets the deck apart from the list's other parts, so a leader is still one.
        loose = self.under_main_comment and usual != MAIN and usual not in self.headed
        self.placed.append(Placed(number, line, line.zone or ("" if loose else self.zone), usual))
        if not line.zone:
            self.under_heading.append(self.placed[-1])

    def _ends_zone(self, cards: list[Card]) -> bool:
        """The first card stays, so that a wrong leader is reported as one."""
        if self.zone == MAIN or self.zone not in self.taken or not self.under_heading:
            return False
        # A list that heads its main zone says where each card is, and may be wrong about it.
        open_ended = self._in_leader_zone() or MAIN not in self.headed
        return open_ended and self.taken[self.zone].isdisjoint(cards)

    def _in_leader_zone(self) -> bool:
        return self.zone in self.zones and self.zones[self.zone].leader

    def _only_blank(self) -> int:
        """The number of the only blank line among the cards, if no heading explains it, or 0."""
        cards = [e.number for e in self.placed if e.line.card.cards or e.line.card.count]
        among = range(cards[0], cards[-1]) if cards else ()
        kinds = [line.kind for line in self.lines]
        blanks = [n for n in among if kinds[n] is Kind.BLANK and kinds[n - 1] is not Kind.BLANK]
        if len(blanks) != 1 or {Kind.ZONE, Kind.GROUP} & set(kinds[blanks[0] : cards[-1]]):
            return 0
        return blanks[0] + 1


def _is_whole(pool: CardPool, placed: list[Placed], format: str, on: date | None) -> bool:
    """Whether the main zone has the size that the format asks for, with its unknown lines."""
    counted = [each for each in placed if each.count > 0]
    known = [(each, each.line.card.cards[0]) for each in counted if each.line.card.cards]
    unknown = sum(e.line.card.count or 0 for e in counted if not e.line.card.cards)
    deck = Deck(tuple(Entry(e.zone or e.usual_zone, card, e.count) for e, card in known))
    verdict = check_deck(pool, deck, format or None, on)
    rules = pool.game.formats[verdict.format].rules.values()
    sizes = {r.id for r in rules if r.demand is Demand.COUNT and MAIN in r.zones and not r.cards}
    bounded = [state for state in verdict.states if state.rule in sizes and state.min]
    return bool(bounded) and all((s.actual or 0) + unknown >= (s.min or 0) for s in bounded)
