"""Making an edit in the statements that it touches, and in no others."""

from collections.abc import Iterable, Iterator
from copy import deepcopy
from dataclasses import replace
from typing import Any

import tomlkit

from cardbase.catalogue.snapshots.documents import check_document
from cardbase.workshop.toml_edits import writing
from cardbase.workshop.toml_edits.edits import Edit, Path, change, find, is_possible
from cardbase.workshop.toml_edits.statements import KEY, Statement, comments_in, join, split
from rules import InputError, Problem
from rules.definition.tables import parse_toml


def apply_edits(text: str, edits: Iterable[Edit]) -> str:
    """The text with all the edits made, or InputError. Setting a key to None removes it."""
    check_document(text)
    tables = parse_toml(text)
    for edit in edits:
        for step in _steps(tables, edit):
            check_document(text := _edited(text.removeprefix("\ufeff"), tables, step))
            change(find(tables, step.path[:-1]), deepcopy(step))
    parse_toml(text)
    return text


def _steps(tables: dict[str, Any], edit: Edit) -> Iterator[Edit]:
    """An edit as the smallest ones that do the same, each in a table or list that exists."""
    path, old, new = edit.path, find(tables, edit.path), edit.value
    if edit.op == "remove" or (edit.op == "set" and new is None):
        yield from [Edit("remove", path)] if old is not None else []
    elif not is_possible(tables, edit) or (edit.op in ("set", "insert") and not _is_toml(new)):
        raise InputError(Problem("impossible_edit", key=".".join(map(str, path))))
    elif find(tables, path[:-1]) is None:
        holder = [new] if edit.op == "insert" else {path[-1]: new}
        yield from _steps(tables, Edit("set", path[:-1], holder))
    elif edit.op != "set":
        yield from [edit] if edit.to != path[-1] else []
    elif isinstance(old, dict) and isinstance(new, dict):
        for key in [*new, *(key for key in old if key not in new)]:
            yield from _steps(tables, Edit("set", (*path, key), new.get(key)))
    elif isinstance(old, list) and isinstance(new, list):
        yield from _list_steps(tables, path, old, new)
    elif old != new or isinstance(old, bool) != isinstance(new, bool):
        yield edit


def _list_steps(
    tables: dict[str, Any], path: Path, old: list[Any], new: list[Any]
) -> Iterator[Edit]:
    # `old` changes as each step is made. An item that stays keeps its comment.
    for index, item in enumerate(new):
        while item in old[index + 1 :] and old[index] not in new[index:]:
            yield Edit("remove", (*path, index))
        if index == len(old) or (old[index] != item and old[index] in new[index:]):
            yield Edit("insert", (*path, index), item)
        else:
            yield from _steps(tables, Edit("set", (*path, index), item))
    while len(old) > len(new):
        yield Edit("remove", (*path, len(new)))


def _is_toml(value: Any) -> bool:
    try:
        parse_toml(writing.assignment(("value",), value))
    except (ValueError, TypeError, RecursionError):
        return False
    return True


def _edited(text: str, tables: dict[str, Any], edit: Edit) -> str:
    statements = split(text)
    for each in statements:
        is_inside = each.path == edit.path[: len(each.path)] and each.kind == "assignment"
        if is_inside and (each.path != edit.path or edit.op == "set"):
            _edit_value(each, edit)
            return join(statements)
    parent, last = find(tables, edit.path[:-1]), edit.path[-1]
    if edit.op == "rename":
        _rename(statements, edit.path, str(edit.to))
    elif not _fits_in_place(statements, parent, edit):
        change(parent := deepcopy(parent), deepcopy(edit))
        return _rewritten(statements, edit.path[:-1], parent)
    elif edit.op == "move":
        _move(statements, edit, [*parent] if isinstance(parent, dict) else [*range(len(parent))])
    elif edit.op == "insert":
        place = _start(statements, edit.path) if last in range(len(parent)) else None
        place = _end(statements, edit.path[:-1]) if place is None else place
        statements.insert(place, Statement("remark", writing.section(edit.path, edit.value)))
    else:
        statements = [each for each in statements if not each.is_under(edit.path)]
        if edit.op == "set":
            _add(statements, edit.path, edit.value)
    return join(statements)


def _edit_value(statement: Statement, edit: Edit) -> None:
    document = tomlkit.parse(statement.text)
    path = statement.keys + edit.path[len(statement.path) :]
    parent = find(document, path[:-1])
    if isinstance(parent, dict) and len(path) > len(statement.keys):
        # An inline table has no comments, and tomlkit would leave its spacing ragged.
        change(table := parent.unwrap(), edit)  # type: ignore[attr-defined]
        return _edit_value(statement, Edit("set", edit.path[:-1], table))
    if edit.op in ("set", "insert"):
        edit = replace(edit, value=tomlkit.value(writing.inline(edit.value)))
    change(parent, edit)
    before, statement.text = statement.text, document.as_string()
    if edit.op != "remove":
        kept = comments_in(statement.text)
        statement.above += "".join(f"{each}\n" for each in comments_in(before) if each not in kept)
    return None


def _fits_in_place(statements: list[Statement], parent: Any, edit: Edit) -> bool:
    """Whether TOML can say it without writing the table around it anew."""
    if not (around := edit.path[:-1]):
        return True
    inside = [each for each in statements if each.is_under(around)]
    if edit.op == "move":
        starts = {each.path[len(around)]: each.kind for each in inside[::-1] if each.path != around}
        return len(set(starts.values())) == 1
    if isinstance(parent, list) and edit.op != "remove":
        return edit.op == "insert" and isinstance(edit.value, dict)
    # A table that only its one key implies would go with that key.
    return not all(each.is_under(edit.path) for each in inside)


def _rewritten(statements: list[Statement], path: Path, value: Any) -> str:
    """Write a table anew where it stood, below the comments that it had."""
    inside, start = [each for each in statements if each.is_under(path)], _start(statements, path)
    first = inside[0]
    notes = "".join(f"{each}\n" for each in comments_in(join(inside)))
    rest = [each for each in statements if not each.is_under(path)]
    if first.kind == "assignment":
        keys = path[len(first.path) - len(first.keys) :]
        rest.insert(start, Statement("remark", notes + writing.assignment(keys, value)))
    elif isinstance(value, dict):
        header = writing.section(path, {}).lstrip()
        lines = "".join(writing.assignment((key,), each) for key, each in value.items())
        rest.insert(start, Statement("remark", f"\n{notes}{header}{lines}"))
    else:
        _add(rest, path, value, notes if value else "")
    return join(rest)


def _add(statements: list[Statement], path: Path, value: Any, notes: str = "") -> None:
    around = path[:-1]
    inside = [each for each in statements if each.is_under(around)]
    # The table's own header, and the assignments that reach into it from there or from above.
    own = [
        number
        for number, each in enumerate(statements)
        if each.is_under(around)
        and (each.path == around or each.kind == "assignment")
        and len(each.path) - (len(each.keys) if each.kind == "assignment" else 0) <= len(around)
    ]
    last = statements[own[-1]] if own else None
    has_lines = last is not None and last.kind == "assignment"
    among = not has_lines and any(each.path != around for each in inside)
    if writing.wants_section(value, among_sections=among, at_top=not around):
        place, text = _end(statements, around), writing.section(path, value)
    elif last:
        depth = len(last.path) - (len(last.keys) if has_lines else 0)
        place, text = own[-1] + 1, writing.assignment(path[depth:], value)
    elif around:
        text = writing.section(around, {}) + writing.assignment(path[-1:], value)
        place = _start(statements, around)
    else:
        place, text = _start(statements, ()), writing.assignment(path, value)
    statements.insert(place, Statement("remark", notes + text))


def _rename(statements: list[Statement], path: Path, name: str) -> None:
    depth = sum(isinstance(part, str) for part in path)
    for each in statements:
        unwritten = sum(isinstance(part, str) for part in each.path) - len(each.keys)
        if each.is_under(path) and depth > unwritten:
            keys = [*each.keys]
            keys[depth - unwritten - 1] = name
            key = writing.dotted(tuple(keys)).replace("\\", "\\\\")
            each.text = KEY.sub(key, each.text, count=1)


def _move(statements: list[Statement], edit: Edit, siblings: list[Any]) -> None:
    around, to = edit.path[:-1], int(edit.to or 0)
    # Scattered parts of a table are gathered, since a table's place is that of its first part.
    groups = {key: [s for s in statements if s.is_under((*around, key))] for key in siblings}
    siblings.insert(to, siblings.pop(siblings.index(edit.path[-1])))
    moved = [each for key in siblings for each in groups[key]]
    ids = set(map(id, moved))
    start = next(number for number, each in enumerate(statements) if id(each) in ids)
    statements[start:] = [*moved, *(each for each in statements[start:] if id(each) not in ids)]


def _start(statements: list[Statement], path: Path) -> int:
    return next((n for n, each in enumerate(statements) if each.is_under(path)), len(statements))


def _end(statements: list[Statement], path: Path) -> int:
    """The place after the last part of a table, where a new header takes in no other's lines."""
    last = max((n for n, each in enumerate(statements) if each.is_under(path)), default=-1)
    after = range(last + 1, len(statements))
    return next((n for n in after if statements[n].kind == "header"), len(statements))
