"""The pictures that come with a sheet, for the printings whose cells name them."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from posixpath import dirname, join, normpath

from cardbase.catalogue.models import Printing
from cardbase.spreadsheets.reading.sources import Bundle
from cardbase.workshop.art.files import ArtFiles, Slot, store_picture
from cardbase.workshop.art.matching import stem_of
from cardbase.workshop.editing import Edit
from rules import InputError, Problem
from rules.folding import fold, tidy

SLOTS: tuple[Slot, ...] = ("art", "image")


@dataclass
class Pictures:
    """The pictures of a bundle that some cells name."""

    paths: dict[str, str] = field(default_factory=dict)  # In the bundle, by cell.
    stored: dict[str, str] = field(default_factory=dict)  # The names of the sound ones, by path.
    notices: list[Problem] = field(default_factory=list)


def find_pictures(bundle: Bundle, cells: Iterable[str]) -> Pictures:
    """Match cells to pictures, without reading any."""
    found = Pictures()
    # An address is for `fetch_art`.
    names = [name for name in dict.fromkeys(map(tidy, cells)) if name and "://" not in name]
    by_stem = defaultdict(list)
    for path in bundle.pictures if names else ():
        by_stem[fold(stem_of(path))].append(path)
    folders = {dirname(_slashed(sheet.name)) for sheet in bundle.sheets}
    for name in names:
        paths = _closest(_slashed(name), by_stem.get(fold(stem_of(name)), []), folders)
        if len(paths) > 1:
            found.notices.append(Problem("picture_ambiguous", {"name": name, "choices": paths}))
        elif paths:
            found.paths[name] = paths[0]
    return found


def check_pictures(bundle: Bundle, found: Pictures) -> Pictures:
    """Decode and keep the pictures. That is slow, so call it before taking the write lock."""
    checked = Pictures(found.paths, {}, list(found.notices))
    for path in dict.fromkeys(found.paths.values()):
        try:
            checked.stored[path] = store_picture(bundle.pictures[path]())
        except InputError as error:
            checked.notices += error.at(file=path).problems
    return checked


def store_pictures(edit: Edit, bundle: Bundle, checked: Pictures | None = None) -> list[Problem]:
    """Give each printing the picture that its cell names, once the cards are applied.

    Without `checked`, the pictures are found and decoded here. Gives the notices.
    """
    if checked is not None and not checked.stored:
        return checked.notices
    users = _printings_by_cell(edit)
    checked = checked or check_pictures(bundle, find_pictures(bundle, (n for _, n in users)))
    art = ArtFiles(edit)
    for (slot, name), printing_ids in users.items():
        if stored := checked.stored.get(path := checked.paths.get(name, "")):
            art.attach(printing_ids, slot, path, stored)
    return checked.notices


def _printings_by_cell(edit: Edit) -> Mapping[tuple[Slot, str], list[int]]:
    users = defaultdict(list)
    for pk, *names in Printing.objects.filter(card__game=edit.game).values_list("pk", *SLOTS):
        for slot, name in zip(SLOTS, names, strict=True):
            if name:
                users[slot, name].append(pk)
    return users


def _closest(name: str, paths: list[str], folders: Iterable[str]) -> list[str]:
    """Of the pictures with a cell's stem, give those that it names most exactly."""
    if len(paths) < 2:
        return paths
    meant = {normpath(join(folder, name)) for folder in folders}
    meant_folders = {fold(dirname(each)) for each in meant}

    def closeness(path: str) -> tuple[bool, int, bool, bool]:
        path = normpath(_slashed(path))
        mine, theirs = fold(name).split("/"), fold(path).split("/")
        shared = sum(a == b for a, b in zip(mine[-2::-1], theirs[-2::-1], strict=False))
        return path in meant, shared, mine[-1] == theirs[-1], fold(dirname(path)) in meant_folders

    best = max(map(closeness, paths))
    return [path for path in paths if closeness(path) == best]


def _slashed(path: str) -> str:
    return path.replace("\\", "/")
