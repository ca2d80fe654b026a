"""What a column's cells look like, counted over its different cells."""

import re
from collections import Counter
from collections.abc import Callable, Iterable
from itertools import islice
from unicodedata import category

from cardbase.spreadsheets.card_rows.headers import has_mark
from cardbase.spreadsheets.reading.grids import has_letters as has_letters
from cardbase.spreadsheets.reading.grids import is_address
from cardbase.spreadsheets.reading.grids import is_phrase as is_phrase
from cardbase.spreadsheets.reading.grids import is_picture as is_picture
from rules.model.fields import stands_for_blank

Tally = Counter[str]  # How often each cell that is not blank occurs.

FEW_VALUES = 12
MOST_RANKS = 20  # In a suit. More figures than that only number the cards.
MUCH_DATA = 0.4  # Of a column. A program's simpler cells look like any word.
_MOST_LOOKED_AT = 2_000
_LONGEST_LABEL = 40
_FILLERS = "/_."  # They say nothing of a column, though they may of a card.

is_email = re.compile(r"[\w.+-]+@[\w-]+(?:\.[\w-]+)*\.[a-z]{2,}$", re.IGNORECASE).match
is_path = re.compile(
    r"^(?:\.{1,2}|[A-Za-z]:)[/\\]\w|^\S*\w\.(?:html?|xml|json|css|pdf|txt|md|ttf|otf|wav|mp3|ogg"
    r"|tscn|tres|gd|js|lua|py|tex|xcf|eps|ai)$|^(?:/[A-Za-z][\w.-]+){3,}$"
    r"|\w\.[a-z]{3,4} \(https://\S+\)$"  # An attachment, as Airtable exports it.
).search
# In other forms, only those of this century and those with an hour: history may be the game.
is_date = re.compile(
    r"\d{4}-\d\d-\d\d(?:[ T][\d:.+Z-]+)?$|\d\d?([./-])\d\d?\1(?:20\d\d)$"
    r"|.{4,20}\b20\d\d,? \d\d?:\d\d(?::\d\d)?(?: ?[AaPp][Mm])?$"
).match
# In much of the world `11.000.000` is a number.
is_version = re.compile(r"(?!\d+\.\d{3}\.\d{3}$)v?\d+\.\d+\.\d+$|v\d+(?:\.\d+)?$").match
is_hex_color = re.compile(r"#(?:[0-9a-fA-F]{3,4}){1,2}$|rgba?\(").match
is_channels = re.compile(r"\((?:[RGBA]=[\d.]+,?){3,4}\)$").match  # A colour, from a game engine.
is_uuid = re.compile(
    r"[0-9a-fA-F]{8}-?(?:[0-9a-fA-F]{4}-?){3}[0-9a-fA-F]{8,}(?:\n|$)|0x[0-9a-fA-F]{16}"
).match
_is_json = re.compile(r'\[\s*\[?\s*"|\[?\s*\{\s*"?[\w-]+"?\s*:').match  # Or CSS.
_lists_sentences = re.compile(r'\[\s*"[^" ]+(?: [^" ]+){2}').match
_is_web_page = re.compile(r"<(?:div|table|svg|section) [\w-]+=").match
_has_constant = re.compile(
    r"(?:^| )[A-Z]{2,}_[A-Z]{2,}"
).search  # As `ON_PLAY`, and no icon's code.
_is_command = re.compile(r"[A-Z]{4,}(?: [A-Z]+)*(?: -?\d+)+$").match  # As `DRAW ALL 2`.
_is_statement = re.compile(r"\w[\w.]*\(.*\);$").match  # As `deck.draw(2);`.
_has_camel_case = re.compile(r"(?:^| )[A-Za-z][a-z]+[A-Z][a-z]{2}").search
is_camel_case = re.compile(r"[a-z]{2,}(?:[A-Z][a-z]*\d*)+$").match
# As `moss_troll_0` or `wolf.seer`, and no icon's code, as `2{fire_rune}` is.
is_identifier = re.compile(r"[^\s{[]*[A-Za-z]{2}(?:\d*_\w|\.[A-Za-z]{2})\S*$").match
is_variable = re.compile(r"\{\{ [\w-]+ \}\}$").match  # Of a template. An icon's code has no spaces.
is_error = re.compile(r"#\S+[!?]$|Err:\d+$").match  # Of a formula.
# As `01001a`, `A-01` or `moss_troll`, and no word of a language.
is_code = re.compile(r"\S*[\d_]\S*$|[a-z]+(?:-[a-z]+)+$").match
is_fraction = re.compile(r"-?\d+[.,](?:\d{2,}|\d%)$").match
is_count = re.compile(r"[xX×]? ?\d{1,3}(?:[.,]0+)? ?[xX×]?$").match


def tally_of(cells: Iterable[str]) -> Tally:
    return Counter(filter(None, cells))


def share(tally: Tally, test: Callable[[str], object]) -> float:
    """Give the part of the cells that pass the test, or 0. A dash for a blank does not count."""
    step = len(tally) // _MOST_LOOKED_AT + 1
    looked_at = islice(tally.items(), 0, None, step)
    counts = [(count, bool(test(text))) for text, count in looked_at if not is_placeholder(text)]
    return sum(count for count, passes in counts if passes) / (sum(n for n, _ in counts) or 1)


def are_many(tally: Tally) -> bool:
    return len(tally) > max(FEW_VALUES, tally.total() / 2)


def is_placeholder(text: str) -> bool:
    return not text.strip(_FILLERS) or stands_for_blank(text)


def is_data(text: str) -> bool:
    """Whether it is written for a program."""
    is_call = " · " in text and _has_camel_case(text) and text[-1] not in ".!?)"  # Nested JSON.
    is_json = _is_json(text) and not _lists_sentences(text)
    is_code = is_json or _is_web_page(text) or _is_statement(text)
    return bool(is_code or _has_constant(text) or is_call)


def is_shorthand(text: str) -> bool:
    """Whether it is for a program, if the card says the same in a sentence."""
    is_nested = " · " in text and all(part.count(" ") < 3 for part in re.split(" · |\n", text))
    return is_nested or is_data(text) or bool(_is_command(text))


def is_an_art_brief(text: str) -> bool:
    return has_mark(text, "art_brief")


def has_signs(text: str) -> bool:
    """Whether it says something in letters or in pictures, as `💰💰` does."""
    return any(each.isalpha() or category(each) == "So" for each in text)


def is_file(text: str) -> bool:
    return bool(is_picture(text) or is_address(text) or is_path(text))


def is_prose(text: str) -> bool:
    """Whether it is a sentence or more, as no name or term is."""
    longest = max(map(len, text.split("\n")))
    return (longest > _LONGEST_LABEL and " " in text) or (
        text[-1] in ".!?。" and (text.count(" ") > 2 or text[-1] == "。")
    )
