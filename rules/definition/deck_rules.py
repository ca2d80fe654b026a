"""One rule of a game file."""

from collections.abc import Iterator

from rules.definition.bounds import parse_bound
from rules.definition.schema import ConditionTable, RuleTable
from rules.definition.tables import Mistakes
from rules.folding import suggest
from rules.limits import Limits
from rules.model.bounds import Bound
from rules.model.fields import Kind
from rules.model.game import TOTALS, Demand, Game, Rule
from rules.model.rule_parts import Allowance, Condition
from rules.query.allowances import parse_allow_item
from rules.query.conditions import Scope
from rules.query.nodes import Query, ZoneRef
from rules.query.parser import parse_query

_BOUND_KEYS = ("min", "max", "exactly")
_UNBOUNDED = (Demand.REQUIRE, Demand.SHARE, Demand.ALLOW)
_WITHOUT_FIELD = (Demand.COUNT, Demand.REQUIRE, Demand.ALLOW, Demand.VALUE)
_OF_NUMBERS = (Demand.SUM, Demand.SPAN, Demand.HIGHEST)


class RuleReader:
    def __init__(self, game: Game, mistakes: Mistakes, limits: Limits) -> None:
        self.game = game
        self.mistakes = mistakes
        self.limits = limits

    def query(self, text: str | None, key: str, scope: Scope = "rule") -> Query | None:
        if text is not None:
            with self.mistakes.under(key):
                return parse_query(text, self.game, scope=scope, limits=self.limits)
        return None

    def rule(self, name: str, data: object, key: str) -> Rule:
        known = len(self.mistakes.found)
        table = self.mistakes.read(RuleTable, data, key)
        demands, in_group = _demands(table)
        demand = demands[0] if demands else Demand.COUNT
        # A misspelt key is the whole story: what the rule then lacks follows from it.
        if len(self.mistakes.found) == known:
            self._check_demand(table, demands, key)
            self._check_options(table, key)
        bounds = {side: self._bound(table, side, key) for side in (*_BOUND_KEYS, "value")}
        rule = Rule(
            name,
            demand,
            zones=self._zones(table.zone, f"{key}.zone"),
            cards=self.query(table.cards, f"{key}.cards"),
            field=self._field(table, demand, key),
            min=bounds["exactly"] or bounds["min"],
            max=bounds["exactly"] or bounds["max"],
            require=self.query(table.require, f"{key}.require"),
            when=self.query(table.when, f"{key}.when")
            if isinstance(table.when, str)
            else self._condition(table.when, f"{key}.when", wanted=True),
            unless=self._condition(table.unless, f"{key}.unless", wanted=False),
            allow=tuple(self._allow(table.allow, f"{key}.allow")),
            having=table.having or 1,
            in_group=(in_group, self._field(table, in_group, key)),
            every=table.every,
            value=bounds["value"],
            since=table.since,
            until=table.until,
            severity=table.severity,
            label=table.label,
            names=table.names,
            sentence=table.sentence.strip(),
            sentences=table.sentences,
            source=table.source,
        )
        self._check_ranges(rule, key)
        return rule

    def _check_demand(self, table: RuleTable, demands: list[Demand], key: str) -> None:
        named = [demand.value for demand in demands]
        bounds = [side for side in _BOUND_KEYS if getattr(table, side) is not None]
        unbounded = any(demand in _UNBOUNDED for demand in demands)
        if len(demands) > 1 or (unbounded and bounds) or (len(bounds) > 1 and "exactly" in bounds):
            self.mistakes.add(key, "several_demands", names=named + bounds)
        elif unbounded or bounds:
            return
        elif demands and demands[0] not in TOTALS:
            self.mistakes.add(key, "missing_bound")
        elif not demands and table.zone is None and table.cards is None:
            self.mistakes.add(key, "missing_demand")

    def _check_options(self, table: RuleTable, key: str) -> None:
        if table.having and table.distinct is None:
            self.mistakes.add(f"{key}.having", "needs_key", name="having", other="distinct")
        if table.every and table.per != "card":
            self.mistakes.add(f"{key}.every", "needs_key", name="every", other='per = "card"')
        if table.value is not None and table.cards is not None:
            self.mistakes.add(f"{key}.cards", "value_selects_nothing")

    def _check_ranges(self, rule: Rule, key: str) -> None:
        low, high = (bound.expression if bound else None for bound in (rule.min, rule.max))
        if isinstance(low, int) and isinstance(high, int) and low > high:
            self.mistakes.add(key, "min_above_max", min=low, max=high)
        if rule.since and rule.until and rule.since > rule.until:
            self.mistakes.add(key, "from_after_until", first=str(rule.since), last=str(rule.until))

    def _condition(self, data: object, key: str, wanted: bool) -> Condition | None:
        if data is None:
            return None
        if isinstance(data, str):
            return Condition(self.query(data, key), wanted=wanted)
        table = self.mistakes.read(ConditionTable, data, key)
        zones = () if table.zone is None else self._zones(table.zone, f"{key}.zone")
        return Condition(self.query(table.cards, f"{key}.cards"), zones, table.min, wanted)

    def _allow(self, items: list[str] | None, key: str) -> Iterator[Allowance | ZoneRef]:
        if items == []:
            self.mistakes.add(key, "empty_list")
        for number, item in enumerate(items or (), start=1):
            with self.mistakes.under(f"{key}[{number}]"):
                yield parse_allow_item(item, self.game, self.limits)

    def _bound(self, table: RuleTable, side: str, key: str) -> Bound | None:
        source = getattr(table, side)
        if source is not None:
            with self.mistakes.under(f"{key}.{side}"):
                per = table.per is not None
                return parse_bound(source, self.game, per=per, limits=self.limits)
        return None

    def _zones(self, names: list[str] | None, key: str) -> tuple[str, ...]:
        if names == []:
            self.mistakes.add(key, "empty_list")
        found = set()
        for name in names or self.game.zones:
            if zone := self.game.find_zone(name):
                found.add(zone.id)
            else:
                choices = list(self.game.zones)
                hint = suggest(name, choices)
                self.mistakes.add(key, "unknown_zone", hint, name=name, choices=choices)
        return tuple(zone_id for zone_id in self.game.zones if zone_id in found)

    def _field(self, table: RuleTable, demand: Demand, rule_key: str) -> str:
        if demand in _WITHOUT_FIELD:
            return ""
        name: str = getattr(table, demand.value)
        if name == "card" and demand in (Demand.PER, Demand.DISTINCT):
            return name
        key = f"{rule_key}.{demand.value}"
        field = self.game.find_field(name)
        if field is None:
            self.mistakes.add(key, "unknown_field", self.game.suggest_field(name), name=name)
        elif field.private:
            self.mistakes.add(key, "private_field", name=field.name)
        elif demand in _OF_NUMBERS and field.kind is not Kind.NUMBER:
            self.mistakes.add(key, "needs_number_field", name=name)
        return field.name if field else ""


def _demands(table: RuleTable) -> tuple[list[Demand], Demand]:
    """The demands that a table makes, and what its `per` measures in each group."""
    demands = [each for each in Demand if getattr(table, each.value, None) is not None]
    if demands in ([Demand.SUM, Demand.PER], [Demand.DISTINCT, Demand.PER]):
        return [Demand.PER], demands[0]
    return demands, Demand.COUNT
