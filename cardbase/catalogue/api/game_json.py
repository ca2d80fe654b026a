"""A game's definition, terms and formats as JSON."""

from datetime import date
from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, Field

import rules
from cardbase.catalogue.snapshots import Snapshot
from cardbase.catalogue.wording.deck_rules import describe_rule, rule_label
from cardbase.catalogue.wording.labels import field_label, format_label, zone_label
from cardbase.core.api.answers import Answer, From
from rules.model.bounds import Bound
from rules.model.game import Demand


def _bound(bound: Bound | None) -> int | str | None:
    if bound is None:
        return None
    return bound.expression if isinstance(bound.expression, int) else bound.text


_Bound = Annotated[int | str | None, BeforeValidator(_bound)]
_Query = Annotated[str | None, BeforeValidator(lambda query: None if query is None else str(query))]


class TermJson(Answer):
    name: str
    aliases: list[str]
    names: dict[str, str] = Field(description="By language.")
    description: str
    card_count: int


class EditionJson(TermJson):
    code: str
    block: str


class ColorJson(TermJson):
    hex: str
    theme: str
    strengths: str
    weaknesses: str
    beats: list[str]
    tribes: list[str]


def terms_json(pool: rules.CardPool, field: str) -> list[TermJson]:
    shapes: dict[str, type[TermJson]] = {"color": ColorJson, "edition": EditionJson}
    shape, counts = shapes.get(field, TermJson), pool.search().counts(field)
    return [shape.read(t, card_count=counts.get(t.name, 0)) for t in pool.index.terms(field)]


class ConditionJson(Answer, from_attributes=True):
    wanted: bool = Field(description="True for `when`, and false for `unless`.")
    zones: list[str] = Field(description="Empty for all.")
    cards: _Query
    min: int


def _when(rule: rules.Rule) -> rules.Query | None:
    return dict(rule.queries).get("when")


class RuleJson(Answer):
    id: str
    label: Annotated[str, From(rule_label)]
    sentence: str = Field(description="The rule in words.")
    demand: Demand
    zones: list[str]
    cards: _Query = Field(description="A query that selects the cards; null for all.")
    field: Annotated[str | None, From(lambda rule: rule.field or None)]
    min: _Bound = Field(description="A number, or arithmetic as in the game's file.")
    max: _Bound
    require: _Query
    when: Annotated[_Query, From(_when)] = Field(description="The query of `when` alone.")
    conditions: list[ConditionJson] = Field(description="`when` and `unless`, in full.")
    allow: Annotated[list[str], From(lambda rule: list(map(str, rule.allow)))]
    measure: Annotated[Demand, From(lambda rule: rule.measure[0])] = Field(
        description="The demand, or under `per` what is measured in each group."
    )
    measured_field: Annotated[str | None, From(lambda rule: rule.measure[1] or None)]
    having: int
    every: bool
    value: Annotated[str | None, From(lambda rule: rule.value and rule.value.text)]
    since: date | None = Field(description="The first day on which it applies: `from`.")
    until: date | None
    severity: Literal["error", "warning"]
    source: str


class BanJson(Answer):
    name: str
    max: int = Field(description="The most copies allowed; 0 is banned.")
    card_ids: list[int] = Field(description="Empty if the name matches no card.")


class BanListJson(Answer):
    since: date = Field(description="The list is complete, and holds until the next one.")
    cards: list[BanJson]

    @classmethod
    def of(cls, pool: rules.CardPool, banlist: rules.BanList) -> Self:
        cards = [
            BanJson(name=name, max=most, card_ids=[card.id for card in pool.names.find(name)])
            for name, most in banlist.limits.items()
        ]
        return cls.read(banlist, cards=cards)


class FormatSummaryJson(Answer):
    id: str
    name: Annotated[str, From(format_label)]
    description: str
    default: bool


class FormatJson(FormatSummaryJson):
    extends: Annotated[str | None, From(lambda format: format.extends or None)]
    rules: list[RuleJson] = Field(description="The inherited ones too.")
    banlists: list[BanListJson] = Field(description="Oldest first.")


def format_json(pool: rules.CardPool, format: rules.Format) -> FormatJson:
    return FormatJson.read(
        format,
        default=format is pool.game.default_format,
        rules=[
            RuleJson.read(r, sentence=describe_rule(pool.game, r)) for r in format.rules.values()
        ],
        banlists=[BanListJson.of(pool, each) for each in pool.banlists if each.format == format.id],
    )


class GameFieldJson(Answer):
    name: str
    type: Annotated[rules.Kind, From("kind")]
    label: Annotated[str, From(field_label)]
    aliases: list[str]
    symbols: list[str]
    built_in: bool
    on_printing: bool
    face: bool = Field(description="False if the default layout is told to leave it out.")
    private: bool = Field(description="Only the game's editors get its values.")


class ZoneJson(Answer):
    id: str
    label: Annotated[str, From(zone_label)]
    aliases: list[str]
    leader: bool
    takes: _Query = Field(description="A query for the cards that go here unless told.")


def _formats(game: rules.Game) -> list[FormatSummaryJson]:
    formats = game.formats.values()
    return [FormatSummaryJson.read(each, default=each is game.default_format) for each in formats]


class GameJson(Answer):
    slug: str
    name: str
    description: str
    language: str
    revision: str = Field(description="Changes whenever the game or its cards do.")
    card_count: int
    markup: Literal["markdown", "html", ""] = Field(description="The marks in card text, if any.")
    identity: list[str]
    fields: Annotated[
        list[GameFieldJson], From(lambda g: map(GameFieldJson.read, g.fields.values()))
    ]
    zones: Annotated[list[ZoneJson], From(lambda game: map(ZoneJson.read, game.zones.values()))]
    formats: Annotated[list[FormatSummaryJson], From(_formats)]

    @classmethod
    def of(cls, snapshot: Snapshot, **more: Any) -> Self:
        count = len(snapshot.pool.search())
        return cls.read(snapshot.game, revision=snapshot.revision, card_count=count, **more)
