"""A game's definition, terms and formats as JSON."""

import rules
from cardbase.catalogue.api import shapes
from cardbase.catalogue.snapshots import Snapshot
from cardbase.catalogue.wording.deck_rules import describe_rule, rule_label
from cardbase.catalogue.wording.labels import field_label, format_label, zone_label
from cardbase.core.api.errors import Json
from rules.model.bounds import Bound

_TERM_SHAPES: dict[str, type[shapes.Term]] = {"color": shapes.Color, "edition": shapes.Edition}


def game_json(snapshot: Snapshot) -> Json:
    game = snapshot.game
    return {
        "slug": game.slug,
        "name": game.name,
        "description": game.description,
        "language": game.language,
        "revision": snapshot.revision,
        "card_count": len(snapshot.pool.search()),
        "identity": game.identity,
        "fields": list(map(_field_json, game.fields.values())),
        "zones": list(map(_zone_json, game.zones.values())),
        "formats": [_format_summary(game, format) for format in game.formats.values()],
    }


def terms_json(pool: rules.CardPool, field: str) -> list[Json]:
    counts = pool.search().counts(field)
    keys = [key for key in _TERM_SHAPES.get(field, shapes.Term).model_fields if key != "card_count"]
    return [
        {key: getattr(term, key) for key in keys} | {"card_count": counts.get(term.name, 0)}
        for term in pool.index.terms(field)
    ]


def format_json(pool: rules.CardPool, format: rules.Format) -> Json:
    return _format_summary(pool.game, format) | {
        "extends": format.extends or None,
        "rules": [_rule_json(pool.game, rule) for rule in format.rules.values()],
        "banlists": [_bans_json(pool, each) for each in pool.banlists if each.format == format.id],
    }


def _field_json(field: rules.Field) -> Json:
    return {
        "name": field.name,
        "type": field.kind,
        "label": field_label(field),
        "aliases": field.aliases,
        "symbols": field.symbols,
        "built_in": field.built_in,
        "on_printing": field.on_printing,
    }


def _zone_json(zone: rules.Zone) -> Json:
    return {
        "id": zone.id,
        "label": zone_label(zone),
        "aliases": zone.aliases,
        "leader": zone.leader,
        "takes": _query_text(zone.takes),
    }


def _format_summary(game: rules.Game, format: rules.Format) -> Json:
    return {
        "id": format.id,
        "name": format_label(format),
        "description": format.description,
        "default": format is game.default_format,
    }


def _rule_json(game: rules.Game, rule: rules.Rule) -> Json:
    return {
        "id": rule.id,
        "label": rule_label(rule),
        "sentence": describe_rule(game, rule),
        "demand": rule.demand,
        "zones": rule.zones,
        "cards": _query_text(rule.cards),
        "field": rule.field or None,
        "min": _bound_json(rule.min),
        "max": _bound_json(rule.max),
        "require": _query_text(rule.require),
        "when": _query_text(rule.when),
        "severity": rule.severity,
        "source": rule.source,
    }


def _bans_json(pool: rules.CardPool, banlist: rules.BanList) -> Json:
    return {
        "since": banlist.since.isoformat(),
        "cards": [
            {"name": name, "max": most, "card_ids": [card.id for card in pool.names.find(name)]}
            for name, most in banlist.limits.items()
        ],
    }


def _query_text(query: rules.Query | None) -> str | None:
    return None if query is None else str(query)


def _bound_json(bound: Bound | None) -> int | str | None:
    if bound is None:
        return None
    return bound.expression if isinstance(bound.expression, int) else bound.text
