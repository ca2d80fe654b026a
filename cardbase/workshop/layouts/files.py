"""The pictures and fonts that a designer brings for a layout."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import PurePosixPath
from typing import IO

import tomlkit
from django.conf import settings
from django.utils.translation import gettext as _

from cardbase.catalogue.models import Game, GameFile, Printing
from cardbase.core.files import storage
from cardbase.core.files.picture_names import picture_name
from cardbase.printing.layout.reading import Layout
from cardbase.workshop.art.files import checked_picture
from cardbase.workshop.editing import editing
from cardbase.workshop.toml_lines import key_lines
from rules import InputError, Problem
from rules.definition.tables import parse_toml

# Folders of their own keep these from replacing a card's art of the same name.
FOLDERS = {"frames": "art/frames", "icons": "art/icons", "backs": "art/backs", "fonts": "fonts"}
FONT_SUFFIXES = (".ttf", ".otf", ".ttc", ".woff", ".woff2")
_LICENCE_SUFFIXES = (".txt", ".md")
_LONGEST_KEY = 30
_LONGEST_STEM = 60  # In any script, this fits the 255 bytes of a file's name.


@dataclass(frozen=True)
class ListedFile:
    path: str
    used: bool
    snippet: str


def checked_font(data: bytes) -> bytes:
    """Give the font as TrueType, or raise InputError."""
    from cardbase.printing.text.font_files import as_truetype

    return as_truetype(data, settings.LIMITS.image_bytes)


def add_files(game: Game, folder: str, uploads: Iterable[tuple[str, IO[bytes]]]) -> None:
    """Keep all of these files, or none and raise InputError with what is wrong with each."""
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


def remove_file(game: Game, path: str, draft: str) -> None:
    """Raises InputError if the saved layout, the draft or a card uses the file."""
    with editing(game) as edit:
        if _is_named(path, _strings(game.layout, draft)):
            raise InputError(Problem("layout_file_used", file=path))
        if _is_named(path, _card_pictures(game)):
            raise InputError(Problem("card_file_used", file=path))
        for row in game.files.filter(path=path):
            edit.remove(row)


def list_files(game: Game, layout: Layout, draft: str) -> list[ListedFile]:
    """Every file but those that only cards use."""
    strings, pictures = _strings(game.layout, draft), _card_pictures(game)
    has_icons = "icons" in key_lines(draft)
    return [
        ListedFile(path, used, _snippet(path, layout, has_icons))
        for path in game.files.values_list("path", flat=True)
        if (used := _is_named(path, strings)) or not _is_named(path, pictures)
    ]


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


def _snippet(path: str, layout: Layout, has_icons: bool) -> str:
    file, name = PurePosixPath(path), path.partition("/")[2]
    key = file.stem.lower()[:_LONGEST_KEY]
    if path.startswith("fonts/"):
        table, use = tomlkit.dumps({"fonts": {key: {"regular": name}}}), _("In a box:")
        return f'{table}# {use} font = "{key}"\n' if file.suffix.lower() in FONT_SUFFIXES else ""
    if path.startswith(FOLDERS["icons"]):
        # TOML allows a table's header only once.
        head, use = f"# {_('Under [icons]:')}" if has_icons else "[icons]", _("In a card's text:")
        return f"{head}\n{tomlkit.dumps({key: name})}# {use} {{{key}}}\n"
    whole = {"x": 0, "y": 0, "width": layout.width, "height": layout.height}
    if path.startswith(FOLDERS["backs"]):
        return "[[back]]\n" + tomlkit.dumps({"file": name})
    return "[[box]]\n" + tomlkit.dumps({"kind": "image", "file": name, **whole})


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
