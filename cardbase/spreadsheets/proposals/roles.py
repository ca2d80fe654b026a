"""Which column holds the name, the type and so on: its header says so, and its cells agree."""

import re
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from cardbase.spreadsheets.planning.headers import has_mark, roles_of
from cardbase.spreadsheets.proposals import tallies as cell
from cardbase.spreadsheets.proposals.kinds import fits_known_field
from cardbase.spreadsheets.proposals.tallies import Tally, share, tally_of
from rules.folding import fold, squash
from rules.links import LINK_FIELDS

_NAME_ENDS = re.compile(r"[\n;|,(]")
_COUNT = re.compile(r"\b[x×]?\d+[x×]?\b")
_ROW_NUMBER = re.compile(r"[0-9]{1,6}$")
_SERIAL = re.compile(r"[A-Za-z]+[-_.]?\d{2,}$")
_SOME, _MOST = 0.3, 0.7
_FEW_NAMES = 0.25  # For each row.
_LONGEST_NAME = 60
_MOST_COLORS = 12
_MOST_UNNAMED_COPIES = 20
_MOST_RANKS = 20  # A longer column that counts up only numbers its rows.
_FEW_ROWS = 8  # Too few to tell what repeats.
_NOT_RULES = ("notes", "working", "looks", "reference")
_WEAK_COLOR_RANK = 2  # From here on a word such as "faction" only suggests a colour.


@dataclass(eq=False)
class CellColumns:
    """The cells under each header, all of one length."""

    cells: Mapping[str, Sequence[str]]
    size: int

    @cached_property
    def tallies(self) -> dict[str, Tally]:
        return {header: tally_of(cells) for header, cells in self.cells.items()}


def find_roles(columns: CellColumns) -> dict[str, str]:
    """Give the header for each role that some column has. A sheet of sentences has no name."""
    return _Roles(columns).found


class _Roles:
    def __init__(self, columns: CellColumns) -> None:
        self._cells, self._tallies, self._size = columns.cells, columns.tallies, columns.size
        self.found: dict[str, str] = {}
        self._take("name", self._may_name, self._name_merit)
        for role, fits in (
            ("copies", lambda header: self._mostly(header, cell.is_count, if_empty=True)),
            ("art", self._names_pictures),
            ("type", self._are_labels),
            ("color", self._are_colors),
            ("tribe", self._are_labels),
            ("keyword", self._are_labels),
            ("flavor", self._are_words),
            ("edition", self._are_editions),
            ("rarity", lambda header: not self._mostly(header, cell.is_prose)),
            ("artist", self._are_words),
            ("subtitle", self._are_words),
            ("level", lambda header: not self._mostly(header, cell.is_prose)),
            ("cost", lambda header: not self._mostly(header, cell.is_prose)),
        ):
            self._take(role, fits)
        self._take("text", self._are_rules, self._text_merit)
        if "name" not in self.found:
            self._guess_name()
        self._take("id", self._are_keys)
        self._take("number", self._mostly_differ)
        for role in LINK_FIELDS:
            self._take(role, self._names_cards)
        self._guess_the_rest()

    def _free(self) -> list[str]:
        return [header for header in self._cells if header not in self.found.values()]

    def _take(
        self,
        role: str,
        fits: Callable[[str], bool],
        merit: Callable[[str], object] | None = None,
    ) -> None:
        named = [header for header in self._free() if role in roles_of(header)]
        named.sort(key=lambda h: (merit(h) if merit else not self._tallies[h], roles_of(h)[role]))
        for header in named:
            if fits(header) and fits_known_field(role, self._tallies[header]):
                self.found[role] = header
                return

    def _guess(self, role: str, headers: Sequence[str]) -> None:
        fitting = (header for header in headers if fits_known_field(role, self._tallies[header]))
        if role not in self.found and (header := next(fitting, None)):
            self.found[role] = header

    def _guess_name(self) -> None:
        """Take the first column of short words that mostly differ, or else of any words."""
        free = [header for header in self._free() if not has_mark(header, "notes")]
        worded = [h for h in free if self._is_filled(h) and self._are_words(h)]
        if text := self.found.get("text"):  # A title would be on nearly every card that has a text.
            least = 0.9 * self._tallies[text].total()
            worded = [header for header in worded if self._tallies[header].total() >= least]
        short = [header for header in worded if share(self._tallies[header], cell.is_prose) < 0.5]
        short.sort(key=lambda h: (self._name_merit(h), -min(self._variety(h), 0.5)))
        prose = [header for header in worded if header not in short]
        if self._text_names_cards(short[:1]):
            self.found["name"] = self.found.pop("text")
        elif short and (
            self._may_tell_cards_apart(short[0]) or not (prose or "text" in self.found)
        ):
            self._guess("name", short)
        elif self._is_filled(self.found.get("text")):
            return
        elif prose and "text" not in self.found:
            self._guess("text", prose)
        else:
            filled = sorted(self._cells, key=lambda h: (h not in free, -self._tallies[h].total()))
            self.found = {role: h for role, h in self.found.items() if h != filled[0]}
            self.found["name"] = filled[0]

    def _may_tell_cards_apart(self, header: str) -> bool:
        """A row that is only repeated, once for each copy, is not another card."""
        if self._variety(header) >= _FEW_NAMES:
            return True
        cards = set(zip(*self._cells.values(), strict=True))
        return len(self._tallies[header]) >= _MOST * len(cards)

    def _text_names_cards(self, rivals: Sequence[str]) -> bool:
        """Whether the text is a few words for each card, and the likeliest name only a label."""
        text = self.found.get("text")
        if not text or not rivals or self._variety(text) < 1:
            return False
        is_short = not any(map(cell.is_prose, self._tallies[text]))
        rival = rivals[0]
        return is_short and (self._variety(rival) < _MOST or self._mostly(rival, str.isupper))

    def _guess_the_rest(self) -> None:
        free = sorted(self._free(), key=lambda header: -len(self._tallies[header]))
        pictures = [header for header in free if self._mostly(header, cell.is_picture)]
        pictures.sort(key=lambda header: has_mark(header, "side_table"))  # Icons come last.
        self._guess("art", [header for header in pictures if self._variety(header) > 0.3])
        unnamed = [header for header in free if not roles_of(header)]
        numbered = [header for header in unnamed if is_unnamed(header)]
        prose = [h for h in numbered if share(self._tallies[h], cell.is_prose) > _SOME]
        self._guess("text", sorted(prose, key=lambda header: -self._sentences(header)))
        texts = [header for header in unnamed if has_mark(header, "prose")]
        texts = [header for header in texts if not any(has_mark(header, m) for m in _NOT_RULES)]
        self._guess("text", [] if texts[1:] else list(filter(self._are_words, texts)))
        mute = [header for header in unnamed if header in numbered or _is_a_letter(header)]
        self._guess("id", [header for header in mute if self._counts_rows(header)])
        codes = [header for header in self._free() if fold(header).endswith("id")]
        self._guess(
            "id",
            [
                h
                for h in codes
                if self._variety(h) == 1 and self._mostly(h, cell.has_letters) and self._are_keys(h)
            ],
        )
        # Unreal's tables call the column of their rows' keys so.
        self._guess("id", [h for h in self._free() if h == "---" and self._variety(h) == 1])
        self._guess("id", [h for h in numbered if h in self._free() and self._are_serials(h)])
        # As a number it is still printed, in case the game plays with it.
        first = [header for header in list(self._cells)[:1] if header in self._free()]
        self._guess("number", [h for h in first if not roles_of(h) and self._mostly_counts_up(h)])
        numbers = [header for header in self._free() if "number" in roles_of(header)]
        self._guess("copies", [header for header in numbers if self._are_small_counts(header)])
        self._guess("copies", list(filter(self._is_headed_by_its_sum, self._free())))

    def _mostly(self, header: str, test: Callable[[str], object], if_empty: bool = False) -> bool:
        tally = self._tallies[header]
        return share(tally, test) >= _MOST if tally else if_empty

    def _variety(self, header: str) -> float:
        return len(self._tallies[header]) / self._size

    def _sentences(self, header: str) -> float:
        return share(self._tallies[header], cell.is_prose) * self._tallies[header].total()

    def _is_filled(self, header: str | None) -> bool:
        return bool(header and 2 * self._tallies[header].total() >= self._size)

    def _may_name(self, header: str) -> bool:
        counts = "copies" in roles_of(header) and self._mostly(header, cell.is_count)
        is_named = "name" in roles_of(header) and bool(self._tallies[header])
        filled = is_named or self._is_filled(header)
        is_text = self._mostly(header, lambda text: len(text) > _LONGEST_NAME and " " in text)
        return filled and not counts and not is_text and not self._mostly(header, cell.is_file)

    def _name_merit(self, header: str) -> tuple[bool, ...]:
        """Rank a column of real names, such as `Moss Troll`, above one of `moss_troll` or `12`."""
        return (
            not self._is_filled(header),
            not self._mostly(header, cell.has_letters),
            self._mostly(header, cell.is_code),
            self._mostly(header, str.islower),
        )

    def _text_merit(self, header: str) -> tuple[bool, ...]:
        """Rank sentences above single words, and those above a program's data."""
        tally = self._tallies[header]
        sentences = share(tally, lambda text: " " in text or cell.is_prose(text))
        return not tally, share(tally, cell.is_shorthand) > cell.MUCH_DATA, sentences < 0.3

    def _are_rules(self, header: str) -> bool:
        if self._mostly(header, cell.is_identifier):
            return False
        is_pictured = not self._mostly(header, cell.has_letters)
        return self._are_words(header) or (is_pictured and self._mostly(header, cell.has_signs))

    def _are_words(self, header: str) -> bool:
        return self._mostly(header, cell.has_letters, if_empty=True) and not self._mostly(
            header,
            lambda text: cell.is_file(text) or cell.is_hex_color(text) or cell.is_error(text),
        )

    def _are_labels(self, header: str) -> bool:
        return self._are_words(header) and share(self._tallies[header], cell.is_prose) < 0.5

    def _are_colors(self, header: str) -> bool:
        few = len(self._tallies[header]) <= _MOST_COLORS
        if self._mostly(header, cell.is_channels):
            return False
        return self._are_labels(header) and (few or roles_of(header)["color"] < _WEAK_COLOR_RANK)

    def _names_pictures(self, header: str) -> bool:
        tally = self._tallies[header]
        # In German the word means a type.
        if "type" in roles_of(header) and self._variety(header) < 0.7 and tally:
            return self._mostly(header, cell.is_file)
        if self._mostly(header, cell.is_count) and self._variety(header) < _MOST:
            return False
        return self._mostly(
            header,
            lambda text: cell.is_file(text) or (" " not in text and len(tally) > 2),
            if_empty=True,
        )

    def _names_cards(self, header: str) -> bool:
        """Whether most cells hold the name or the id of a row, and are no rules that mention it."""
        columns = (self._cells[self.found[role]] for role in ("name", "id") if role in self.found)
        known = {squash(text) for cells in columns for text in cells if cell.has_letters(text)}
        filled = Counter({text: n for text, n in self._tallies[header].items() if squash(text)})

        def names_one(text: str) -> bool:
            parts = (text, *_NAME_ENDS.split(text), *_NAME_ENDS.split(_COUNT.sub("", text)))
            return not known.isdisjoint(map(squash, parts))

        return share(filled, names_one) >= 0.5 if filled else fold(header) in LINK_FIELDS

    def _are_editions(self, header: str) -> bool:
        """A printing has one edition, so a cell that lists several is something else."""
        lists = share(self._tallies[header], lambda text: ", " in text or "\n" in text)
        return lists < 0.25 and (self._size <= _FEW_ROWS or self._variety(header) <= _MOST)

    def _rows(self, header: str) -> set[tuple[str, str, str]]:
        """Give each filled cell with its row's edition and name."""
        blank = [""] * self._size
        editions = self._cells.get(self.found.get("edition", ""), blank)
        names = self._cells[self.found.get("name") or self.found["text"]]
        rows = zip(self._cells[header], editions, names, strict=True)
        return {row for row in rows if row[0]}

    def _are_keys(self, header: str) -> bool:
        """An id that two names share within an edition would make one card of them."""
        if fold(header) != "id" and not self._mostly(header, cell.is_code):
            return False
        rows = self._rows(header)
        keys = {row[:2] for row in rows}
        return len(keys) in (len(rows), len({(key, at, fold(name)) for key, at, name in rows}))

    def _mostly_differ(self, header: str) -> bool:
        rows = self._rows(header)
        return len({row[:2] for row in rows}) >= 0.9 * len(rows) or (
            len(self._tallies[header]) > _MOST_UNNAMED_COPIES
        )

    def _counts_rows(self, header: str) -> bool:
        cells = self._cells[header]
        first = int(cells[0] != "0")
        return len(cells) > 3 and all(text == str(n) for n, text in enumerate(cells, start=first))

    def _mostly_counts_up(self, header: str) -> bool:
        numbers = [int(text) for text in self._cells[header] if _ROW_NUMBER.match(text)]
        steps = sum(after == before + 1 for before, after in pairwise(numbers))
        return self._size > _MOST_RANKS and steps > 0.9 * self._size

    def _are_serials(self, header: str) -> bool:
        """Whether nearly every row has a code of its own, such as `OGN-01`."""
        varies = self._size > _FEW_ROWS and self._variety(header) > 0.9
        return varies and self._mostly(header, _SERIAL.match) and self._are_keys(header)

    def _is_headed_by_its_sum(self, header: str) -> bool:
        """A designer notes the size of the deck above its counts, and may not keep it up."""
        tally = self._tallies[header]
        if tally.total() <= _FEW_ROWS or not all(map(_ROW_NUMBER.match, (header, *tally))):
            return False
        return _MOST < sum(map(int, tally.elements())) / (int(header) or 1) < 1 / _MOST

    def _are_small_counts(self, header: str) -> bool:
        """Under `Number`, numbers that repeat beside names that do not are how many to print."""
        tally, names = self._tallies[header], self.found.get("name")
        small = all(cell.is_count(text) and len(text) <= 2 for text in tally)
        mostly_once = tally["1"] > _MOST * self._size
        return bool(tally and small and names and (mostly_once or self._variety(names) > 0.9))


def is_unnamed(header: str) -> bool:
    """Whether the reader numbered this column, for want of a header."""
    word, _, number = header.partition(" ")
    return word == "Column" and number.isdigit()


def _is_a_letter(header: str) -> bool:
    return len(header) == 1 and header.isascii()
