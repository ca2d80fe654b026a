"""Which column names the cards. Its cells become their titles, with no label to explain them."""

from collections.abc import Sequence
from functools import partial

from cardbase.spreadsheets.card_rows.headers import (
    has_mark,
    last_word,
    means_name,
    roles_of,
    words_of,
)
from cardbase.spreadsheets.proposals import tallies as cell
from cardbase.spreadsheets.proposals.cell_columns import MOST, CellColumns, is_unnamed
from cardbase.spreadsheets.proposals.roles.found import Roles
from cardbase.spreadsheets.proposals.tallies import share
from cardbase.spreadsheets.reading.grids import Items

_FEW_NAMES, _FEW_CODES = 0.25, 0.1  # For each row.
_NEARLY_ALL = 0.9
_LONGEST_NAME = 60
_LETTERS = ("a", "b", "c", "d")


def take_name(roles: Roles) -> None:
    roles.take("name", partial(_may_name, roles.columns), partial(_merit, roles.columns))


def guess_name(roles: Roles) -> None:
    """Take the first column of short words that mostly differ, or else of any words."""
    columns, tallies, text = roles.columns, roles.tallies, roles.found.get("text")
    free = [header for header in roles.free if not has_mark(header, "notes")]
    worded = [h for h in free if columns.is_filled(h) and columns.are_words(h)]
    worded = [header for header in worded if not _only_describes(columns, header)]
    if text:
        worded = [header for header in worded if _may_title(columns, header, text)]
        if columns.is_filled(text) and any(map(columns.awaits_names, free)):
            worded = [header for header in worded if columns.variety(header) >= _NEARLY_ALL]
    elif any("id" in roles_of(header) and columns.is_filled(header) for header in free):
        worded = [header for header in worded if not _has_siblings(columns, header)]
    short = [header for header in worded if share(tallies[header], cell.is_prose) < 0.5]
    short.sort(key=partial(_rank_of_guess, columns))
    prose = [header for header in worded if header not in short]
    short = [header for header in short if not (prose and has_mark(header, "answer"))]
    if text and _text_names_cards(columns, text, short[:1]):
        roles.found["name"] = roles.found.pop("text")
    elif short and (_may_tell_cards_apart(columns, short[0]) or not (prose or text)):
        roles.give("name", short)
    elif prose and not text:
        roles.give("text", prose)
    elif not columns.is_filled(text):
        fullest = min(columns.cells, key=lambda h: (h not in free, -tallies[h].total()))
        roles.found = {role: h for role, h in roles.found.items() if h != fullest}
        roles.found["name"] = fullest


def _may_name(columns: CellColumns, header: str) -> bool:
    # Figures that repeat under `Cards` say how many to draw.
    may_count = "copies" in roles_of(header) or not (
        means_name(header) or columns.variety(header) > MOST
    )
    counts = may_count and not columns.mostly(header, _is_a_word)
    is_text = columns.mostly(header, lambda text: len(text) > _LONGEST_NAME and " " in text)
    is_other = (
        counts or is_text or _are_few_codes(columns, header) or columns.mostly(header, cell.is_file)
    )
    return bool(columns.tallies[header]) and not is_other


def _are_few_codes(columns: CellColumns, header: str) -> bool:
    """As `W` and `R` are under `Card`, for the white and the red ones."""
    repeats = columns.variety(header) < _FEW_CODES and not means_name(header)
    return repeats and columns.mostly(header, lambda text: len(text) <= 2 and text.isascii())


def _only_describes(columns: CellColumns, header: str) -> bool:
    """Whether its cells mean nothing without their header: ticks, lists, or kinds of reward."""
    if "type" in roles_of(last_word(header)) and not _may_tell_cards_apart(columns, header):
        return True
    lists = (text for text in columns.tallies[header] if isinstance(text, Items) and "\n" in text)
    return any(lists) or _are_typed_lists(columns, header) or columns.are_ticks(header)


def _are_typed_lists(columns: CellColumns, header: str) -> bool:
    """The parts of `Jab, Kick` come again, and those of `Ysolde, the Bold` do not."""
    tally = columns.tallies[header]
    if not columns.mostly(header, lambda text: ", " in text):
        return False
    return len({part for text in tally for part in text.split(", ")}) <= len(tally)


def _is_a_word(text: str) -> bool:
    return cell.has_letters(text) and not cell.is_count(text)


def _merit(columns: CellColumns, header: str) -> tuple[bool, ...]:
    """Rank a column of real names, such as `Moss Troll`, above one of `moss_troll` or `12`."""
    is_unspaced = not any(" " in text for text in columns.tallies[header])
    return (
        not columns.is_filled(header),
        not columns.mostly(header, cell.has_letters),
        columns.mostly(header, cell.is_code),
        is_unspaced and columns.mostly(header, lambda t: t.islower() or cell.is_camel_case(t)),
    )


def _rank_of_guess(columns: CellColumns, header: str) -> tuple[tuple[bool, ...], float, bool]:
    """Of columns that are as good, one such as `Lens name` beats those before it."""
    says_name = means_name(last_word(header))
    return _merit(columns, header), -min(columns.variety(header), 0.5), not says_name


def _may_title(columns: CellColumns, header: str, text: str) -> bool:
    """Cards that have a text can do without a title, so a doubtful one keeps its label."""
    if columns.tallies[header].total() < _NEARLY_ALL * columns.tallies[text].total():
        return False
    if not columns.is_filled(text):
        return True
    is_key = "id" in roles_of(header) and columns.mostly(header, cell.is_code)
    if (
        is_key
        or has_mark(header, "icon")
        or has_mark(header, "answer")
        or _has_siblings(columns, header)
    ):
        return False
    follows_prose = text in columns.before(header) and columns.mostly(text, cell.is_phrase)
    return not follows_prose or columns.variety(header) >= _NEARLY_ALL


def _has_siblings(columns: CellColumns, header: str) -> bool:
    """Whether it is one of several, as `Left choice`, `Clue 1`, `Side A` or `A` is."""

    def stem(text: str) -> list[str]:
        return [word for word in words_of(text) if not _is_a_place(word)]

    if is_unnamed(header) or means_name(" ".join(stem(header))):
        return False
    if header.isascii() and columns.is_one_of_the_letters(header):
        return True
    is_placed = stem(header) != words_of(header)
    return is_placed and any(stem(h) == stem(header) for h in columns.cells if h != header)


def _is_a_place(word: str) -> bool:
    return word.isdigit() or word in _LETTERS or has_mark(word, "position")


def _may_tell_cards_apart(columns: CellColumns, header: str) -> bool:
    """A row that is only repeated, once for each copy, is not another card."""
    if columns.variety(header) >= _FEW_NAMES:
        return True
    cards = set(zip(*columns.cells.values(), strict=True))
    return len(columns.tallies[header]) >= MOST * len(cards)


def _text_names_cards(columns: CellColumns, text: str, rivals: Sequence[str]) -> bool:
    """Whether the text is a few words for each card, and the likeliest name only a label."""
    if not rivals or columns.variety(text) < 1 or any(map(cell.is_prose, columns.tallies[text])):
        return False
    return columns.variety(rivals[0]) < MOST or columns.mostly(rivals[0], str.isupper)
