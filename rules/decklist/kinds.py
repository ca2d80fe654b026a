"""What one line of a list is: a card, a heading, a total, a comment, or a title or format."""

import re
from dataclasses import dataclass, replace
from enum import Enum, auto

from rules.decklist.lines import GAP, CardLine, keep_gaps, read_card_line
from rules.decklist.marks import CARDS, likeliest_count
from rules.decklist.zones import find_heading, find_tagged_zone, find_zone_id
from rules.folding import singulars
from rules.pool import CardPool

# A line that may be a title is written so. Bare, it could come back as a card.
TITLE_OR_CARD = "# Title or card: "
_LONGEST_HEADING = 200
_LONGEST_STYLED = 1000
_BULLET = re.compile(r"^(?:[-–—*+>] +|[•·◦▪●‣] *)")
_EMPHASIS = re.compile(r"(?<![\w*])(\*{1,2}|_)(?![A-Z]\*)([^\s*_](?:[^*]*[^\s*_])?)\1(?![\w*])")
_RULE = re.compile(r"[-–—―─━=_*~+ ]{2,}")
_AROUND_A_HEADING = "#/![]<>=-–—~* "
_TOTAL_LAST = re.compile(
    rf" ?:? ?[(\[]\d+(?:[,; ][^()]*)?[)\]] ?:?$|(?: ?:| [-–—]) ?\d{{1,3}}(?: {CARDS})?$| ?:$", re.I
)
_BEFORE_TOTAL = re.compile(r"[(\[:–—-]")  # Much quicker to look for, and few lines have one.
_TOTAL_FIRST = re.compile(r"^\d+ ")  # In a comment: `// 15 Sideboard`.
_TOTAL = re.compile(
    rf"(?:total(?: de| of)?(?: {CARDS})?|{CARDS}(?: total(?:es)?)?)[ :=(-]*\d+(?: {CARDS})?\)?"
    rf"|\d+ {CARDS}(?: (?:in |en )?total)?"
    r"|\D+[(\[]\d+ (?:cards|cartas|cartes|karten)\b[^()]*[)\]]:?",
    re.IGNORECASE,
)
_SETTING = re.compile(
    r"(?:#|//)? ?(?:(?P<TITLE>(?:deck )?name|nombre)|(?P<FORMAT>formato?)) ?: ?(?=.)"
    r"|(?:#|//) ?(?P<NOTES>notes|about|notas) ?: ?",
    re.IGNORECASE,
)


class Kind(Enum):
    BLANK = auto()
    CARD = auto()  # Also a line that is nothing else, and so may be a misspelt card.
    ZONE = auto()
    GROUP = auto()  # A type's name, or a total.
    PASSED = auto()
    TITLE = auto()
    FORMAT = auto()
    NOTES = auto()


@dataclass(slots=True)
class Line:
    kind: Kind
    text: str
    card: CardLine
    zone: str = ""  # The zone that it starts, or for a card the one that the line itself gives.
    value: str = ""  # The title, format or notes.
    notice: str = ""  # The code of the notice that says what was passed over.
    queried: bool = False  # Whether it may be a title, though it names a card.


def read_line(pool: CardPool, written: str) -> Line:
    """Read a line by itself. A card whose name looks like another kind of line is that card."""
    spaced = keep_gaps(written)
    text = spaced.replace(GAP, " ")
    if not text:
        return _other(Kind.BLANK, "")
    if text.startswith(TITLE_OR_CARD):
        return replace(_card_line(pool, spaced[len(TITLE_OR_CARD) :].strip()), queried=True)
    plain = "" if text[0].isdigit() else _plain(text)
    # The game's own word for a zone beats a card of that name, which can be given a count.
    if plain and (zone := find_heading(pool.game, plain)):
        return _heading(text, zone.id, counted=plain.rstrip(" :").endswith(")"))
    line = _card_line(pool, spaced)
    if line.card.exact and not (line.zone and _is_zone_total(line)):
        return line
    if found := _setting(written, text) or _no_card(pool, text, plain or text):
        return found
    if line.card.cards:
        return line
    if is_type_heading(pool, plain) or is_total(plain or text):
        return _other(Kind.GROUP, text, notice="passed_line")
    return _other(Kind.PASSED, text, notice="passed_line") if _is_ignored(pool, line) else line


def looks_like_list_line(pool: CardPool, text: str) -> bool:
    """Whether a line names a card, starts with a count, or is a heading, a total or a format."""
    line = read_line(pool, text)
    if line.kind is not Kind.CARD:
        return line.kind in (Kind.ZONE, Kind.GROUP, Kind.FORMAT)
    # Talk often ends in a number, so `see you at 8` needs more than that.
    unmarked = line.text[-1].isdigit() and line.text.split()[-1].isdigit()
    counted = line.card.count is not None and not unmarked
    return bool(line.card.cards or counted or likeliest_count(_plain(line.text))[0])


def is_type_heading(pool: CardPool, text: str) -> bool:
    """Whether this is `Allies (20)`, or several types as in `Ally/Spell`."""
    if len(text) > _LONGEST_HEADING or pool.names.find(text, loosely=False):
        return False
    name = _without_total(text)
    types = pool.index.terms("type").squashed
    return any(
        not any(types.isdisjoint(singulars(part)) for part in parts)
        for parts in ([name], name.split("/"))
    )


def _without_total(text: str) -> str:
    return _TOTAL_LAST.sub("", text, count=1) if _BEFORE_TOTAL.search(text) else text


def is_total(folded: str) -> bool:
    return bool(_TOTAL.fullmatch(folded[:_LONGEST_HEADING]))


def _is_zone_total(line: Line) -> bool:
    """`Sideboard: 15` is a total, even where a card has the id 15."""
    name = line.card.name
    return line.card.count is None and name.isdigit() and len(name) <= 2 and ":" in line.text


def _plain(text: str) -> str:
    plain = _BULLET.sub("", text[:_LONGEST_STYLED])
    return (_EMPHASIS.sub(r"\2", plain) if "*" in plain or "_" in plain else plain).strip() or text


def _card_line(pool: CardPool, spaced: str) -> Line:
    bulleted = _BULLET.match(spaced) and not pool.names.any_starts_with(spaced[0])
    zone, card = _with_prefix(pool, _BULLET.sub("", spaced) or spaced if bulleted else spaced)
    # Marks that were only dropped by a loose match may hide a count: `*2 Imp*`.
    if not card.exact and (plain := _plain(spaced)) != spaced[:_LONGEST_STYLED].strip():
        zone, card = _with_prefix(pool, plain)
    text = spaced if card.has_remark else spaced.replace(GAP, " ")
    return Line(Kind.CARD, text, card, card.zone or zone)


def _with_prefix(pool: CardPool, text: str) -> tuple[str, CardLine]:
    """Read a card line that may start with its zone, as `SB: 2 Imp` does."""
    whole = read_card_line(pool, text)
    prefix, _, rest = text.partition(":")
    if rest.strip() and not whole.exact and (zone := find_zone_id(pool.game, prefix)):
        return zone, read_card_line(pool, rest.strip())
    return "", whole


def _setting(written: str, text: str) -> Line | None:
    if not (found := _SETTING.match(text)):
        return None
    kind = Kind[found.lastgroup or ""]
    # Notes are Markdown, in which indentation matters.
    notes = written.partition(":")[2].removeprefix(" ")
    return _other(kind, text, value=notes if kind is Kind.NOTES else text[found.end() :])


def _no_card(pool: CardPool, text: str, plain: str) -> Line | None:
    """Read a heading in any dress, a comment or a rule of dashes."""
    is_comment = text.startswith(("#", "//"))
    name = _without_total(plain[:_LONGEST_HEADING].rstrip("=-–—~*/# "))
    bare = name.strip(_AROUND_A_HEADING)
    if is_comment and not find_zone_id(pool.game, bare):
        bare = _without_total(_TOTAL_FIRST.sub("", bare))
    find = find_tagged_zone if plain.startswith("[") else find_zone_id
    if zone := find(pool.game, bare):
        return _heading(text, zone, counted=any(map(str.isdigit, plain.replace(bare, ""))))
    if is_comment:
        kind = Kind.GROUP if is_type_heading(pool, bare) else Kind.PASSED
        return _other(kind, text, notice="passed_comment")
    if _RULE.fullmatch(text) or text.lower() in ("about", "about:"):
        return _other(Kind.PASSED, text, notice="passed_line")
    return None


def _is_ignored(pool: CardPool, line: Line) -> bool:
    """A pattern that fits a counted line whatever its name would hide misspelt cards."""
    ignore, card = pool.game.lists.ignore, line.card
    if not ignore.match(line.text):
        return False
    starts_counted = card.count is not None and likeliest_count(_plain(line.text))[0]
    return not (starts_counted and ignore.match(line.text.replace(card.name, "\ufffd")))


def _heading(text: str, zone: str, *, counted: bool) -> Line:
    return _other(Kind.ZONE, text, zone=zone, notice="passed_total" if counted else "")


def _other(kind: Kind, text: str, *, zone: str = "", value: str = "", notice: str = "") -> Line:
    return Line(kind, text, CardLine([], text), zone, value, notice)
