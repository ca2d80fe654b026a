"""What the rules settle before any search: which of them apply, and what they shut out."""

from collections.abc import Iterable
from functools import cached_property

from rules.model.cards import Card
from rules.model.fields import Field
from rules.model.game import Demand, Rule
from rules.model.rule_parts import Condition
from rules.query import bitsets
from rules.query.index import Context
from rules.query.nodes import AnyOf, FieldRef, Node, Query
from rules.repair.task import Task


class Foresight:
    def __init__(self, task: Task) -> None:
        self.task = task
        self.index = task.pool.index
        self._bits: dict[Node, int] = {}
        self._flags: dict[Node, bytes] = {}

    def flags(self, node: Node) -> bytes:
        """By position, whether each card matches a query that reads only fixed zones."""
        if node not in self._flags:
            self._flags[node] = bitsets.to_flags(self._select(node), self.index.size)
        return self._flags[node]

    @cached_property
    def rules(self) -> list[Rule]:
        """The task's rules, without those that no repair can make apply."""
        return [r for r in self.task.rules if False not in map(self._holds, r.conditions)]

    @cached_property
    def allowed(self) -> dict[str, bytes]:
        """By zone, the cards that may be added, that it takes, and that no rule shuts out."""
        return {
            zone: bitsets.to_flags(self._allowed_by(self._certain, zone), self.index.size)
            for zone in self.task.open_zones
        }

    def most_copies(self, zone: str, card: Card) -> int | None:
        """A limit on one slot that holds whatever else is in the deck."""
        position = self.index.positions[card]
        caps = (cap for zones, cap, flags in self._caps if zone in zones and flags[position])
        limits = [cap if isinstance(cap, int) else card.amount(cap) for cap in caps]
        limits.append(self.task.bans.limit(card))
        return min((int(limit) for limit in limits if limit is not None), default=None)

    @cached_property
    def _certain(self) -> list[Rule]:
        """The rules that apply to every repair, and select the same cards in each."""
        return [r for r in self.rules if self._is_firm(r) and all(map(self._holds, r.conditions))]

    def _is_firm(self, rule: Rule) -> bool:
        fixed = (ref.zone in self.task.fixed_zones for ref in self.task.zone_refs_of(rule))
        return rule.severity == "error" and all(fixed)

    def _holds(self, condition: Condition) -> bool | None:
        """Whether a condition lets its rule apply, or None if that depends on the repair."""
        task, query = self.task, condition.cards or Query()
        if not task.is_settled(query):
            return None
        flags, positions = self.flags(query.root), self.index.positions
        held = [
            (zone, count)
            for (zone, card), count in task.held.items()
            if zone in (condition.zones or [zone]) and flags[positions[card]]
        ]
        if sum(count for zone, count in held if zone in task.fixed_zones) >= condition.min:
            return condition.wanted
        open_to = (bits for z, bits in self._open_to.items() if z in (condition.zones or [z]))
        may_grow = any(bits & self._select(query.root) for bits in open_to)
        if may_grow or sum(count for _, count in held) >= condition.min:
            return None
        return not condition.wanted

    @cached_property
    def _open_to(self) -> dict[str, int]:
        """By zone, the cards that the rules without conditions let in."""
        plain = [rule for rule in self.task.rules if not rule.conditions and self._is_firm(rule)]
        return {zone: self._allowed_by(plain, zone) for zone in self.task.open_zones}

    def _allowed_by(self, rules: Iterable[Rule], zone: str) -> int:
        bits = self.task.taken_by(zone)
        for rule in rules:
            if zone in rule.zones and (admitted := self._admitted(rule)):
                bits &= ~self._select((rule.cards or Query()).root) | self._select(admitted)
        return bits

    def _admitted(self, rule: Rule) -> Node | None:
        if rule.require:
            return rule.require.root
        if rule.demand is Demand.ALLOW:
            allowances = self.task.allowances_of(rule)
            return AnyOf(tuple(each.cards.root for _, each in allowances if each.limit != 0))
        return AnyOf(()) if rule.demand is Demand.COUNT and self._plain_max(rule) == 0 else None

    @cached_property
    def _caps(self) -> list[tuple[tuple[str, ...], int | Field, bytes]]:
        """The limits on a card's copies, each a number or a field of the card."""
        return [
            (rule.zones, most, self.flags((rule.cards or Query()).root))
            for rule in self._certain
            if rule.measure[0] is Demand.COUNT and rule.field in ("", "name", "card")
            if (most := self._plain_max(rule)) is not None
        ]

    def _plain_max(self, rule: Rule) -> int | Field | None:
        most = rule.max.expression if rule.max else None
        if isinstance(most, FieldRef):
            return self.task.pool.game.fields[most.field]
        return most if isinstance(most, int) else None

    def _select(self, node: Node) -> int:
        self.task.deadline.check()
        if node not in self._bits:
            context = Context(self.task.fixed_zones)
            self._bits[node] = self.index.select(node, self.index.everything, context)
        return self._bits[node]
