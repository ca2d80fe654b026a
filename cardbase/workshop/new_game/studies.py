"""An upload read in one way, with all that is worked out from it once and shown many times."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from pathlib import PurePath
from typing import cast

from django.conf import settings

from cardbase.catalogue.access import Reader
from cardbase.core.files.decoding import decode
from cardbase.core.problems import describe_problem
from cardbase.spreadsheets.card_rows.headers import roles_of
from cardbase.spreadsheets.proposals.columns import Column, propose
from cardbase.spreadsheets.proposals.sheets import Sheet
from cardbase.spreadsheets.reading.sources import unpack
from cardbase.spreadsheets.reading.tables import Source, table_name
from cardbase.workshop.new_game.creating import Blueprint
from cardbase.workshop.new_game.drafts import GameDraft, find_draft
from cardbase.workshop.new_game.namesakes import SharedNames
from cardbase.workshop.new_game.samples import Samples
from cardbase.workshop.uploads.keeping import keep_upload, kept_sources
from rules import InputError, Problem
from rules.definition.vocabulary import label_for

# Faces are drawn at every change of a choice, and a large sheet takes seconds to read.
_MOST_KEPT = 2


@dataclass
class TableChoice:
    """The tables of one name."""

    used: bool
    headers: str
    rows: int = 0
    repeats: str = ""  # The name of a table that has the same cards.


class Study:
    def __init__(
        self,
        sources: Sequence[Source],
        tabs: tuple[str, ...] = (),
        header: bool | None = None,
        encoding: str = "",
        lists: bool | None = None,
        plain: bool = False,
    ) -> None:
        bundle = unpack(sources, settings.LIMITS)
        sheets = [replace(each, header=header, plain=plain) for each in bundle.sheets]
        guesses = {each.name: _guess_encoding(each.data) for each in sheets}
        self.guessed_encodings = {name: each for name, each in guesses.items() if each is not None}
        if encoding:
            guessed = self.guessed_encodings
            sheets = [replace(s, encoding=encoding) if s.name in guessed else s for s in sheets]
        self.sheet = Sheet(replace(bundle, sheets=sheets), settings.LIMITS, tabs, lists)
        self.name = label_for(PurePath(sources[0].name).stem) if len(sources) == 1 else ""
        self._shared_names: dict[str, SharedNames] = {}

    @cached_property
    def tables(self) -> dict[str, TableChoice]:
        used = set(map(table_name, self.sheet.tables))
        choices: dict[str, TableChoice] = {}
        for table in self.sheet.all_tables:
            name = table_name(table)
            choices.setdefault(
                name, TableChoice(name in used, ", ".join(table.lists or table.header))
            ).rows += len(table.rows)
        for each in self.sheet.repeats:
            choices[table_name(each.table)].repeats = table_name(each.of)
        return choices

    @property
    def has_header(self) -> bool:
        return not self.sheet.guessed_header

    @property
    def first_row(self) -> str:
        """The row that may be a header, or nothing where every value has its key, as in JSON."""
        tables = [table for table in self.sheet.tables if table.rows and not table.keyed]
        headless = (table.rows[0][1] for table in tables if table.guessed_header)
        return " · ".join(next(headless, (tables[0].lists or tables[0].header) if tables else []))

    @property
    def reshaping(self) -> str:
        """Say how the first table that did not seem plain was read."""
        guesses = (each for table in self.sheet.tables for each in table.reshapings)
        return next(map(describe_problem, guesses), "")

    @property
    def guessed_encoding(self) -> str:
        return max(self.guessed_encodings.values(), default="")

    @property
    def is_uncertain(self) -> bool:
        """Whether the designer should look at how the sheet was read."""
        header_known = self.has_header and any(map(roles_of, self.sheet.cells))
        is_clear = header_known and not (self.sheet.may_have_lists or self.reshaping)
        return len(self.tables) > 1 or bool(self.guessed_encodings) or not is_clear

    @cached_property
    def proposed(self) -> list[Column]:
        return propose(self.sheet)

    @cached_property
    def markup(self) -> str:
        return Blueprint("new", "New", self.sheet, self.proposed).chosen_markup

    @cached_property
    def samples(self) -> Samples:
        return Samples(self.sheet, self.proposed)

    def shared_names(self, name_header: str) -> SharedNames:
        if name_header not in self._shared_names:
            self._shared_names[name_header] = SharedNames(self.sheet, name_header)
        return self._shared_names[name_header]


def start_draft(user: Reader, sources: Iterable[Source], encoding: str) -> GameDraft:
    """Keep an upload, unless it cannot be read: that raises InputError."""
    key = keep_upload(user, sources)
    draft = cast(GameDraft, find_draft(user, key))
    try:
        draft.work(_read_first, encoding)
    except InputError:
        draft.folder.clear()
        raise
    return draft


def _read_first(draft: GameDraft, encoding: str) -> None:
    with draft.changing() as answers:
        answers.encoding = encoding
        study_of(draft)


def study_of(draft: GameDraft) -> Study:
    """Read the upload as its answers say. Raises InputError."""
    return _study(draft.user, draft.key, *draft.answers.reading)


def forget_studies() -> None:
    _study.cache_clear()


@lru_cache(maxsize=_MOST_KEPT)
def _study(
    user: Reader,
    key: str,
    tabs: tuple[str, ...],
    header: bool | None,
    encoding: str,
    lists: bool | None,
    plain: bool,
) -> Study:
    if not (sources := kept_sources(user, key)):
        raise InputError(Problem("upload_gone"))
    return Study(sources, tabs, header, encoding, lists, plain)


def _guess_encoding(data: bytes) -> str | None:
    """Give the guess for text that is not Unicode: a blank if none fits, and None for all else."""
    with suppress(UnicodeError):
        data.decode()  # The usual case, and much quicker than guessing.
        return None
    try:
        return next((notice.values["name"] for notice in decode(data)[1]), None)
    except InputError as error:
        return "" if error.problems[0].code == "bad_encoding" else None
