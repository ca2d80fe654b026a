"""A game file's formats and their rules."""

from collections.abc import Mapping
from graphlib import CycleError, TopologicalSorter
from typing import Any

from rules.definition.deck_rules import RuleReader
from rules.definition.schema import FormatTable
from rules.definition.shape import read_shape
from rules.definition.vocabulary import label_for
from rules.folding import suggest
from rules.model.game import TOTALS, Format, Rule
from rules.model.verdicts import WRONG_ZONE

# The checker reports under these ids itself.
RESERVED_RULE_IDS = ("banlist", "stale-zone", "retired-card")


class FormatReader(RuleReader):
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
            own_shape = tuple(read_shape(self, table.shape, f"formats.{name}.shape"))
            shape = own_shape or (parent.shape if parent else ())
            done[name] = Format(
                name, title, table.description, table.extends, rules, table.names, shape
            )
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
        guarded = any(zone.only for zone in self.game.zones.values())
        for name, data in table.rules.items():
            key = f"{prefix}.{name}"
            if name in RESERVED_RULE_IDS or (guarded and name == WRONG_ZONE):
                self.mistakes.add(key, "reserved_name", name=name)
            elif data is not False:
                rules[name] = self.rule(name, data, key)
            elif rules.pop(name, None) is None:
                self.mistakes.add(key, "nothing_to_remove", suggest(name, inherited), name=name)
        self._check_rule_refs(rules, prefix)
        return rules

    def _check_rule_refs(self, rules: Mapping[str, Rule], prefix: str) -> None:
        uses = {name: rule.read_rules for name, rule in rules.items()}
        for name, others in uses.items():
            for other in others:
                key = f"{prefix}.{name}"
                if other not in rules:
                    self.mistakes.add(key, "unknown_rule", suggest(other, rules), name=other)
                elif rules[other].demand not in TOTALS:
                    self.mistakes.add(key, "rule_has_no_total", name=other)
        try:
            TopologicalSorter(uses).prepare()
        except CycleError as error:
            self.mistakes.add(f"{prefix}.{error.args[1][0]}", "cycle", names=error.args[1])
