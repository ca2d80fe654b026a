"""A nested value as the text of one cell."""

import re
from typing import Any

from cardbase.spreadsheets.reading.grids import Items
from cardbase.spreadsheets.reading.nested.values import Object, name_key, scalar_text, word

_UNLABELLED = frozenset(("type", "kind", "value", "amount", "tipo", "valor"))
_PROSE = frozenset(
    ("text", "effect", "description", "desc", "rules", "texto", "efecto", "descripcion", "texte")
)
_LONGEST_VALUE = 60  # A longer one is prose, under whatever key.
_WORD_BREAK = re.compile(r"(?<=[a-z])(?=[A-Z])|_")


def cell_text(value: Any) -> str:
    """A list gives a line for each item, and an object a line for each key."""
    if isinstance(value, list):
        text = "\n".join(filter(None, map(_item, value)))
        return text if any(isinstance(each, dict) for each in value) else Items(text)
    if isinstance(value, dict):
        lines = ((scalar_text(key), _item(each)) for key, each in value.items())
        return "\n".join(f"{key}: {text}" if text else key for key, text in lines)
    return scalar_text(value)


def _item(value: Any) -> str:
    if isinstance(value, dict):
        return _line(value)
    return _inline(value) if isinstance(value, list) else scalar_text(value)


def _line(item: Object) -> str:
    """The name, the short values, and then the prose: `Nip · damage 20: Flip a coin.`"""
    named = name_key(item)
    short, prose = [_inline(item[named])] if named else [], list[str]()
    for key, value in item.items():
        if key == named or not (text := _inline(value)):
            continue
        if isinstance(value, str) and (word(key) in _PROSE or len(text) > _LONGEST_VALUE):
            prose.append(_labelled(key, text) if prose else text)
        elif word(key) in _UNLABELLED and not isinstance(value, bool):
            short.append(text)
        else:
            short.append(_labelled(key, text))
    return ": ".join(filter(None, (" · ".join(filter(None, short)), " · ".join(prose))))


def _inline(value: Any) -> str:
    if isinstance(value, dict):
        return f"({line})" if (line := _line(value)) else ""
    if isinstance(value, list):
        return ", ".join(filter(None, map(_inline, value)))
    return scalar_text(value).replace("\n", " ")


def _labelled(key: str, text: str) -> str:
    words = _WORD_BREAK.sub(" ", scalar_text(key))
    return f"{words if words == key else words.lower()} {text}".strip()
