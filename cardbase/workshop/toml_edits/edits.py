"""An edit: how a page sends it, and what it does to plain tables."""

from typing import Annotated, Any, Literal

from django.conf import settings
from pydantic import ConfigDict, Field, StrictInt, StrictStr, TypeAdapter, ValidationError
from pydantic.dataclasses import dataclass

from rules import InputError, Problem
from rules.definition.tables import DEEPEST_KEY

Path = tuple[str | int, ...]


@dataclass(frozen=True, config=ConfigDict(extra="forbid"))
class Edit:
    """A change at a path of keys and indexes. `to` is a move's index, or a rename's new key."""

    op: Literal["set", "remove", "insert", "move", "rename"]
    path: Annotated[tuple[StrictStr | StrictInt, ...], Field(min_length=1, max_length=DEEPEST_KEY)]
    value: Any = None
    to: StrictStr | StrictInt | None = None


_EDITS: TypeAdapter[list[Edit]] = TypeAdapter(list[Edit])


def read_edits(raw: str) -> list[Edit]:
    try:
        edits = _EDITS.validate_json(raw)
    except ValidationError:
        raise InputError(Problem("unreadable_edits")) from None
    if len(edits) > (limit := settings.LIMITS.document_edits):
        raise InputError(Problem("too_many_edits", {"limit": limit}))
    return edits


def find(tables: Any, path: Path) -> Any:
    """The value at a path, or None. TOML has no null, so that is never a value."""
    for part in path:
        if isinstance(tables, list) and isinstance(part, int) and 0 <= part < len(tables):
            tables = tables[part]
        elif isinstance(tables, dict):
            tables = tables.get(part)
        else:
            return None
    return tables


def is_possible(tables: dict[str, Any], edit: Edit) -> bool:
    parent, last = find(tables, edit.path[:-1]), edit.path[-1]
    exists = find(tables, edit.path) is not None
    match edit.op:
        case "set":
            return exists or _can_make(tables, edit.path)
        case "insert" if parent is None:
            return last == 0 and _can_make(tables, edit.path[:-1])
        case "insert":
            return isinstance(parent, list) and last in range(len(parent) + 1)
        case "move":
            return exists and edit.to in range(len(parent))
        case "rename":
            is_free = isinstance(edit.to, str) and (
                edit.to == last or edit.to not in (parent or ())
            )
            return exists and isinstance(parent, dict) and is_free
    return True


def _can_make(tables: dict[str, Any], path: Path) -> bool:
    parent = find(tables, path[:-1])
    if not isinstance(path[-1], str):
        return False
    return _can_make(tables, path[:-1]) if parent is None else isinstance(parent, dict)


def change(parent: Any, edit: Edit) -> None:
    """Make an edit in the table or list that holds its place: a plain one, or tomlkit's."""
    last = edit.path[-1]
    if edit.op == "set":
        parent[last] = edit.value
    elif edit.op == "remove":
        del parent[last]
    elif edit.op == "insert":
        parent.insert(last, edit.value)
    elif isinstance(parent, list):
        parent.insert(int(edit.to or 0), parent.pop(int(last)))
    else:
        keys = [key for key in parent if key != last]
        place = edit.to if edit.op == "move" else list(parent).index(last)
        keys.insert(int(place or 0), last)
        for key in keys:
            parent[edit.to if edit.op == "rename" and key == last else key] = parent.pop(key)
