"""New values as TOML, laid out as a person would write them."""

from typing import Any

import tomlkit

from cardbase.workshop.toml_edits.edits import Path

_LINE_WIDTH = 100


def dotted(path: Path) -> str:
    return ".".join(tomlkit.key(part).as_string() for part in path if isinstance(part, str))


def inline(value: Any) -> str:
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(inline, value))}]"
    if isinstance(value, dict):
        pairs = ", ".join(f"{dotted((key,))} = {inline(each)}" for key, each in value.items())
        return f"{{ {pairs} }}" if pairs else "{}"
    return str(tomlkit.item(value).as_string())


def assignment(keys: Path, value: Any) -> str:
    line = f"{dotted(keys)} = {inline(value)}\n"
    if isinstance(value, list) and len(line) > _LINE_WIDTH:
        return f"{dotted(keys)} = [\n" + "".join(f"  {inline(each)},\n" for each in value) + "]\n"
    return line


def section(path: Path, value: Any) -> str:
    """A table under its header, or a list of tables under theirs."""
    if isinstance(value, list):
        return "".join(section((*path, 0), each) for each in value)
    header = f"[[{dotted(path)}]]" if isinstance(path[-1], int) else f"[{dotted(path)}]"
    below = {k: v for k, v in value.items() if isinstance(v, dict) and _holds_tables(v)}
    lines = "".join(assignment((k,), v) for k, v in value.items() if k not in below)
    return f"\n{header}\n{lines}" + "".join(section((*path, k), v) for k, v in below.items())


def wants_section(value: Any, *, among_sections: bool, at_top: bool) -> bool:
    if isinstance(value, dict):
        return at_top or among_sections or _holds_tables(value)
    return at_top and isinstance(value, list) and _holds_tables(dict(enumerate(value)))


def _holds_tables(table: dict[Any, Any]) -> bool:
    return bool(table) and all(isinstance(each, dict) for each in table.values())
