"""What a cell's text means for its field."""

import re
from collections import defaultdict
from collections.abc import Callable, Mapping
from decimal import Decimal
from functools import cached_property, lru_cache, partial
from unicodedata import normalize

from cardbase.spreadsheets.card_rows.headers import has_mark
from cardbase.spreadsheets.dates import was_made_a_date
from cardbase.spreadsheets.reading.grids import Items, unformatted
from rules import CardPool, Field, InputError, Kind, Problem, Term
from rules.bracketed import listed_items
from rules.folding import compose, fold, tidy
from rules.model.fields import TERM_LISTS, Value, is_number, stands_for_blank
from rules.model.terms import Vocabulary

# Gives None for a blank, and raises InputError for a cell that it cannot read.
CellReader = Callable[[str], Value | None]

ALIASES = Field("aliases", Kind.TEXT, "Aliases")
MOST_COPIES = 10_000
LONGEST_NAME = 200
_LONGEST_TERM = 200
_LONGEST_LINES = {"name": LONGEST_NAME, "id": 200, "number": 200, "art": 500, "image": 500}
_NEVER_SPLIT = ("edition", "block")
TERM_SEPARATORS = re.compile(r"[,;/|\n]|\s[-–—]\s")
_NOT_APPLICABLE = re.compile(r"\bn/a\b", re.IGNORECASE)
_THOUSANDS_OR_DECIMALS = re.compile(r"[+-]?[1-9]\d{0,2},\d{3}")
_EXPONENT = re.compile(r"[+-]?[0-9](\.[0-9]+)?[eE][+-][0-9]{1,2}")
_DAY_NUMBER = re.compile(r"4\d{4}")  # A date of these decades, as a spreadsheet counts days.
_COUNT_AND_MORE = re.compile(r"([0-9]{1,3}) ?(?:\(.+\)|([^\W\d]+)\.?)")
_YES = (
    *("yes", "y", "true", "1", "x", "✓", "✔", "si", "verdadero", "vrai", "wahr", "verdadeiro"),
    *("oui", "sim", "ja", "vero", "はい", "예", "是", "checked"),
)
_NO = (
    *("no", "n", "false", "0", "✗", "✘", "falso", "faux", "falsch", "non", "nao", "nein"),
    *("いいえ", "아니오", "아니요", "否"),
)


class Cells:
    """Reads the cells of one import, and spells each new term as it was first met."""

    def __init__(
        self, pool: CardPool, replacements: Mapping[str, Mapping[str, str]] | None = None
    ) -> None:
        self._replacements = {
            name: {fold(old): tidy(new) for old, new in terms.items()}
            for name, terms in (replacements or {}).items()
        }
        self._pool = pool
        self._vocabularies: dict[str, Vocabulary] = {}
        self._new_terms: defaultdict[str, dict[str, str]] = defaultdict(dict)

    def reader(self, field: Field) -> CellReader:
        if field.name == "copies":
            return _copies
        if field is ALIASES:
            return _aliases
        if field.name in _LONGEST_LINES and (field.built_in or field.on_printing):
            return partial(_line, _LONGEST_LINES[field.name])
        if field.kind is Kind.TEXT:
            return _text
        # These columns repeat a few values many times.
        readers = {Kind.NUMBER: self._number, Kind.FLAG: _flag, Kind.TERMS: self._terms}
        read = partial(_or_its_item, partial(readers[field.kind], field))
        return lru_cache(maxsize=None, typed=True)(read)

    def as_typed(self, field: Field, text: str) -> str:
        """Give a cell as it is to be kept, or nothing if somebody chose another term for it."""
        if any(old in fold(text) for old in self._replacements.get(field.name, ())):
            return ""
        is_list = isinstance(text, Items) and field.kind is Kind.TERMS
        # The items must come apart again when an export of them is read.
        return (field.separator or ", ").join(text.split("\n")) if is_list else str(text)

    def new_terms(self) -> dict[str, list[str]]:
        return {name: list(terms.values()) for name, terms in self._new_terms.items()}

    def known_terms(self) -> dict[str, list[str]]:
        """The terms that were there before, of each field that has new ones."""
        fields = self._pool.game.fields
        return {name: [t.name for t in self._vocabulary(fields[name])] for name in self._new_terms}

    def _number(self, field: Field, text: str) -> Value | None:
        """A workbook's `25%` was kept as shown. In a CSV or an export it is that number again."""
        try:
            return _number(field, text)
        except InputError:
            if (known := self._formatted.get(field.name, {}).get(text)) is None:
                raise
            return known

    @cached_property
    def _formatted(self) -> dict[str, dict[str, float]]:
        return formatted_numbers(self._pool)

    def _terms(self, field: Field, text: str) -> tuple[str, ...] | None:
        known = self._vocabulary(field)
        replacements = self._replacements.get(field.name, {})
        if isinstance(text, Items):
            parts = text.split("\n")
        elif (
            field.name in _NEVER_SPLIT
            or known.find(text)
            or fold(text) in replacements
            or is_nothing(text)
        ):
            parts = [text]
        else:
            parts = text.split(field.separator) if field.separator else TERM_SEPARATORS.split(text)
            # A game that has `["Fire"` as a term goes on splitting such cells as it did.
            if (items := listed_items(text)) is not None and not known.find(parts[0]):
                parts = items
        names, problems = [], []
        for part in filter(None, map(tidy, parts)):
            part = replacements.get(fold(part), part)
            if term := known.find(part):
                names.append(term.name)
            elif is_nothing(part):
                continue
            elif len(part) > _LONGEST_TERM:
                problems.append(Problem("cell_too_long", {"limit": _LONGEST_TERM}))
            elif known.closed:
                values = {"name": part, "field": field.label, "choices": [t.name for t in known]}
                problems.append(Problem("unknown_value", values, known.suggest(part)))
            else:
                names.append(self._new_terms[field.name].setdefault(known.fold(part), part))
        if problems:
            raise InputError(problems)
        return tuple(dict.fromkeys(names)) or None

    def _vocabulary(self, field: Field) -> Vocabulary:
        if field.name in TERM_LISTS or field.built_in:
            return self._pool.game.terms[field.name]
        # The terms of a game's own field exist only on its cards.
        if field.name not in self._vocabularies:
            used = dict.fromkeys(n for card in self._pool.cards for n in card.terms(field.name))
            self._vocabularies[field.name] = Vocabulary(
                map(Term, used), case_sensitive=field.case_sensitive
            )
        return self._vocabularies[field.name]


def is_nothing(text: str) -> bool:
    folded = fold(text)
    return stands_for_blank(tidy(text)) or (folded != "null" and stands_for_blank(folded.upper()))


def is_yes_or_no(text: str) -> bool:
    return fold(text) in _YES + _NO


def whole_number(text: str, most: int) -> int:
    if (found := re.fullmatch(r"([0-9]{1,9})(\.0*|,00?)?", text)) and int(found[1]) <= most:
        return int(found[1])
    raise InputError(Problem("not_a_count", {"name": text, "limit": most}))


def split_cell(text: str, fields: list[Field]) -> list[str]:
    """The parts of a cell such as `3/2`, under a header that names several fields."""
    if is_nothing(text):
        return [""] * len(fields)
    parts = [part.strip() for part in _NOT_APPLICABLE.sub("-", text).split("/")]
    if len(parts) == len(fields):
        return parts
    is_date = was_made_a_date(text) or _DAY_NUMBER.fullmatch(text)
    values = {"name": text, "field": "/".join(field.label for field in fields)}
    raise InputError(Problem("number_became_date" if is_date else "parts_missing", values))


def _or_its_item(read: CellReader, text: str) -> Value | None:
    """Where a number or a flag is wanted, `["3"]` is 3 and `[]` is blank."""
    try:
        return read(text)
    except InputError:
        if (items := listed_items(text)) is None or items[1:]:
            raise
        return read("".join(items))


def bare_count(text: str) -> str:
    """Give the figure of `x3`, `3 copies` or `3 (2 in a duel)`. `3 each` does not say how many."""
    text = normalize("NFKC", text)  # A Japanese keyboard types wide figures.
    found = _COUNT_AND_MORE.fullmatch(text)
    if found and (not found[2] or has_mark(found[2], "units")):
        return found[1]
    return text.strip("xX× ") or text


def _copies(text: str) -> int:
    text = unformatted(text)
    return 1 if is_nothing(text) else whole_number(bare_count(text), MOST_COPIES)


def _aliases(text: str) -> tuple[str, ...] | None:
    names = (_line(_LONGEST_LINES["name"], line) for line in text.split("\n"))
    return tuple(dict.fromkeys(filter(None, names))) or None


def _line(longest: int, text: str) -> str | None:
    text = tidy(text)
    if len(text) > longest:
        raise InputError(Problem("cell_too_long", {"limit": longest}))
    return text or None


def _text(text: str) -> str | None:
    return compose(text) or None


def formatted_numbers(pool: CardPool) -> dict[str, dict[str, float]]:
    """A workbook's cell has a number behind what it shows, and a cell of a CSV does not."""
    numbers: dict[str, dict[str, float]] = {}
    for card in pool.cards:
        for printing in card.printings:
            for name, typed in printing.written.items():
                value = printing.values.get(name, card.values.get(name))
                if is_number(value) and pool.game.fields[name].read_number(typed) is None:
                    numbers.setdefault(name, {})[typed] = value
    return numbers


def _number(field: Field, text: str) -> Value | None:
    value = field.read_number(text)
    if value is None and (plain := unformatted(text)) != text:
        return _number(field, plain)
    if value is None and _THOUSANDS_OR_DECIMALS.fullmatch(text):
        raise InputError(Problem("number_ambiguous", {"name": text}))
    if value is None and _EXPONENT.fullmatch(text):
        value = field.read_number(format(Decimal(text), "f"))
    if value is None and "," in text:
        value = field.read_number(text.replace(",", "."))
    if value is None and not is_nothing(text):
        code = "number_became_date" if was_made_a_date(text) else "not_a_number"
        raise InputError(Problem(code, {"name": text, "field": field.label}))
    return value


def _flag(field: Field, text: str) -> bool | None:
    word = fold(text)
    if word in _YES or word in map(fold, field.spellings):
        return True
    if word not in _NO and not is_nothing(text):
        raise InputError(Problem("not_a_flag", {"name": text, "field": field.label}))
    return None
