"""Declares print options as dataclass fields, from which flags, controls and schemas are made."""

from collections.abc import Collection, Mapping
from dataclasses import field, fields, is_dataclass
from typing import Any, NamedTuple

from rules import Problem
from rules.folding import suggest


class Option(NamedTuple):
    kind: type
    default: Any
    label: Any  # In the dialog.
    about: str  # In the command's help and the API's schema.
    limits: tuple[int, int] = (0, 0)  # The least and the most of a number, or of a size's sides.
    menu: Mapping[str, object] = {}  # Each choice, with its label.
    choices: tuple[str, ...] = ()


def option(default: Any, label: object, about: str, **more: Any) -> Any:
    """Make the field for an option. `about` gains the default, unless it has a ";" already."""
    kind = str if default is None else type(default)
    if kind is not bool and default not in ("", None) and ";" not in about:
        about += f"; {format(default, 'g' if kind is float else '')} by default"
    declared = Option(kind, default, label, about, choices=tuple(more.get("menu", ())), **more)
    return field(default=default, metadata={"option": declared})


def options_of(group: Any) -> dict[str, Option]:
    """List a dataclass's options by name, with those of the dataclasses in it."""
    found: dict[str, Option] = {}
    for each in fields(group):
        if is_dataclass(each.type):
            found |= options_of(each.type)
        elif each.metadata:
            found[each.name] = each.metadata["option"]
    return found


def not_a_choice(name: str, text: str, choices: Collection[str]) -> Problem:
    values = {"name": text, "choices": list(choices)}
    return Problem("not_a_choice", values, suggest(text, choices), key=name)
