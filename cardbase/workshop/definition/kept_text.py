"""Brings the text that a designer last saved up to date with the rows, and keeps its comments.

The rows are the truth: imports and the admin change them, and know nothing of the text.
"""

from collections.abc import Iterator, Mapping
from typing import Any

from cardbase.workshop.toml_edits import Edit, apply_edits
from rules.definition.tables import parse_toml
from rules.model.fields import TERM_LISTS

_IMPLIED = {"language": "en"}


def brought_up_to_date(text: str, tables: Mapping[str, Any]) -> str:
    written = parse_toml(text)
    wanted = {
        key: _as_written(key, written.get(key), value)
        for key, value in tables.items()
        if key in written or _IMPLIED.get(key) != value
    }
    wanted |= {key: value for key, value in written.items() if not value and key not in wanted}
    edits = [Edit("set", (key,), wanted.get(key)) for key in {**written, **wanted}]
    text = apply_edits(text, edits)
    return apply_edits(text, list(_reordering(parse_toml(text), wanted, ())))


def _as_written(key: str, written: Any, stored: Any) -> Any:
    """The stored value, with each part that means the same in the form that the text gives it."""
    if key in TERM_LISTS.values():
        own = {_in_full(item, "name")["name"]: item for item in written or ()}
        return [_kept(own.get(term["name"]), term, "name") for term in stored]
    if key in ("fields", "formats"):
        return {name: _kept((written or {}).get(name), stored[name], "type") for name in stored}
    return stored


def _kept(written: Any, stored: Any, short: str) -> Any:
    if written is not None and _in_full(written, short) == _in_full(stored, short):
        return written
    return stored["name"] if list(stored) == [short] == ["name"] else stored


def _in_full(value: Any, short: str) -> dict[str, Any]:
    table = {short: value} if isinstance(value, str) else value
    return {key: each for key, each in table.items() if each not in ("", [], {})}


def _reordering(have: Any, wanted: Any, path: tuple[str, ...]) -> Iterator[Edit]:
    """The order of fields, zones, formats and rules shows on the site."""
    if not isinstance(have, dict) or not isinstance(wanted, dict):
        return
    if len(path) in (1, 3) and list(have) != list(wanted):
        yield from (Edit("move", (*path, key), to=place) for place, key in enumerate(wanted))
    for key in have:
        yield from _reordering(have[key], wanted[key], (*path, key))
