"""Columns by which a game's makers file, draw and balance its cards."""

import re

from cardbase.spreadsheets.card_rows.cells import is_yes_or_no
from cardbase.spreadsheets.card_rows.headers import (
    has_mark,
    is_all_mark,
    last_word,
    opens_with,
    roles_of,
    words_of,
)
from cardbase.spreadsheets.proposals import tallies as cell
from cardbase.spreadsheets.proposals.cell_columns import SOME, is_unnamed
from cardbase.spreadsheets.proposals.sheets import Sheet
from cardbase.spreadsheets.proposals.tallies import FEW_VALUES, Tally, are_many, share
from cardbase.spreadsheets.reading.regions import OUT_OF_SIGHT
from rules.folding import fold, squash

_FILING_ROLES = {"edition", "rarity", "artist", "flavor", "art"}
_LONGEST_STATUS = 14
# So few stand for things in the game, as do some more that recur. Others name pictures.
_FEW_ICONS, _ICON_USES = 5, 3
_STRAY = 0.1  # Of the rows.
_SLUG = re.compile(r"[A-Za-z][\w-]{2,}$")
_RESOURCE = re.compile(r"[A-Za-z]{3,}/\S*[a-z][A-Z_]\S*$")
_BARE_COLOR = re.compile(r"[0-9a-fA-F]{6}$")
_QUOTIENT = re.compile(r"-?\d+[.,]\d{5}")
_REFERENCE = re.compile(r"\b[a-z_]+:\d{4}")  # As `card:01006`: a card's id in another's cell.
_FILED = (
    cell.is_file,
    cell.is_date,
    cell.is_version,
    cell.is_hex_color,
    cell.is_channels,
    cell.is_uuid,
    cell.is_error,
    cell.is_variable,
    _REFERENCE.search,
)


def is_for_filing(sheet: Sheet, header: str) -> bool:
    tally = sheet.tallies[header]
    return (
        share(tally, lambda text: any(test(text) for test in _FILED)) > 0.6
        or _tracks_progress(header, tally)
        or _is_for_the_makers(sheet, header)
        or _is_a_jotting(sheet, header)
        or _stands_apart(sheet, header)
        or _are_keys(sheet.short_header(header), tally)
        or _are_second_ids(sheet, header)
        or _are_made_from_names(sheet, header)
        or _are_in_one_folder(tally)
        or _header_files(sheet.short_header(header), tally)
        or _approves(sheet, header)
    )


def _tracks_progress(header: str, tally: Tally) -> bool:
    least = min(share(each, _tells_progress) for each in (tally, Tally(set(tally))))
    return least > (0 if is_all_mark(header, "status") else 0.6)


def _tells_progress(text: str) -> bool:
    return len(text) <= _LONGEST_STATUS and has_mark(text, "progress")


def _approves(sheet: Sheet, header: str) -> bool:
    mark = "approval" if has_mark(header, "approval") else "checklist"
    if not has_mark(header, mark) or (mark == "checklist" and not sheet.are_ticks(header)):
        return False
    rest = [word for word in words_of(header) if not has_mark(word, mark)]
    return not rest or any(map(roles_of, rest)) or rest in map(words_of, sheet.cells)


def _is_for_the_makers(sheet: Sheet, header: str) -> bool:
    """Whether it holds figures for balancing, or tells an illustrator what to paint."""
    tally = sheet.tallies[header]
    if share(tally, cell.has_letters) < 0.5:
        if tally and is_all_mark(header, "revision"):
            return True
        return _is_worked_out(sheet.short_header(header), tally) and (
            sheet.has_sentences or share(tally, cell.is_fraction) > 0.3
        )
    is_brief = share(tally, cell.is_an_art_brief) > 0.4
    return is_brief and "text" in sheet.roles and share(tally, cell.is_prose) > 0.8


def _is_worked_out(header: str, tally: Tally) -> bool:
    is_estimate = opens_with(header, "estimate")
    return is_estimate or has_mark(header, "balancing") or share(tally, _QUOTIENT.match) > 0.3


def _is_a_jotting(sheet: Sheet, header: str) -> bool:
    """Without a header, a tick says nothing, and nor do a few cells beside the table."""
    tally = sheet.tallies[header]
    if not tally or not is_unnamed(header):
        return False
    if all(is_yes_or_no(text) and text.isalpha() for text in tally):
        return True
    # A comma that is not in quotes moves the end of a sentence there.
    named = [each for each in sheet.before(header) if not is_unnamed(each)]
    may_go_on = bool(named) and share(sheet.tallies[named[-1]], cell.is_phrase) > 0.5
    return not sheet.guessed_header and not may_go_on and tally.total() <= _STRAY * sheet.size


def _stands_apart(sheet: Sheet, header: str) -> bool:
    """Past an empty column and without a header, or far out of sight, it is working space."""
    if header == sheet.text_header or roles_of(header):
        return False
    if is_unnamed(header):
        return sheet.gap_before(header) > 0 or _follows_code(sheet, header)
    return sheet.gap_before(header) >= OUT_OF_SIGHT


def _follows_code(sheet: Sheet, header: str) -> bool:
    """Whether it is one of the pieces from which a formula writes the row as JSON."""
    headed = [each for each in sheet.before(header) if not is_unnamed(each)]
    return bool(headed) and sheet.mostly(headed[-1], cell.is_data)


def _are_keys(header: str, tally: Tally) -> bool:
    if are_many(tally) and share(tally, cell.is_identifier) > 0.6:
        return True
    if (
        fold(header).endswith("id") and roles_of(header[:-2]) and all(map(str.isdigit, tally))
    ):  # As `nameid`.
        return True
    if "name" in roles_of(header) and share(tally, cell.is_camel_case) > 0.5:
        return True
    is_key = "id" in roles_of(last_word(header))  # As `save_key`.
    if is_key and are_many(tally) and share(tally, lambda text: " " in text) < 0.1:
        return True
    if is_key and share(tally, cell.is_identifier) > 0.9:
        return True
    are_pictures = len(tally) > max(_FEW_ICONS, min(FEW_VALUES, tally.total() // _ICON_USES))
    return has_mark(header, "icon") and are_pictures and share(tally, _SLUG.match) > 0.9


def _are_second_ids(sheet: Sheet, header: str) -> bool:
    """Under `Card code`, a word for each row is a key. Under `Code` or `Key` it may play."""
    says_id = "id" in roles_of(header) and len(words_of(header)) > 1
    return says_id and sheet.variety(header) == 1 and not sheet.mostly(header, cell.is_phrase)


def _are_made_from_names(sheet: Sheet, header: str) -> bool:
    """A program's keys start as `mosstroll` for `Moss Troll`, and stay when cards are renamed."""
    tally = sheet.tallies[header]
    if "name" not in sheet.roles or sheet.variety(header) < 0.9 or not are_many(tally):
        return False
    if share(tally, lambda text: " " not in text and text[0].islower()) < 0.9:
        return False
    rows = zip(sheet.cells[header], sheet.cells[sheet.roles["name"]], strict=True)
    return sum(squash(key) == squash(name) for key, name in rows) > SOME * sheet.size


def _are_in_one_folder(tally: Tally) -> bool:
    """An engine names its files without an ending, as in `Effects/SmokeRing`."""
    return share(tally, _RESOURCE.match) > 0.6 and len({t.partition("/")[0] for t in tally}) == 1


def _header_files(header: str, tally: Tally) -> bool:
    roles = roles_of(header)
    if "color" in roles_of(last_word(header)) and share(tally, _BARE_COLOR.match) > 0.9:
        return True
    if "id" in roles or "number" in roles:
        return share(tally, cell.is_code) > 0.6 and ("id" in roles or len(tally) > cell.MOST_RANKS)
    if ("flavor" in roles or "artist" in roles) and share(tally, cell.has_letters) < 0.5:
        return False  # `Lore` and `Credits` are things that games count.
    asks_for_art = opens_with(header, "question") and "art" in roles_of(last_word(header))
    if asks_for_art or not _FILING_ROLES.isdisjoint(roles):
        return True
    # Sentences under `text_template` play, and those under `Art description` do not.
    files = any(not _FILING_ROLES.isdisjoint(roles_of(word)) for word in words_of(header))
    looks = has_mark(header, "looks") and share(tally, cell.is_count) < 0.6
    plays = has_mark(header, "prose") or says_what_happens(header, tally)
    return (looks or has_mark(header, "working")) and (files or not plays)


def says_what_happens(header: str, tally: Tally) -> bool:
    """Sentences under `Hex effect` or `When created` are rules, whatever else those words mean."""
    says_so = opens_with(header, "trigger") or has_mark(last_word(header), "effect")
    return says_so and share(tally, cell.is_phrase) > 0.5
