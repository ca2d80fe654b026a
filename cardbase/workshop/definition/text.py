"""A stored definition as the text of its game.toml."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any

import tomlkit

from cardbase.catalogue.models import Edition, Game
from cardbase.catalogue.snapshots.definitions import definition_tables
from cardbase.workshop.definition.kept_text import brought_up_to_date
from cardbase.workshop.models import DefinitionText
from rules import InputError

_LINE_WIDTH = 100


def game_toml(game: Game) -> str:
    """As its designer last wrote it, or else with a line for each term, field, zone and rule."""
    tables = definition_tables(game)
    # An edition that an import brought has to be declared to keep the block that it was given.
    for row in Edition.objects.filter(game=game, declared=False).exclude(block=""):
        tables.setdefault("editions", []).append({"name": row.name, "block": row.block})
    if kept := kept_text(game):
        with suppress(InputError):  # It may have outgrown the limit on a document.
            return brought_up_to_date(kept, tables)
    formats = tables.pop("formats", {})
    sections = {key: value for key, value in tables.items() if isinstance(value, dict)}
    blocks = [_pairs({key: value for key, value in tables.items() if key not in sections})]
    blocks += [_section(name, table) for name, table in sections.items()]
    for name, table in formats.items():
        own_rules, shape = table.pop("rules", {}), table.pop("shape", {})
        head = f"formats.{_key(name)}"
        blocks.append(f"[{head}]\n{_pairs(table)}[{head}.rules]\n{_pairs(own_rules)}")
        if shape:
            blocks.append(f"[{head}.shape]\n{_pairs(shape)}")
    return "\n".join(blocks)


def kept_text(game: Game) -> str:
    return DefinitionText.objects.filter(game=game).values_list("text", flat=True).first() or ""


def _section(name: str, table: Mapping[str, Any]) -> str:
    """The areas of a table, and their like, would make one very long line."""
    long = {k: v for k, v in table.items() if name in ("table", "attack") and isinstance(v, dict)}
    own = _pairs({key: value for key, value in table.items() if key not in long})
    below = (f"\n[{name}.{_key(key)}]\n{_pairs(value)}" for key, value in long.items())
    return f"[{_key(name)}]\n{own}{''.join(below)}"


def _pairs(table: Mapping[str, Any]) -> str:
    lines = []
    for key, value in table.items():
        written = _inline(value)
        if isinstance(value, list) and len(key) + len(written) > _LINE_WIDTH:
            written = "[\n" + "".join(f"  {_inline(item)},\n" for item in value) + "]"
        lines.append(f"{_key(key)} = {written}\n")
    return "".join(lines)


def _inline(value: Any) -> str:
    if isinstance(value, list):
        plain = (v["name"] if isinstance(v, dict) and list(v) == ["name"] else v for v in value)
        return f"[{', '.join(map(_inline, plain))}]"
    if isinstance(value, dict):
        return "{ " + ", ".join(f"{_key(k)} = {_inline(v)}" for k, v in value.items()) + " }"
    return str(tomlkit.item(value).as_string())


def _key(name: str) -> str:
    return tomlkit.key(name).as_string()
