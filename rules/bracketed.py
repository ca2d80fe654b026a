"""A list as a program writes it into one cell: `["Fire", "Water"]` or `['Fire']`."""

import ast
import re

# Only the escapes that JSON and Python read alike, and none for a control character.
_ESCAPE = r"""\\(?:[\\"'nt]|u(?!00[01]|[dD][89a-fA-F])[0-9a-fA-F]{4})"""
_ITEM = rf""""(?:[^"\\\x00-\x1f]|{_ESCAPE})*"|'(?:[^'\\\x00-\x1f]|{_ESCAPE})*'"""
_LIST = re.compile(rf"\[\s*(?:(?:{_ITEM})(?:\s*,\s*(?:{_ITEM}))*\s*)?\]")
_ITEMS = re.compile(_ITEM)


def listed_items(text: str) -> list[str] | None:
    """Give the items, or None for any other text. Without quotes, `[Fire]` is an icon's code."""
    if not _LIST.fullmatch(text):
        return None
    return [item for found in _ITEMS.findall(text) if (item := ast.literal_eval(found).strip())]
