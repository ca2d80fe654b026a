"""The starting rules that a designer can pick, written as the tables of a game file."""

import re
from dataclasses import dataclass
from typing import Any

from django.utils.translation import gettext as _

from rules.model.game import MAIN

_LEADER = "leader"

Tables = dict[str, Any]


@dataclass(frozen=True)
class Presets:
    """What is left blank makes no rule."""

    min_size: int | None = None
    max_size: int | None = None
    copies: int | None = None
    leader_type: str = ""
    leader_colors: bool = False
    faction_field: str = ""
    capped_rarity: str = ""
    rarity_cap: int | None = None
    points_field: str = ""
    points: int | None = None
    hand: int | None = None


def preset_tables(presets: Presets) -> Tables:
    tables: Tables = {}
    if presets.leader_type:
        takes = _has("type", presets.leader_type)
        tables["zones"] = {
            _LEADER: {"label": presets.leader_type, "leader": True, "takes": takes},
            MAIN: {"label": _("Deck")},
        }
    if presets.hand:
        tables["setup"] = {"hand": presets.hand}
    if rules := _leader_rules(presets) | _size_rule(presets) | _limits(presets):
        tables["formats"] = {"standard": {"name": _("Standard"), "rules": rules}}
    return tables


def _leader_rules(presets: Presets) -> Tables:
    if not presets.leader_type:
        return {}
    leaders = _has("type", presets.leader_type)
    rules = {
        "leader": {"zone": _LEADER, "exactly": 1, "label": presets.leader_type},
        "leader-type": {"zone": _LEADER, "require": leaders, "label": _("Leader type")},
        "no-leaders": {"zone": MAIN, "cards": leaders, "max": 0, "label": _("Extra leaders")},
    }
    if presets.leader_colors:
        within = f"color<=@{_LEADER}.color"
        rules["colors"] = {"zone": MAIN, "require": within, "label": _("Colours")}
    return rules


def _size_rule(presets: Presets) -> Tables:
    low, high = presets.min_size, presets.max_size
    bounds = {"exactly": low} if low == high else {"min": low, "max": high}
    given = {name: bound for name, bound in bounds.items() if bound is not None}
    return {"size": {"zone": MAIN, **given, "label": _("Deck size")}} if given else {}


def _limits(presets: Presets) -> Tables:
    rules: Tables = {}
    if presets.copies is not None:
        rules["copies"] = {"per": "card", "max": presets.copies, "label": _("Copies")}
    if presets.faction_field:
        rules["faction"] = {"share": presets.faction_field, "label": _("One faction")}
    if presets.capped_rarity:
        cards = _has("rarity", presets.capped_rarity)
        rules["rarity"] = {
            "cards": cards,
            "max": presets.rarity_cap,
            "label": presets.capped_rarity,
        }
    if presets.points_field:
        rules["points"] = {"sum": presets.points_field, "max": presets.points, "label": _("Points")}
    return rules


def _has(field: str, term: str) -> str:
    escaped = re.sub(r'["“”„\\]', r"\\\g<0>", term)
    return f'{field}:"{escaped}"'
