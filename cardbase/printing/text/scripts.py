"""Tells writing systems apart: which need a font of their own, and where their lines may end."""

import re
import unicodedata
from functools import lru_cache

HANGUL = re.compile("[\u1100-\u11ff\u3130-\u318f\ua960-\ua97f\uac00-\ud7ff]")
# Japanese and Chinese, with their punctuation and full-width forms. No spaces part their words.
UNSPACED = re.compile(
    "[\u2e80-\u312f\u3190-\u9fff\uf900-\ufaff\ufe30-\ufe4f\uff00-\uffef\U00020000-\U0003ffff]"
)
# From Hebrew to Myanmar, then Khmer, Mongolian and Arabic's joined forms. Their letters run right
# to left, or change their shape and order, and we only set one glyph after another.
NEEDS_SHAPING = re.compile("[\u0590-\u109f\u1780-\u18af\ufb1d-\ufdff\ufe70-\ufefc]")

# Unicode's categories of closing marks, stops and dashes, and of marks that repeat or lengthen.
_NEVER_FIRST = ("Pe", "Pf", "Po", "Pd", "Lm", "Mn", "Sk")
_NEVER_LAST = ("Ps", "Pi")
_SMALL_KANA = re.compile("(HIRAGANA|KATAKANA) LETTER SMALL")


def may_break(before: str, after: str) -> bool:
    """Tell whether a line may end between two characters that no space parts."""
    pair = before + after
    if not UNSPACED.search(pair) or HANGUL.search(pair):
        return False
    if before.isdigit() and after.isdigit():
        return False
    return unicodedata.category(before) not in _NEVER_LAST and _may_start_a_line(after)


@lru_cache(maxsize=4096)
def _may_start_a_line(character: str) -> bool:
    is_small = _SMALL_KANA.search(unicodedata.name(character, ""))
    return unicodedata.category(character) not in _NEVER_FIRST and not is_small
