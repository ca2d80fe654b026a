"""Giving printings their pictures, and taking them away."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from itertools import count
from pathlib import PurePath
from typing import Literal

from django.conf import settings

from cardbase.catalogue.models import Game, GameFile, Printing
from cardbase.catalogue.models.card_log import CardIds, log_cards
from cardbase.core.files import storage
from cardbase.core.files.picture_names import NOT_PORTABLE, is_address, picture_name
from cardbase.workshop import bulk
from cardbase.workshop.art.matching import stem_of
from cardbase.workshop.editing import Edit

# The column of a printing: art for the layout's frame, or a finished image of the whole card.
Slot = Literal["art", "image"]

_FOLDERS = {"art": "", "image": "finished/"}
_LONGEST_STEM = 60  # In any script, this fits the 255 bytes of a file's name.


def store_picture(data: bytes) -> str:
    """Check, orient and keep a picture, and give its stored name. Raises InputError."""
    return storage.store(*checked_picture(data))


def checked_picture(data: bytes) -> tuple[bytes, str]:
    from cardbase.printing.drawing.images import check_image

    return check_image(data, settings.LIMITS.image_pixels)


def put_files(edit: Edit, stored_names: Mapping[str, str | None]) -> None:
    """Give a game these files, by path, in a few statements. None removes one."""
    rows = edit.game.files.values_list("path", "pk", "stored_name")
    known = {path: (pk, stored) for path, pk, stored in rows if path in stored_names}
    added = [(edit.game.pk, p, name) for p, name in stored_names.items() if name and p not in known]
    changed = [(stored_names[p], pk) for p, (pk, was) in known.items() if stored_names[p] != was]
    bulk.delete(GameFile, "id", (pk for name, pk in changed if not name))
    bulk.update(GameFile, ("stored_name",), (row for row in changed if row[0]))
    bulk.insert(GameFile, ("game_id", "path", "stored_name"), added)
    edit.changed |= bool(added or changed)


@contextmanager
def changing_art(edit: Edit) -> "Iterator[ArtFiles]":
    art = ArtFiles(edit.game)
    yield art
    art.save(edit)


class ArtFiles:
    """A game's files under `art/` and the printings that use them, at one revision.

    Changes gather in memory, since a statement for each picture would hold the write lock for long.
    """

    def __init__(self, game: Game) -> None:
        self._layout = game.layout
        self._taken = {path.casefold() for path in game.files.values_list("path", flat=True)}
        self._stored_names: dict[str, str | None] = {}  # Of the files that change, by path.
        self._repointed: set[tuple[int, Slot]] = set()
        self._names: dict[tuple[int, Slot], str] = {}
        self._users: defaultdict[str, set[tuple[int, Slot]]] = defaultdict(set)
        self._card_ids: dict[int, int] = {}  # By printing.
        printings = Printing.objects.filter(card__game=game)
        for pk, card_id, art, image in printings.values_list("pk", "card_id", "art", "image"):
            self._card_ids[pk] = card_id
            self._note((pk, "art"), art)
            self._note((pk, "image"), image)

    def attach(self, printing_ids: Collection[int], slot: Slot, file: str, stored: str) -> None:
        users = {(pk, slot) for pk in printing_ids if (pk, slot) in self._names}
        if not users:
            return
        name = self._name_in_use(users) or self._new_name(slot, file, stored)
        path = _path(name)
        self._taken.add(path.casefold())
        self._stored_names[path] = stored
        for user in users:
            self._point(user, name)

    def detach(self, printing_id: int, slot: Slot) -> None:
        if (printing_id, slot) in self._names:
            self._point((printing_id, slot), "")

    def save(self, edit: Edit) -> None:
        put_files(edit, self._stored_names)
        for slot in _FOLDERS:
            rows = ((self._names[user], user[0]) for user in self._repointed if user[1] == slot)
            bulk.update(Printing, (slot,), rows, log=False)
        if cards := CardIds.of(self._card_ids[pk] for pk, _slot in self._repointed):
            log_cards(edit.game.pk, cards, of_pictures=True)
            edit.changed = True

    def _name_in_use(self, users: set[tuple[int, Slot]]) -> str | None:
        """The name that a sheet gave stays, so that the next import leaves the picture in place."""
        for name in sorted({self._names[user] for user in users} - {""}):
            # What an address holds is for `fetch_art` to say.
            if not is_address(name) and self._users[_path(name)] <= users:
                return name
        return None

    def _new_name(self, slot: Slot, file: str, stored: str) -> str:
        stem = NOT_PORTABLE.sub("_", stem_of(file))[:_LONGEST_STEM].strip() or "_"
        endings = (f"-{number}" if number > 1 else "" for number in count(1))
        names = (f"{_FOLDERS[slot]}{stem}{end}{PurePath(stored).suffix}" for end in endings)
        return next(
            name
            for name in names
            if _path(name).casefold() not in self._taken and not self._users[_path(name)]
        )

    def _point(self, user: tuple[int, Slot], name: str) -> None:
        old = self._names[user]
        if old == name:
            return
        self._repointed.add(user)
        self._users[_path(old)].discard(user)
        self._note(user, name)
        if not self._users[_path(old)] and old not in self._layout:
            self._stored_names[_path(old)] = None

    def _note(self, user: tuple[int, Slot], name: str) -> None:
        self._names[user] = name
        self._users[_path(name)].add(user)


def _path(name: str) -> str:
    return f"art/{picture_name(name).removeprefix('art/')}"
