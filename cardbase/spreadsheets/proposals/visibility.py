"""Which of a game's own columns play, and so belong on a card's face."""

import re
from collections.abc import Iterator
from enum import StrEnum
from itertools import islice

from cardbase.spreadsheets.planning.headers import has_mark, roles_of, without_language, words_of
from cardbase.spreadsheets.proposals import tallies as cell
from cardbase.spreadsheets.proposals.roles import is_unnamed
from cardbase.spreadsheets.proposals.sheets import Sheet
from cardbase.spreadsheets.proposals.tallies import Tally, share
from rules.folding import fold

_FILING_ROLES = {"edition", "rarity", "artist", "flavor", "art"}
_RETOLD_IN = ("name", "text", "type", "tribe")
_MOST_ROWS_COMPARED = 1_000
_FEW_VALUES = 12
_LONGEST_STATUS = 14
_YES_AND_NO = {"yes", "no", "true", "false"}
_START = 3  # Of a name. Code may escape the rest.
_WORDS_TO_A_SLIP = 8
_SLUG = re.compile(r"[A-Za-z][a-z_-]{2,}$")
_WORD = re.compile(r"\w+")
# As `card:01006`: one card's id in the cell of another.
_REFERENCE = re.compile(r"\b[a-z_]+:\d{4}")


class Shown(StrEnum):
    FACE = "face"
    OFF = "off"
    PRIVATE = "private"


def propose_showing(sheet: Sheet, header: str) -> tuple[Shown, bool]:
    """Give where a column shows, and whether it belongs to the printing."""
    tally = sheet.tallies[header]
    has_words = not tally or share(tally, cell.has_letters) > 0.5
    if has_mark(header, "notes") and has_words:
        return Shown.PRIVATE, True
    if _is_for_filing(sheet, header):
        return Shown.OFF, True
    repeats = (_is_translation, _is_an_aside, _retells)
    if has_mark(header, "reference") or any(test(sheet, header) for test in repeats):
        return Shown.OFF, False
    return Shown.FACE, False


def _is_for_filing(sheet: Sheet, header: str) -> bool:
    tally, roles = sheet.tallies[header], roles_of(header)
    tests = (
        cell.is_file,
        cell.is_date,
        cell.is_version,
        cell.is_hex_color,
        cell.is_channels,
        cell.is_uuid,
        cell.is_error,
        _REFERENCE.search,
    )
    if share(tally, lambda text: any(test(text) for test in tests)) > 0.6:
        return True
    if _is_for_a_program(sheet, header) or share(tally, _tells_progress) > 0.8:
        return True
    if "text" in sheet.roles and _is_for_the_makers(header, tally):
        return True
    if _are_many(tally) and share(tally, cell.is_identifier) > 0.6:
        return True
    is_key = "id" in roles_of("".join(words_of(header)[-1:]))  # As `save_key`.
    if is_key and _are_many(tally) and share(tally, lambda text: " " in text) < 0.1:
        return True
    if is_unnamed(header) and tally and set(map(fold, tally)) <= _YES_AND_NO:
        return True  # Without a header, a tick says nothing.
    if has_mark(header, "icon") and len(tally) > _FEW_VALUES and share(tally, _SLUG.match) > 0.9:
        return True
    if "id" in roles or "number" in roles:
        return share(tally, cell.is_code) > 0.6 and ("id" in roles or len(tally) > _FEW_VALUES)
    if ("flavor" in roles or "artist" in roles) and share(tally, cell.has_letters) < 0.5:
        return False  # `Lore` and `Credits` are things that games count.
    if not _FILING_ROLES.isdisjoint(roles):
        return True
    # Sentences under `text_template` play, and those under `Art description` do not.
    files = any(not _FILING_ROLES.isdisjoint(roles_of(word)) for word in words_of(header))
    looks = has_mark(header, "looks") and share(tally, cell.is_count) < 0.6
    return (looks or has_mark(header, "working")) and (files or not has_mark(header, "prose"))


def _tells_progress(text: str) -> bool:
    return len(text) <= _LONGEST_STATUS and has_mark(text, "progress")


def _is_for_the_makers(header: str, tally: Tally) -> bool:
    """Whether it holds figures for balancing, or tells an illustrator what to paint."""
    if share(tally, cell.has_letters) < 0.5:
        return has_mark(header, "balancing")
    is_prose = share(tally, cell.is_prose) > 0.8
    return is_prose and share(tally, lambda text: has_mark(text, "art_brief")) > 0.4


def _are_many(tally: Tally) -> bool:
    return len(tally) > max(_FEW_VALUES, tally.total() / 2)


def _is_for_a_program(sheet: Sheet, header: str) -> bool:
    """Without a text, such cells may be all that says what a card does."""
    tally = sheet.tallies[header]
    if "text" in sheet.roles:
        test = cell.is_shorthand if "text" in roles_of(header) else cell.is_data
        return share(tally, test) > cell.MUCH_DATA
    # A formula that writes the row as code has the card's name in it.
    rows = zip(sheet.cells[header], sheet.cells[sheet.roles["name"]], strict=True)
    return share(tally, cell.is_data) > cell.MUCH_DATA and all(
        fold(name)[:_START] in fold(text) for text, name in rows if text
    )


def _is_translation(sheet: Sheet, header: str) -> bool:
    """Whether another column says the same in the sheet's first language."""
    if has_mark(header, "translation"):
        return "text" in sheet.roles  # Or else it is what the card says.
    stem = without_language(header)
    if stem is None or share(sheet.tallies[header], cell.has_letters) < 0.5:
        return False
    if any(role in sheet.roles for role in roles_of(header)):
        return True
    headers = list(sheet.cells)
    earlier = headers[: headers.index(header)]
    return stem in (*map(without_language, earlier), *(" ".join(words_of(h)) for h in headers))


def _is_an_aside(sheet: Sheet, header: str) -> bool:
    words = [word for word in words_of(header) if not has_mark(word, "aside")]
    return words != words_of(header) and words in map(words_of, sheet.cells)


def _retells(sheet: Sheet, header: str) -> bool:
    """Whether the face has all of its words already, as it has those of a name in capitals."""
    tally = sheet.tallies[header]
    if tally and "type" in sheet.roles and sheet.cells[header] == sheet.cells[sheet.roles["type"]]:
        return True
    # A few recurring words, such as a suit, play even where the name has them too.
    recurs = len(tally) < sheet.size
    if recurs and len(tally) <= _FEW_VALUES and share(tally, cell.is_prose) < 0.5:
        return False
    if share(tally, cell.has_letters) < 0.9:
        return False
    told = list(islice(_told(sheet, header), _MOST_ROWS_COMPARED))
    # Another column of names may be spelt for display.
    return len(told) > 2 and sum(told) >= (0.7 if "name" in roles_of(header) else 0.97) * len(told)


def _told(sheet: Sheet, header: str) -> Iterator[bool]:
    shown = [sheet.cells[sheet.roles[role]] for role in _RETOLD_IN if role in sheet.roles]
    for text, *others in zip(sheet.cells[header], *shown, strict=True):
        if text and text not in cell.PLACEHOLDERS:
            face = "".join(_WORD.findall(fold(" ".join(others))))
            words = _WORD.findall(fold(text))
            yield sum(word not in face for word in words) <= len(words) // _WORDS_TO_A_SLIP
