"""Describes the controls that set a TOML file's keys. `static/js/workshop/settings/` draws them.

A control's `choices` are pairs of a value and its label, or the name of a list that the page keeps.
"""

from collections.abc import Iterable
from typing import Any

from django.conf import settings

Control = dict[str, Any]


def control(kind: str, key: str, label: str, help: str = "", **more: Any) -> Control:
    return {"kind": kind, "key": key, "label": label, "help": help, **more}


def group(label: str, parts: Iterable[Control], key: str = "", **more: Any) -> Control:
    """Controls that fold away under a heading. With a key, they set that table's keys."""
    return control("group", key, label, parts=list(parts), **more)


def translations(key: str, label: str) -> Control:
    return control("translations", key, label, languages=settings.LANGUAGES)
