"""The one way in which names and terms are compared."""

import re
import unicodedata
from collections.abc import Iterable

_PLAIN_FORMS = {
    **dict.fromkeys("‘’‚‛′´`ʼ", "'"),
    **dict.fromkeys("“”„‟″", '"'),
    **dict.fromkeys("‐‑‒–—―−", "-"),
    **dict.fromkeys("\u00ad\u200b\u2060\ufeff", ""),
    "æ": "ae",
    "œ": "oe",
    "ø": "o",
    "ł": "l",
    "đ": "d",
    "ð": "d",
    "ı": "i",
    "ß": "ss",
    "Æ": "AE",
    "Œ": "OE",
    "Ø": "O",
    "Ł": "L",
    "Đ": "D",
    "Ð": "D",
}
_ACCENTS_ON_LATIN = re.compile("(?<=[A-Za-z])[\u0300-\u036f]+")
_NARROW = {code + 0xFEE0: code for code in range(0x21, 0x7F)}
_ASCII_PUNCTUATION = bytes(code for code in range(128) if not chr(code).isalnum())
_PLURAL_ENDINGS = (("ies", "y"), ("ves", "f"), ("ves", "fe"), ("ces", "z"), ("es", ""), ("s", ""))
_NEAR_MISS_SCORE = 65
_LONGEST_RUN = 100
_RUN_OF_MARKS = re.compile(rf"([^\x00-\u02ff\w\s]{{{_LONGEST_RUN}}})")


class _PlainCharacters(dict[int, str]):
    """A `str.translate` table that learns each character when it first meets it."""

    def __missing__(self, code: int) -> str:
        character = chr(code)
        base = unicodedata.normalize("NFD", character)[0]
        # Only Latin letters lose their marks: on kana or Cyrillic a mark makes another letter.
        plain = base if "LATIN" in unicodedata.name(base, "") else character
        self[code] = _PLAIN_FORMS.get(plain, plain)
        return self[code]


_plain_characters = _PlainCharacters()


def compose(text: str) -> str:
    """NFC. Python sorts a run of accents in quadratic time, so an absurd run is cut up."""
    if len(text) <= _LONGEST_RUN or text.isascii():
        return unicodedata.normalize("NFC", text)
    return "".join(unicodedata.normalize("NFC", piece) for piece in _RUN_OF_MARKS.split(text))


def tidy(text: str) -> str:
    """Compose accents and collapse white space. The spelling stays as it is."""
    return _single_spaced(compose(text))


def fold(text: str, *, keep_case: bool = False) -> str:
    """Drop case, Latin accents, quote and dash forms, and runs of white space."""
    if not keep_case:
        text = text.casefold()
    if text.isascii():
        text = text.replace("`", "'")
    else:
        text = compose(text).translate(_plain_characters)
        text = _ACCENTS_ON_LATIN.sub("", text)
    return _single_spaced(text)


def _single_spaced(text: str) -> str:
    if "  " not in text and text.isprintable():  # No white space but the space is printable.
        return text.strip()
    return " ".join(text.split())


def unpadded(code: str) -> str:
    """Drop leading zeros, as a spreadsheet does when it makes 7 of `007`."""
    return code.lstrip("0") or code[:1]


def squash(text: str) -> str:
    """Fold, narrow full-width letters, and drop spaces and punctuation too."""
    if text.isascii():
        return text.encode().translate(None, _ASCII_PUNCTUATION).decode().lower()
    return "".join(c for c in fold(text.translate(_NARROW)) if unicodedata.category(c)[0] in "LNM")


def singulars(text: str) -> list[str]:
    """The squashed text, then what it might be the English or Spanish plural of."""
    word = squash(text)
    return [word] + [
        word.removesuffix(ending) + stem
        for ending, stem in _PLURAL_ENDINGS
        if word.endswith(ending) and word != ending
    ]


def closest(folded: str, folded_choices: Iterable[str], limit: int) -> list[str]:
    """The choices that `folded` may be a slip for, best first."""
    from rapidfuzz import fuzz, process  # Most runs meet no near miss.

    found = process.extract(
        folded, folded_choices, scorer=fuzz.ratio, limit=limit, score_cutoff=_NEAR_MISS_SCORE
    )
    return [choice for choice, _, _ in found]


def suggest(text: str, choices: Iterable[str]) -> str | None:
    """The choice that `text` is most likely a slip for."""
    spellings = {fold(choice): choice for choice in choices}
    return next((spellings[key] for key in closest(fold(text), list(spellings), 1)), None)
