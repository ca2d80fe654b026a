"""The sheets and pictures in what somebody gave us: files, folders and zips."""

from collections.abc import Iterable
from pathlib import Path, PurePath

from cardbase.core.limits import SiteLimits
from cardbase.spreadsheets.reading.bundles import Bundle as Bundle
from cardbase.spreadsheets.reading.bundles import Gatherer
from cardbase.spreadsheets.reading.file_forms import CardFile, read_file
from cardbase.spreadsheets.reading.grids import Budget, is_known
from cardbase.spreadsheets.reading.nested.documents import read_objects
from cardbase.spreadsheets.reading.nested.values import is_name_key, keys_of, word
from cardbase.spreadsheets.reading.tables import HeaderScore, Source, Table, make_tables
from rules import InputError, Problem

_NO_TABLE = ("empty_sheet", "no_objects")


def unpack(sources: Iterable[Source], limits: SiteLimits) -> Bundle:
    """Open the zips among these files, and set the pictures apart from the sheets.

    Several files may be a whole folder, so those of other types are left out, with a notice.
    Raises InputError past a limit, and if there are files but no sheet.
    """
    sources = list(sources)
    gatherer = Gatherer(limits)
    for source in sources:
        is_from_folder = "/" in source.name or "." in source.name or source.name.isupper()
        gatherer.add_file(source, as_found=len(sources) > 1 and is_from_folder)
    return gatherer.bundle() if sources else Bundle([])


def read_sheets(
    sheets: Iterable[Source], score: HeaderScore, limits: SiteLimits
) -> tuple[list[Table], list[Problem]]:
    """Give the tables of all the sheets, and the errors of those that cannot be read."""
    budget = Budget(limits)
    places: list[list[Table]] = []  # In the order of the files, with a place for each folder.
    folders: dict[PurePath, tuple[list[Table], list[CardFile]]] = {}
    errors: list[Problem] = []
    tableless: list[Problem] = []
    for source in sheets:
        try:
            read = read_file(source, score, budget)
            if not isinstance(read, CardFile):
                places.append(make_tables(source, read, score, budget))
                continue
            place, files = folders.setdefault(PurePath(source.name).parent, ([], []))
            places += [] if files else [place]
            files.append(read)
        except InputError as error:
            is_harmless = source.found and error.problems[0].code in _NO_TABLE
            (tableless if is_harmless else errors).extend(error.at(file=source.name).problems)
            if budget.is_spent:
                return [], errors
    for folder, (place, files) in folders.items():
        name = files[0].source.name if len(files) == 1 else _folder_name(folder)
        try:
            place += _join(name, files, score, budget)
        except InputError as error:
            is_harmless = files[0].source.found and error.problems[0].code in _NO_TABLE
            (tableless if is_harmless else errors).extend(error.at(file=name).problems)
            if budget.is_spent:
                return [], errors
    tables = [table for place in places for table in place]
    if tables and tableless:
        names = [problem.file for problem in tableless]
        tables[0].notices.append(Problem("files_skipped", {"names": names}))
    return tables, errors if tables else errors + tableless


def at_real_places(problems: Iterable[Problem], tables: Iterable[Table]) -> list[Problem]:
    """Say where each problem is, if its row was a file of one card, or a column of its sheet."""
    made = {table.file: table for table in tables if table.row_files or table.turned_from}
    return [_at_real_place(each, made.get(each.file or "")) for each in problems]


def _at_real_place(problem: Problem, table: Table | None) -> Problem:
    if table is None or not problem.line:
        return problem
    if not table.turned_from:
        name = table.row_files.get(problem.line)
        return problem.at(file=name, line=None) if name else problem
    from openpyxl.utils import get_column_letter

    lines = {header: line for line, header in enumerate(table.header, table.turned_from) if header}
    return problem.at(line=lines.get(problem.column), column=get_column_letter(problem.line))


def _folder_name(folder: PurePath) -> str:
    if folder.name == "..":
        return Path(folder).resolve().name
    return folder.as_posix() if folder.name else "cards"


def _join(name: str, files: list[CardFile], score: HeaderScore, budget: Budget) -> list[Table]:
    """Make one table of the cards that each have a file."""
    cards = [file.card for file in files]
    keys = keys_of(cards)
    if not any(is_name_key(key) or word(key).endswith("name") for key in keys):
        if len(files) > 1:
            cards = [{"name": PurePath(file.source.name).stem, **file.card} for file in files]
        elif not any(is_known(key, score) for key in keys):
            raise InputError(Problem("no_objects"))
    (table,) = make_tables(Source(name, b""), [read_objects(cards, score, budget)], score, budget)
    table.row_files = {line: file.source.name for line, file in enumerate(files, start=1)}
    table.notices += [each.at(file=file.source.name) for file in files for each in file.notices]
    return [table]
