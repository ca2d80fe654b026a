"""Columns that tell a program what a card does, where its text tells the players."""

import re

from cardbase.spreadsheets.card_rows.headers import has_mark, roles_of, words_of
from cardbase.spreadsheets.proposals import tallies as cell
from cardbase.spreadsheets.proposals.cell_columns import SOME
from cardbase.spreadsheets.proposals.sheets import Sheet
from cardbase.spreadsheets.proposals.tallies import Tally, share
from rules.folding import fold

_START = 3  # Of a name. Code may escape the rest.
_FIGURE = re.compile(r"\d+(?:[.,]\d+)?")
_PLAIN_WORD = re.compile(r"[a-z_]{3,}$")
# As `on play draw_one_card` or `Pay 50;`, and no icon's code, as `{fire_and_ice}` is.
_SCRIPT = re.compile(r"(?:^| )[a-z]{3,}(?:_[A-Za-z]+){2,}(?!\S)|^\w+(?: \w+){0,3} ?;$")
_LISTED = re.compile(r"[,;\n] ?")
_GAP = re.compile(r"\{0\}")
_FEWEST_FIGURES = 4


def is_for_a_program(sheet: Sheet, header: str) -> bool:
    """Without a text, such cells may be all that says what a card does."""
    tally = sheet.tallies[header]
    if sheet.text_header in ("", header):
        return share(tally, cell.is_data) > cell.MUCH_DATA and _writes_its_row(sheet, header)
    is_code = cell.is_shorthand if "text" in roles_of(header) else cell.is_data
    if share(tally, is_code) > cell.MUCH_DATA:
        return True
    is_explained = _looks_encoded(sheet, header) and _text_explains(sheet, header)
    return is_explained and not _fills_gaps(sheet, header)


def _looks_encoded(sheet: Sheet, header: str) -> bool:
    tally = sheet.tallies[header]
    if "text" in roles_of(header) and share(tally, _PLAIN_WORD.match) > 0.9:
        return True  # As `draw`, beside `Draw two cards.`
    is_terse = share(tally, cell.is_phrase) < 0.1
    return (
        _are_symbols(tally)
        or share(tally, _SCRIPT.search) > 0.6
        or (is_terse and (has_mark(header, "program") or _encodes_the_effect(header)))
        or (has_mark(header, "quantity") and _text_gives_figures(sheet, header))
    )


def _writes_its_row(sheet: Sheet, header: str) -> bool:
    """A formula that writes the row as code has the card's name in it."""
    rows = zip(sheet.cells[header], sheet.cells[sheet.roles["name"]], strict=True)
    return all(fold(name)[:_START] in fold(text) for text, name in rows if text)


def _text_explains(sheet: Sheet, header: str) -> bool:
    """Whether the cards that fill this column say in words what they do."""
    texts = sheet.cells[sheet.text_header]
    beside = (text for own, text in zip(sheet.cells[header], texts, strict=True) if own)
    return share(Tally(beside), cell.is_phrase) > 0.6


def _fills_gaps(sheet: Sheet, header: str) -> bool:
    """Whether it holds the figures that a program puts into `Deal {0} damage`."""
    has_gaps = share(sheet.tallies[sheet.text_header], _GAP.search) > SOME
    return has_gaps and sheet.mostly(header, _FIGURE.search)


def _are_symbols(tally: Tally) -> bool:
    """As `spawn_unit` or `onDeath`. A cost, as `fire_fire_water`, has parts that stand alone."""

    def is_symbol(text: str) -> bool:
        is_spelt = all(part in tally for part in text.split("_"))
        is_identifier = not is_spelt and all(map(cell.is_identifier, _LISTED.split(text)))
        return is_identifier or bool(cell.is_camel_case(text))

    return share(tally, is_symbol) > 0.6


def _encodes_the_effect(header: str) -> bool:
    """As `effectType` and `effect_value`, which nobody writes for players."""
    words = words_of(header)
    if " " in header or len(words) < 2 or not has_mark(words[0], "effect"):
        return False
    return has_mark(words[1], "quantity") or "type" in roles_of(words[1])


def _text_gives_figures(sheet: Sheet, header: str) -> bool:
    rows = zip(sheet.cells[header], sheet.cells[sheet.text_header], strict=True)
    # Nought, one, or the same figure every time are in many a text by chance.
    figures = [(own, text) for own, text in rows if own not in ("", "0", "1")]
    if len({own for own, _ in figures}) < 2:
        return False
    given = [own in _FIGURE.findall(text) for own, text in figures]
    return len(given) >= _FEWEST_FIGURES and sum(given) >= 0.8 * len(given)
