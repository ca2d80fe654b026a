"""What may stand around a card's name: a count before it, and marks after it."""

import re
from collections.abc import Iterator
from enum import Enum, auto
from typing import NamedTuple

from rules.model.terms import Vocabulary

CARDS = r"(?:cards?|cartas?|cartes?|karten?|copy|copies|copias?|枚|장)"
_TIMES = "[xX×ｘＸ]"
_NUMBER = r"[-−]?\d{1,30}"
# `3 Xeno` keeps its X, because a name with the X is tried first and `3 x` needs its space.
_COUNT_FIRST = tuple(
    re.compile(rf"(?P<count>{count}){gap}(?P<rest>.+)")
    for count, gap in (
        (_NUMBER, " "),
        (_NUMBER, rf"(?: ?(?:{_TIMES}|\*) | ?×)"),
        (_NUMBER, "(?=X)"),
        (_NUMBER, _TIMES),
        (_NUMBER, r"(?: ?(?:\.-|[-–—.):：,;|、．）]) |\.-|[-.):：,;|、．）](?!\d)|[,;|](?=\d{4}))"),
        (_NUMBER, r"(?: (?:copy|copies) of | copias? de | ?[枚장] ?)"),
        (rf"{_TIMES} ?{_NUMBER}", " "),
        (rf"[(\[（]{_TIMES}?{_NUMBER}{_TIMES}?[)\]）]", " ?"),
    )
)
_MAY_START_COUNT = re.compile(rf"[-−(\[（]?{_TIMES}? ?[-−]?\d")
_LEFT_OVER = re.compile(r"[-xXｘＸ*–—:|] |×|(?:copy|copies) of |copias? de ")
_SURE_COUNT = re.compile(rf"(?:{_TIMES}|\*) ?{_NUMBER}|{_NUMBER} ?(?:{_TIMES}|{CARDS})")
_COUNT_LAST = re.compile(rf"(?: (?:{_SURE_COUNT.pattern})|×{_NUMBER})$")
_NUMBER_LAST = re.compile(rf"(?: ?[:：,;|=] ?| [-–—]{{1,2}} )(?P<number>{_NUMBER})$")
_PLAIN_NUMBER = re.compile(r"[-−]?(?:0|(?!0)\d{1,3})")  # Longer ones are years or ids.
_DIGITS = re.compile(_NUMBER)
_BRACKETS = re.compile(r"\([^()]+\)$|\[[^\[\]]+\]$|（[^（）]+）$")
_TAG = re.compile(r" (?:\*[A-Za-z]+\*|\^[^^]*\^|(?:#!?|!)\w[\w-]*)$")  # *F*, ^Have^, #tag, !side
_FINISH = re.compile(r"(?<=\d) [A-Z]{1,2}$")  # The PH of `CORE 14 PH`.
_IN_A_MARK = re.compile(r"[\d)\]）*^#!]")  # Every mark has one in the line's last two words.
_MOST_MARKS = 6
_WORDS_OF_AN_EDITION = 6


class Shape(Enum):
    COUNT = auto()  # x3, (x3), 3 copies
    BRACKETS = auto()  # (CORE), [Ramp], (3), (AB01-016)
    EDITION = auto()  # The CORE of `CORE 14`
    WORD = auto()  # 14, 3a, AB01-016
    TAG = auto()


class Mark(NamedTuple):
    shape: Shape
    written: str

    @property
    def text(self) -> str:
        return self.written[1:-1].strip() if self.shape is Shape.BRACKETS else self.written


def first_counts(text: str) -> Iterator[tuple[str, str]]:
    """Each way to cut a count from the start of a line: the count as written, and the rest."""
    for pattern in _COUNT_FIRST if _MAY_START_COUNT.match(text) else ():
        if match := pattern.fullmatch(text):
            yield match["count"], match["rest"].strip()


def likeliest_count(text: str) -> tuple[str, str]:
    """For an unknown name: the cut that leaves no `x` or dash standing alone before it."""
    return next((cut for cut in first_counts(text) if not _LEFT_OVER.match(cut[1])), ("", text))


def number_in(count: str) -> int:
    return int(count if count.isdecimal() else _DIGITS.findall(count)[0].replace("−", "-"))


def may_be_count(text: str) -> bool:
    return bool(_PLAIN_NUMBER.fullmatch(text))


def without_marks(text: str, editions: Vocabulary) -> Iterator[tuple[str, list[Mark]]]:
    """The text, then what is left as one mark after another is cut from its end."""
    marks: list[Mark] = []
    yield text, marks
    while len(marks) < _MOST_MARKS:
        numbered = bool(marks) and marks[0].shape is Shape.WORD and not text.endswith((")", "]"))
        cut = (numbered and _last_edition(text, editions)) or _last_mark(text)
        # Nothing means three bare words in a row, so a line of junk is given up early.
        if not cut or not cut[0].strip() or _three_words([cut[1], *marks]):
            return
        text, marks = cut[0].rstrip(), [cut[1], *marks]
        yield text, marks


def _three_words(marks: list[Mark]) -> bool:
    return len(marks) > 2 and all(mark.shape is Shape.WORD for mark in marks[:3])


def _last_mark(text: str) -> tuple[str, Mark] | None:
    near_end = max(text.rfind(" ", 0, text.rfind(" ")), 0)
    if not _IN_A_MARK.search(text, near_end):
        return None
    if text.endswith((")", "]", "）")) and (found := _BRACKETS.search(text)):
        shape = Shape.COUNT if _SURE_COUNT.fullmatch(found[0][1:-1]) else Shape.BRACKETS
        return text[: found.start()], Mark(shape, found[0])
    for shape, pattern in ((Shape.COUNT, _COUNT_LAST), (Shape.TAG, _TAG), (Shape.TAG, _FINISH)):
        if found := pattern.search(text, 0 if text.endswith("^") else near_end):
            return text[: found.start()], Mark(shape, found[0].strip())
    if found := _NUMBER_LAST.search(text, near_end):
        return text[: found.start()], Mark(Shape.WORD, found["number"])
    rest, _, word = text.rpartition(" ")
    if _DIGITS.search(word) or rest.endswith((")", "]")):
        return rest, Mark(Shape.WORD, word)
    return None


def _last_edition(text: str, editions: Vocabulary) -> tuple[str, Mark] | None:
    words = text.split(" ")
    for start in range(max(1, len(words) - _WORDS_OF_AN_EDITION), len(words)):
        if editions.find(edition := " ".join(words[start:])):
            return " ".join(words[:start]), Mark(Shape.EDITION, edition)
    return None
