"""The roles that a header names, where its cells agree."""

import re
from collections import Counter
from functools import partial

from cardbase.spreadsheets.card_rows.cells import bare_count
from cardbase.spreadsheets.card_rows.headers import (
    has_mark,
    languages_of,
    roles_of,
    without_language,
    words_of,
)
from cardbase.spreadsheets.proposals import tallies as cell
from cardbase.spreadsheets.proposals.cell_columns import FEW_ROWS, MOST, SOME, CellColumns
from cardbase.spreadsheets.proposals.roles.found import Roles
from cardbase.spreadsheets.proposals.tallies import share
from rules.folding import fold, squash
from rules.links import LINK_FIELDS
from rules.model.terms import HEX

_NAME_ENDS = re.compile(r"[\n;|,(]")
_COUNT = re.compile(r"\b[x×]?\d+[x×]?\b")
_MOST_COLORS = 12
_MOST_UNNAMED_COPIES = 20
_WEAK_COLOR_RANK = 2  # From here on a word such as "faction" only suggests a colour.


def take_card_roles(roles: Roles) -> None:
    columns = roles.columns
    for role, fits in (
        ("copies", _are_counts),
        ("art", _names_pictures),
        ("type", _are_types),
        ("color", _are_colors),
        ("tribe", CellColumns.are_labels),
        ("keyword", CellColumns.are_labels),
        ("flavor", CellColumns.are_words),
        ("edition", _are_editions),
        ("rarity", _are_short),
        ("artist", CellColumns.are_words),
        ("subtitle", CellColumns.are_words),
        ("level", _are_short),
        ("cost", _are_short),
    ):
        roles.take(role, partial(fits, columns))
    roles.take("color", partial(_are_frame_colors, columns))
    roles.take("text", partial(_are_rules, columns), partial(_text_merit, columns))


def take_keys(roles: Roles) -> None:
    """These depend on the cards' names, or on their text where they have none."""
    roles.take("id", roles.are_keys)
    roles.take("number", partial(_mostly_differ, roles))
    for role in LINK_FIELDS:
        roles.take(role, partial(_names_cards, roles))


def _are_counts(columns: CellColumns, header: str) -> bool:
    # `Num cards` beside `Num actions` and `Num buys` is what a card gives, and often none.
    alike = sum(words_of(each)[:1] == words_of(header)[:1] for each in columns.cells)
    if alike > 2 and columns.tallies[header]["0"] > SOME * columns.size:
        return False
    # `Nombre` counts in French, and names in Spanish.
    may_wait = not columns.awaits_names(header)
    return columns.mostly(header, lambda text: cell.is_count(bare_count(text)), if_empty=may_wait)


def _are_types(columns: CellColumns, header: str) -> bool:
    is_about_art = "art" in roles_of(header) and _is_about_art(columns, header)
    return columns.are_labels(header) and not is_about_art


def _is_about_art(columns: CellColumns, header: str) -> bool:
    """`Art` is a type in German. In English it names an icon, or says whose picture is done."""
    if columns.are_ticks(header) or columns.mostly(header, lambda t: has_mark(t, "progress")):
        return True
    of_type, of_art = languages_of(header, "type"), languages_of(header, "art")
    others = [languages_of(each) for each in columns.cells if each != header]
    if any(each & of_type and not each & of_art for each in others):
        return False
    return sum(bool(each & of_art and not each & of_type) for each in others) > 1


def _are_short(columns: CellColumns, header: str) -> bool:
    return not columns.mostly(header, cell.is_prose)


def _text_merit(columns: CellColumns, header: str) -> tuple[bool, ...]:
    """Rank sentences above single words, and those above what is for a program or an artist."""
    tally = columns.tallies[header]
    is_code = share(tally, cell.is_shorthand) > cell.MUCH_DATA
    is_brief = has_mark(header, "notes") and share(tally, cell.is_an_art_brief) > SOME
    return not tally, is_code or is_brief, share(tally, cell.is_phrase) < SOME


def _are_rules(columns: CellColumns, header: str) -> bool:
    # The text is printed without its header.
    needs_label = columns.needs_its_remark(header) and without_language(header) is None
    if needs_label or columns.mostly(header, cell.is_identifier):
        return False
    is_pictured = not columns.mostly(header, cell.has_letters)
    return columns.are_words(header) or (is_pictured and columns.mostly(header, cell.has_signs))


def _are_colors(columns: CellColumns, header: str) -> bool:
    few = len(columns.tallies[header]) <= _MOST_COLORS
    if columns.mostly(
        header,
        lambda text: cell.is_channels(text) or cell.is_identifier(text) or cell.is_variable(text),
    ):
        return False
    return columns.are_labels(header) and (few or roles_of(header)["color"] < _WEAK_COLOR_RANK)


def _are_frame_colors(columns: CellColumns, header: str) -> bool:
    """One or two codes are more likely those of the lettering."""
    tally = columns.tallies[header]
    return 2 < len(tally) <= _MOST_COLORS and all(map(HEX.fullmatch, tally))


def _names_pictures(columns: CellColumns, header: str) -> bool:
    tally, repeats = columns.tallies[header], columns.variety(header) < MOST
    if "type" in roles_of(header) and repeats and tally:  # In German the word means a type.
        return columns.mostly(header, cell.is_file)
    if repeats and columns.mostly(header, cell.is_count):
        return False
    return columns.mostly(
        header,
        lambda text: cell.is_file(text) or (" " not in text and len(tally) > 2),
        if_empty=True,
    )


def _are_editions(columns: CellColumns, header: str) -> bool:
    """A printing has one edition, so a cell that lists several is something else."""
    lists = share(columns.tallies[header], lambda text: ", " in text or "\n" in text)
    return lists < 0.25 and (columns.size <= FEW_ROWS or columns.variety(header) <= MOST)


def _mostly_differ(roles: Roles, header: str) -> bool:
    rows = roles.keyed_rows(header)
    # A `Position` may be one on a pitch.
    has_figures = roles.columns.mostly(header, lambda text: any(map(str.isdigit, text)))
    are_many = has_figures and len(roles.tallies[header]) > _MOST_UNNAMED_COPIES
    return are_many or len({row[:2] for row in rows}) >= 0.9 * len(rows)


def _names_cards(roles: Roles, header: str) -> bool:
    """Whether most cells hold the name or the id of a row, and are no rules that mention it."""
    keys = (roles.tallies[roles.found[role]] for role in ("name", "id") if role in roles.found)
    known = {squash(text) for tally in keys for text in tally if cell.has_letters(text)}
    filled = Counter({text: n for text, n in roles.tallies[header].items() if squash(text)})

    def names_one(text: str) -> bool:
        parts = (text, *_NAME_ENDS.split(text), *_NAME_ENDS.split(_COUNT.sub("", text)))
        return not known.isdisjoint(map(squash, parts))

    return share(filled, names_one) >= 0.5 if filled else fold(header) in LINK_FIELDS
