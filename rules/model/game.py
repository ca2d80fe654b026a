"""A game's definition, once it has been read and found sound."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from datetime import date
from enum import StrEnum
from functools import cached_property

from rules.folding import fold, squash, suggest
from rules.markup import markup_used
from rules.model.bounds import Bound, RuleRef
from rules.model.fields import Field, Kind
from rules.model.lists import ListForm
from rules.model.notes import Check, Curve, Question
from rules.model.rule_parts import Allowance, Condition
from rules.model.shape import Aim
from rules.model.table import Attack, PlayTable
from rules.model.terms import Vocabulary
from rules.problems import InputError, Problem
from rules.query.nodes import Query, ZoneRef

FORMAT_VERSION = 1
MAIN = "main"
_NEVER_MARKED = ("name", "number", "artist")
_SCRYFALL_NAMES = {
    "t": "type",
    "c": "color",
    "o": "text",
    "kw": "keyword",
    "e": "edition",
    "r": "rarity",
}


@dataclass(frozen=True)
class Zone:
    id: str
    label: str
    aliases: tuple[str, ...] = ()
    names: Mapping[str, str] = field(default_factory=dict)  # The label, by language.
    leader: bool = False
    takes: Query | None = None
    optional: bool = False  # While it is empty, rules do not wait: `@` gives no terms, or 0.
    only: bool = False  # A card here that fails `takes` is an error.

    @property
    def spellings(self) -> tuple[str, ...]:
        return (self.id, self.label, *self.aliases, *self.names.values())


@dataclass(frozen=True)
class Setup:
    hand: int
    draw: int = 1
    mulligan: str = "none"
    set_aside: Query | None = None


class Demand(StrEnum):
    COUNT = "count"
    SUM = "sum"
    DISTINCT = "distinct"
    SPAN = "span"
    PER = "per"
    REQUIRE = "require"
    SHARE = "share"
    ALLOW = "allow"
    HIGHEST = "highest"
    VALUE = "value"


# What `#rule` can read, and so what a rule without bounds may measure.
TOTALS = (Demand.COUNT, Demand.SUM, Demand.DISTINCT, Demand.HIGHEST)


@dataclass(frozen=True)
class Rule:
    """One demand of the cards in `zones` that match `cards`."""

    id: str
    demand: Demand
    zones: tuple[str, ...]
    cards: Query | None = None
    # By language, the label and the sentence. The line after them hides dataclasses' `field`.
    names: Mapping[str, str] = field(default_factory=dict, kw_only=True, hash=False)
    sentences: Mapping[str, str] = field(default_factory=dict, kw_only=True, hash=False)
    field: str = ""  # What is added, told apart, spanned, grouped by, shared or the highest.
    min: Bound | None = None
    max: Bound | None = None
    require: Query | None = None
    when: Query | Condition | None = None
    severity: str = "error"
    label: str = ""
    source: str = ""
    unless: Condition | None = None
    # A reference stands for the lines of that text field, once for each different card there.
    allow: tuple[Allowance | ZoneRef, ...] = ()
    having: int = 1  # `distinct` counts only the values with at least so many copies.
    in_group: tuple[Demand, str] = (Demand.COUNT, "")  # What `per` measures, and of which field.
    every: bool = False  # Each matching card that is not retired is a group, even with no copy.
    value: Bound | None = None  # The rule is met while something in it is blank.
    since: date | None = None  # `from`.
    until: date | None = None
    sentence: str = ""  # The game's own words for the rule.

    @property
    def bounds(self) -> tuple[Bound, ...]:
        return tuple(bound for bound in (self.min, self.max) if bound)

    @property
    def arithmetic(self) -> tuple[Bound, ...]:
        """Its bounds and its `value`."""
        return (*self.bounds, self.value) if self.value else self.bounds

    @property
    def measure(self) -> tuple[Demand, str]:
        """What is held against the bounds, and of which field."""
        return self.in_group if self.demand is Demand.PER else (self.demand, self.field)

    @property
    def only_measures(self) -> bool:
        return self.demand in TOTALS and not self.bounds

    @cached_property
    def conditions(self) -> tuple[Condition, ...]:
        """`when` and `unless`, in one form. The rule applies while each is as it is `wanted`."""
        when = Condition(self.when) if isinstance(self.when, Query) else self.when
        return tuple(each for each in (when, self.unless) if each)

    @property
    def queries(self) -> list[tuple[str, Query]]:
        """Each of its queries, with its key in the rule's table."""
        found = [("cards", self.cards), ("require", self.require)]
        found += [("when" if each.wanted else "unless", each.cards) for each in self.conditions]
        found += [("allow", each.cards) for each in self.allow if isinstance(each, Allowance)]
        return [(key, query) for key, query in found if query]

    @property
    def zone_refs(self) -> list[ZoneRef]:
        parts: list[Query | Bound] = [*(query for _, query in self.queries), *self.arithmetic]
        columns = [each for each in self.allow if isinstance(each, ZoneRef)]
        return [ref for part in parts for ref in part.zone_refs] + columns

    @cached_property
    def read_rules(self) -> tuple[str, ...]:
        """The ids of the rules that it reads with `#`."""
        refs = (ref for part in self.arithmetic for ref in part.references)
        return tuple(dict.fromkeys(ref.rule for ref in refs if isinstance(ref, RuleRef)))

    @cached_property
    def read_zones(self) -> frozenset[str]:
        """The zones that the rule reads with `@`."""
        return frozenset(ref.zone for ref in self.zone_refs)

    @cached_property
    def awaited_zones(self) -> frozenset[str]:
        """Those of `read_zones` that are not optional. It waits while one of them is empty."""
        return frozenset(ref.zone for ref in self.zone_refs if not ref.optional)

    def in_force(self, on: date) -> bool:
        return (self.since or on) <= on <= (self.until or on)

    @property
    def decides_card_pool(self) -> bool:
        """Whether a card that fails this rule fits no deck of the format, while it is in force."""
        return (
            self.demand in (Demand.REQUIRE, Demand.ALLOW)
            and self.severity == "error"
            and MAIN in self.zones
            and not self.conditions
            and not self.read_zones
        )


@dataclass(frozen=True)
class Format:
    id: str
    name: str
    description: str = ""
    extends: str = ""
    rules: Mapping[str, Rule] = field(default_factory=dict)  # The inherited ones too.
    names: Mapping[str, str] = field(default_factory=dict)  # The name, by language.
    shape: tuple[Aim, ...] = ()  # Its own, or else that of the format that it extends.

    @property
    def spellings(self) -> tuple[str, ...]:
        return (self.id, self.name, *self.names.values())


@dataclass(frozen=True, eq=False)
class Game:
    slug: str
    name: str
    fields: Mapping[str, Field]
    terms: Mapping[str, Vocabulary]  # One for each terms field.
    zones: Mapping[str, Zone]
    formats: Mapping[str, Format]
    language: str = "en"
    description: str = ""
    identity: tuple[str, ...] = ("name",)
    setup: Setup | None = None
    # By keyword, the sentences of a card's text that add it on import.
    phrases: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    curve: Curve | None = None
    checks: tuple[Check, ...] = ()
    questions: tuple[Question, ...] = ()
    markup: str = ""  # "markdown" or "html", if card text has marks for bold and italic.
    # Whether imports keep each cell as typed, and take rows that differ for different cards.
    keep_cells: bool = False
    lists: ListForm = field(default_factory=ListForm)
    table: PlayTable | None = None
    attack: Attack | None = None

    @property
    def own_fields(self) -> list[Field]:
        return [own for own in self.fields.values() if not own.built_in]

    @cached_property
    def cost_field(self) -> Field | None:
        """The number field called cost, or else the first, which as a rule is what a card costs."""
        shared = (own for own in self.own_fields if not (own.private or own.on_printing))
        numbers = {own.name: own for own in shared if own.kind is Kind.NUMBER}
        return numbers.get("cost") or next(iter(numbers.values()), None)

    @property
    def default_format(self) -> Format:
        return next(iter(self.formats.values()))

    def markup_of(self, of: Field, text: str) -> str:
        """The markup in which a cell is written. Names have none, and nor have paths."""
        if not self.markup or of.kind is not Kind.TEXT or of.name in _NEVER_MARKED:
            return ""
        return self.markup if (of.face and not of.private) or markup_used([text]) else ""

    def find_field(self, text: str) -> Field | None:
        """The field that `text` names. A field's own name beats a label or an alias."""
        return self.fields.get(text) or self._fields_by_spelling.get(squash(text))

    def suggest_field(self, text: str) -> str | None:
        spelling = suggest(text, (key for key in self._fields_by_spelling if len(key) > 2))
        return self._fields_by_spelling[spelling].name if spelling else None

    def find_zone(self, text: str) -> Zone | None:
        return self.zones.get(text) or self._zones_by_spelling.get(fold(text))

    def find_format(self, text: str) -> Format | None:
        folded = fold(text)
        named = (f for f in self.formats.values() if folded in map(fold, f.spellings))
        return self.formats.get(text) or next(named, None)

    def get_format(self, text: str | None) -> Format:
        """The format of this id or name, or the default one for None."""
        found = self.find_format(text) if text else self.default_format
        if found is None:
            values = {"name": text, "choices": list(self.formats)}
            raise InputError(Problem("unknown_format", values, suggest(text or "", self.formats)))
        return found

    @cached_property
    def _fields_by_spelling(self) -> dict[str, Field]:
        strongest_last = reversed(list(self._field_spellings()))
        return {key: named for text, named in strongest_last if (key := squash(text))}

    def _field_spellings(self) -> Iterator[tuple[str, Field]]:
        fields = sorted(self.fields.values(), key=lambda each: each.built_in)
        yield from ((each.name, each) for each in fields)
        yield from ((text, each) for each in fields for text in each.spellings)
        yield from ((text, each) for each in fields for text in each.usual_names)
        yield from ((short, self.fields[name]) for short, name in _SCRYFALL_NAMES.items())

    @cached_property
    def _zones_by_spelling(self) -> dict[str, Zone]:
        zones = list(self.zones.values())[::-1]
        found = {fold(text): zone for zone in zones for text in zone.spellings}
        return found | {fold(zone.id): zone for zone in zones}
