"""The pictures and fonts that a designer brings for a layout."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from pathlib import PurePosixPath
from typing import IO

from django.conf import settings
from django.http import HttpRequest

from cardbase.catalogue.models import Game, GameFile, Printing
from cardbase.core.files import storage
from cardbase.core.files.picture_names import picture_name
from cardbase.workshop.art.files import checked_picture
from cardbase.workshop.editing import editing
from rules import InputError, Problem
from rules.definition.tables import parse_toml

# Folders of their own keep these from replacing a card's art of the same name.
FOLDERS = {"frames": "art/frames", "icons": "art/icons", "backs": "art/backs", "fonts": "fonts"}
FONT_SUFFIXES = (".ttf", ".otf", ".ttc", ".woff", ".woff2")
_LICENCE_SUFFIXES = (".txt", ".md")
_LONGEST_STEM = 60  # In any script, this fits the 255 bytes of a file's name.


def checked_font(data: bytes) -> bytes:
    """Give the font as TrueType, or raise InputError."""
    from cardbase.printing.text.font_files import as_truetype

    return as_truetype(data, settings.LIMITS.image_bytes)


def add_posted_files(request: HttpRequest, game: Game) -> list[str]:
    folder = FOLDERS.get(request.POST.get("purpose", ""))
    uploads = [(file.name or "", file) for file in request.FILES.getlist("files")]
    if not folder or not uploads:
        raise InputError(Problem("no_layout_file"))
    return add_files(game, folder, uploads)


def add_files(game: Game, folder: str, uploads: Iterable[tuple[str, IO[bytes]]]) -> list[str]:
    """Keep all of these files and give their paths, or keep none and raise InputError."""
    checked: dict[str, tuple[bytes, str]] = {}
    problems: list[Problem] = []
    for name, file in uploads:
        try:
            path, data, suffix = _checked(folder, name, file)
            if path in checked:
                raise InputError(Problem("layout_file_twice", {"name": path}))
            checked[path] = data, suffix
        except InputError as error:
            problems += error.at(file=name).problems
    if problems:
        raise InputError(problems)
    with editing(game) as edit:
        # Two names that differ only in case would be one file in an exported folder.
        rows = {row.path.casefold(): row for row in game.files.all()}
        pictures = _card_pictures(game)
        for path, content in checked.items():
            row = rows.setdefault(path.casefold(), GameFile(game=game, path=path))
            if row.pk and _is_named(row.path, pictures):
                raise InputError(Problem("card_file_used", file=row.path))
            edit.put(row, stored_name=storage.store(*content))
    return [rows[path.casefold()].path for path in checked]


def remove_file(game: Game, path: str, draft: str) -> None:
    """Raises InputError if the saved layout, the draft or a card uses the file."""
    with editing(game) as edit:
        if _is_named(path, _strings(game.layout, draft)):
            raise InputError(Problem("layout_file_used", file=path))
        if _is_named(path, _card_pictures(game)):
            raise InputError(Problem("card_file_used", file=path))
        for row in game.files.filter(path=path):
            edit.remove(row)


def list_files(game: Game) -> list[str]:
    """The path of every file but those that only cards use."""
    strings, pictures = _strings(game.layout), _card_pictures(game)
    paths = game.files.values_list("path", flat=True)
    return [path for path in paths if _is_named(path, strings) or not _is_named(path, pictures)]


def _checked(folder: str, name: str, file: IO[bytes]) -> tuple[str, bytes, str]:
    limit, given = settings.LIMITS.image_bytes, PurePosixPath(unicodedata.normalize("NFC", name))
    data, ending = file.read(limit + 1), given.suffix.lower()
    if len(data) > limit:
        raise InputError(Problem("file_too_large", {"limit": limit}))
    if folder == FOLDERS["fonts"] and ending in _LICENCE_SUFFIXES:
        suffix = ".txt"
    elif folder == FOLDERS["fonts"] or ending in FONT_SUFFIXES:
        # It keeps its name, which is what a designer will write in the layout.
        suffix = ending if ending in FONT_SUFFIXES else ".ttf"
        folder, data = FOLDERS["fonts"], checked_font(data)
    else:
        data, suffix = checked_picture(data)
    stem = re.sub(r"[^\w-]+", "-", given.stem)[:_LONGEST_STEM].strip("-") or "_"
    return f"{folder}/{stem}{suffix}", data, suffix


def _is_named(path: str, names: set[str]) -> bool:
    return not names.isdisjoint((path, path.partition("/")[2]))


def _card_pictures(game: Game) -> set[str]:
    rows = Printing.objects.filter(card__game=game).values_list("art", "image")
    return {each for row in rows for name in row for each in (name, picture_name(name))}


def _strings(*texts: str) -> set[str]:
    found: set[str] = set()
    for text in texts:
        try:
            found.update(_strings_in(parse_toml(text)))
        except InputError:  # A draft may be half typed.
            found.update(re.findall(r"""(?<=["'])[^"'\n]+(?=["'])""", text))
    return found


def _strings_in(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _strings_in(item)
