"""The pictures that come with a sheet, for the printings whose cells name them."""

import hashlib
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cache
from posixpath import dirname, join, normpath

from cardbase.catalogue.models import Printing
from cardbase.catalogue.snapshots import Snapshot
from cardbase.core.files.picture_names import is_address
from cardbase.core.stores.base import RECORDS
from cardbase.core.stores.folders import StoredFolder
from cardbase.spreadsheets.planning.options import Progress
from cardbase.spreadsheets.reading.sources import Bundle
from cardbase.workshop.art.files import Slot, changing_art, store_picture
from cardbase.workshop.art.matching import stem_of
from cardbase.workshop.editing import Edit
from rules import InputError, Problem
from rules.folding import fold, tidy

SLOTS: tuple[Slot, ...] = ("art", "image")
# By the digest of some bytes, the name of what they became. Storing may convert a picture.
_STORED_AS = StoredFolder(RECORDS, "pictures")


@dataclass
class Pictures:
    """The pictures of a bundle that some cells name."""

    paths: dict[str, str] = field(default_factory=dict)  # In the bundle, by cell.
    stored: dict[str, str] = field(default_factory=dict)  # The names of the sound ones, by path.
    notices: list[Problem] = field(default_factory=list)

    @property
    def count(self) -> int:
        return len(set(self.paths.values()))


def find_pictures(bundle: Bundle, cells: Iterable[str]) -> Pictures:
    """Match cells to pictures, without reading any."""
    found = Pictures()
    names = [name for name in dict.fromkeys(map(tidy, cells)) if name and not is_address(name)]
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


def new_pictures(
    bundle: Bundle, found: Pictures, snapshot: Snapshot, *, add_only: bool
) -> Pictures:
    """Leave out the pictures that the game has under their cells already, without decoding any."""

    @cache
    def last_stored_as(path: str) -> str:
        try:
            return (_STORED_AS.read(_digest(bundle.pictures[path]())) or b"").decode()
        except (InputError, OSError):
            return ""

    def is_new(name: str, path: str) -> bool:
        stored = snapshot.stored_name(name)
        return not stored or not (add_only or stored == last_stored_as(path))

    return Pictures({name: path for name, path in found.paths.items() if is_new(name, path)})


def check_pictures(bundle: Bundle, found: Pictures, progress: Progress | None = None) -> Pictures:
    """Decode and keep the pictures. That is slow, so call it before taking the write lock."""
    checked = Pictures(notices=list(found.notices))
    paths = dict.fromkeys(found.paths.values())
    for done, path in enumerate(paths):
        if progress:
            progress(done, len(paths))
        try:
            data = bundle.pictures[path]()
            checked.stored[path] = store_picture(data)
            _STORED_AS.write(_digest(data), checked.stored[path].encode())
        except InputError as error:
            checked.notices += error.at(file=path).problems
    checked.paths = {name: path for name, path in found.paths.items() if path in checked.stored}
    return checked


def store_pictures(edit: Edit, bundle: Bundle, checked: Pictures | None = None) -> list[Problem]:
    """Give each printing the picture that its cell names, once the cards are applied.

    Without `checked`, the pictures are found and decoded here. Gives the notices.
    """
    if checked is not None and not checked.stored:
        return checked.notices
    users = _printings_by_cell(edit)
    checked = checked or check_pictures(bundle, find_pictures(bundle, (n for _, n in users)))
    with changing_art(edit) as art:
        for (slot, name), printing_ids in users.items():
            if stored := checked.stored.get(path := checked.paths.get(name, "")):
                art.attach(printing_ids, slot, path, stored)
    return checked.notices


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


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
