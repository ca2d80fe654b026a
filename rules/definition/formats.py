"""A game file's formats and their rules."""

from collections.abc import Mapping
from graphlib import CycleError, TopologicalSorter
from typing import Any

from rules.definition.bounds import parse_bound
from rules.definition.schema import FormatTable, RuleTable
from rules.definition.tables import Mistakes
from rules.definition.vocabulary import label_for
from rules.folding import suggest
from rules.limits import Limits
from rules.model.bounds import Bound, RuleRef
from rules.model.fields import Kind
from rules.model.game import Demand, Format, Game, Rule
from rules.query.conditions import Scope
from rules.query.nodes import Query
from rules.query.parser import parse_query

# The checker reports under these ids itself.
RESERVED_RULE_IDS = ("banlist", "stale-zone", "retired-card")
_BOUND_KEYS = ("min", "max", "exactly")


class FormatReader:
    def __init__(self, game: Game, mistakes: Mistakes, limits: Limits) -> None:
        self.game = game
        self.mistakes = mistakes
        self.limits = limits

    def query(self, text: str | None, key: str, scope: Scope = "rule") -> Query | None:
        if text is not None:
            with self.mistakes.under(key):
                return parse_query(text, self.game, scope=scope, limits=self.limits)
        return None

    def formats(self, data: Mapping[str, Any]) -> dict[str, Format]:
        tables = {
            name: self.mistakes.read(FormatTable, table, f"formats.{name}")
            for name, table in data.items()
        }
        done: dict[str, Format] = {}
        for name in self._parents_first(tables):
            table = tables[name]
            parent = done.get(table.extends)
            rules = self._rules(name, table, parent.rules if parent else {})
            title = table.name or label_for(name)
            done[name] = Format(name, title, table.description, table.extends, rules, table.names)
        return {name: done[name] for name in tables}

    def _parents_first(self, tables: Mapping[str, FormatTable]) -> list[str]:
        parents = {}
        for name, table in tables.items():
            parents[name] = [table.extends] if table.extends in tables else []
            if table.extends and not parents[name]:
                key, choices = f"formats.{name}.extends", list(tables)
                hint = suggest(table.extends, choices)
                self.mistakes.add(key, "unknown_format", hint, name=table.extends, choices=choices)
        try:
            return list(TopologicalSorter(parents).static_order())
        except CycleError as error:
            cycle = error.args[1]
            self.mistakes.add(f"formats.{cycle[0]}.extends", "cycle", names=cycle)
            return list(tables)

    def _rules(
        self, format_id: str, table: FormatTable, inherited: Mapping[str, Rule]
    ) -> dict[str, Rule]:
        rules = dict(inherited)
        prefix = f"formats.{format_id}.rules"
        for name, data in table.rules.items():
            key = f"{prefix}.{name}"
            if name in RESERVED_RULE_IDS:
                self.mistakes.add(key, "reserved_name", name=name)
            elif data is not False:
                rules[name] = self._rule(name, data, key)
            elif rules.pop(name, None) is None:
                self.mistakes.add(key, "nothing_to_remove", suggest(name, inherited), name=name)
        self._check_rule_refs(rules, prefix)
        return rules

    def _rule(self, name: str, data: object, key: str) -> Rule:
        known = len(self.mistakes.found)
        table = self.mistakes.read(RuleTable, data, key)
        demands = [d for d in Demand if getattr(table, d.value, None) is not None]
        demand = demands[0] if demands else Demand.COUNT
        # A misspelt key is the whole story: what the rule then lacks follows from it.
        if len(self.mistakes.found) == known:
            self._check_demand(table, demands, key)
        bounds = {side: self._bound(table, side, key) for side in _BOUND_KEYS}
        rule = Rule(
            name,
            demand,
            zones=self._zones(table.zone, f"{key}.zone"),
            cards=self.query(table.cards, f"{key}.cards"),
            field=self._field(table, demand, key),
            min=bounds["exactly"] or bounds["min"],
            max=bounds["exactly"] or bounds["max"],
            require=self.query(table.require, f"{key}.require"),
            when=self.query(table.when, f"{key}.when"),
            severity=table.severity,
            label=table.label,
            names=table.names,
            source=table.source,
        )
        low, high = (bound.expression if bound else None for bound in (rule.min, rule.max))
        if isinstance(low, int) and isinstance(high, int) and low > high:
            self.mistakes.add(key, "min_above_max", min=low, max=high)
        return rule

    def _check_demand(self, table: RuleTable, demands: list[Demand], key: str) -> None:
        named = [demand.value for demand in demands]
        bounds = [side for side in _BOUND_KEYS if getattr(table, side) is not None]
        unbounded = Demand.REQUIRE in demands or Demand.SHARE in demands
        if len(demands) > 1 or (unbounded and bounds) or (len(bounds) > 1 and "exactly" in bounds):
            self.mistakes.add(key, "several_demands", names=named + bounds)
        elif not unbounded and not bounds:
            self.mistakes.add(key, "missing_bound" if demands else "missing_demand")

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
        if demand in (Demand.COUNT, Demand.REQUIRE):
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
        elif demand in (Demand.SUM, Demand.SPAN) and field.kind is not Kind.NUMBER:
            self.mistakes.add(key, "needs_number_field", name=name)
        return field.name if field else ""

    def _check_rule_refs(self, rules: Mapping[str, Rule], prefix: str) -> None:
        uses = {
            name: [r.rule for b in rule.bounds for r in b.references if isinstance(r, RuleRef)]
            for name, rule in rules.items()
        }
        for name, others in uses.items():
            for other in others:
                key = f"{prefix}.{name}"
                if other not in rules:
                    self.mistakes.add(key, "unknown_rule", suggest(other, rules), name=other)
                elif rules[other].demand not in (Demand.COUNT, Demand.SUM):
                    self.mistakes.add(key, "rule_has_no_total", name=other)
        try:
            TopologicalSorter(uses).prepare()
        except CycleError as error:
            self.mistakes.add(f"{prefix}.{error.args[1][0]}", "cycle", names=error.args[1])
