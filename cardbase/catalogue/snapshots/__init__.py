"""Each process serves a game from memory, and reads what has changed at each new revision."""

from __future__ import annotations

import hashlib
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property, partial
from pathlib import Path
from threading import Lock
from typing import TYPE_CHECKING, NamedTuple

from django.db.models.signals import post_delete
from django.dispatch import receiver
from django.shortcuts import get_object_or_404

import rules
from cardbase.catalogue.models import Game
from cardbase.catalogue.snapshots.examples import Example, read_example
from cardbase.catalogue.snapshots.privacy import public_pool
from cardbase.catalogue.snapshots.readings import Reading, read_game
from cardbase.core.collector import paused
from cardbase.core.files import storage
from cardbase.core.files.picture_names import picture_paths
from cardbase.printing.screen.orders import Design, packed
from cardbase.spreadsheets.planning.options import is_sample

if TYPE_CHECKING:
    from cardbase.printing.layout.reading import Layout
    from cardbase.printing.press import Press


@dataclass(frozen=True, eq=False)
class Snapshot:
    """Nothing that it keeps may refer back to it, or it would outlive its last request."""

    revision: str
    pool: rules.CardPool
    layout_text: str
    files: Mapping[str, str]  # Stored names, by path in the game's folder.
    example_texts: Mapping[str, str]
    without_private: Snapshot | None = None  # None if there is no private field to take out.

    @property
    def game(self) -> rules.Game:
        return self.pool.game

    @property
    def public(self) -> Snapshot:
        """This snapshot without private fields, which is itself in a game that has none."""
        return self.without_private or self

    @cached_property
    def examples(self) -> Mapping[str, Example]:
        """Those on offer: none that holds a retired card."""
        read = (read_example(self.pool, *each) for each in self.example_texts.items())
        return {e.slug: e for e in read if not any(entry.card.retired for entry in e.deck.entries)}

    @cached_property
    def has_only_samples(self) -> bool:
        return bool(self.pool.cards) and all(map(is_sample, self.pool.cards))

    @property
    def layout(self) -> Layout:
        """The game's own layout, or the default one while that has mistakes."""
        return self._read_layout[0]

    @property
    def layout_mistakes(self) -> tuple[rules.Problem, ...]:
        return self._read_layout[1]

    @cached_property
    def _read_layout(self) -> tuple[Layout, tuple[rules.Problem, ...]]:
        from cardbase.printing.layout.reading import parse_layout

        if self.public is not self:
            return self.public._read_layout
        try:
            return parse_layout(self.layout_text, self.game), ()
        except rules.InputError as error:
            return parse_layout("", self.game), tuple(error.at(file="layout.toml").problems)

    @property
    def design(self) -> Design:
        names = [path for name in self.layout.files for path in (name, f"fonts/{name}")]
        text = "" if self.layout_mistakes else self.layout_text
        return Design(self._packed_game, text, tuple(self.stored_paths(names).items()))

    @cached_property
    def _packed_game(self) -> bytes:
        return packed(self.game)

    @cached_property
    def press(self) -> Press:
        # ReportLab is slow to import, and most commands never draw.
        from cardbase.printing.press import Press

        if self.public is not self:
            return self.public.press
        read_file, stored_name = partial(_read_file, self.files), partial(_stored_name, self.files)
        return Press(self.game, self.layout, read_file, self.pool.links.other_side, stored_name)

    def stored_name(self, name: str) -> str | None:
        """Where a file is kept. A printing names its art without the `art/` in front."""
        return _stored_name(self.files, name)

    def stored_paths(self, names: Iterable[str]) -> dict[str, Path]:
        """Where on the disk these files are, if the game has them."""
        stored = ((name, self.stored_name(name)) for name in names if name)
        return {name: storage.path_of(stored_name) for name, stored_name in stored if stored_name}

    def read_file(self, name: str) -> bytes | None:
        return _read_file(self.files, name)

    def face_key(self, card: rules.Card, printing: rules.Printing | None = None) -> str:
        """A hash of all that a face shows, the content of its images included."""
        if self.public is not self:
            # Everybody gets the same face, at the same address.
            card = self.public.pool.by_id[card.id]
            same = (each for each in card.printings if printing and each.id == printing.id)
            return self.public.face_key(card, next(same, None))
        shown = printing or next(iter(card.printings), None)
        images = (self.stored_name(shown.art), self.stored_name(shown.image)) if shown else ()
        content = repr((self.press.fingerprint(card, printing), images, self._layout_files))
        return hashlib.sha256(content.encode()).hexdigest()[:24]

    @cached_property
    def _layout_files(self) -> list[str | None]:
        names = self.layout.files
        return [self.stored_name(name) or self.stored_name(f"fonts/{name}") for name in names]


def _stored_name(files: Mapping[str, str], name: str) -> str | None:
    return next(filter(None, map(files.get, picture_paths(name))), None)


def _read_file(files: Mapping[str, str], name: str) -> bytes | None:
    stored_name = _stored_name(files, name)
    return storage.read(stored_name) if stored_name else None


class _Kept(NamedTuple):
    snapshot: Snapshot
    reading: Reading


_kept: dict[int, _Kept] = {}
_building: defaultdict[int, Lock] = defaultdict(Lock)


def snapshot_of(game: Game) -> Snapshot:
    """The game as of its row's revision, or of a later one, without its private fields."""
    return editor_snapshot_of(game).public


def editor_snapshot_of(game: Game) -> Snapshot:
    """The game with its private fields. Nothing made from it may reach anyone but an editor."""
    if (known := _kept.get(game.pk)) and known.snapshot.revision == game.revision:
        return known.snapshot
    del known  # A thread that waits must not keep the old snapshot alive.
    # One thread builds while the others wait, or a page of faces would build it many times.
    with _building[game.pk]:
        current, known = _reread(game), _kept.get(game.pk)
        if known is None or known.snapshot.revision != current.revision:
            known = _kept[game.pk] = _read_consistently(current, known)
        return known.snapshot


def last_reading(game: Game) -> Reading | None:
    """What this process last read of the game, for `read_game` to start from."""
    known = _kept.get(game.pk)
    return known.reading if known else None


@receiver(post_delete, sender=Game)
def _forget(instance: Game, **_: object) -> None:
    _kept.pop(instance.pk, None)


def _reread(game: Game) -> Game:
    """The game may have been deleted since the request found it."""
    return get_object_or_404(Game, pk=game.pk)


def _read_consistently(game: Game, known: _Kept | None) -> _Kept:
    """Read on if a write came between our queries. A transaction would block writers."""
    while True:
        try:
            known = _read(game, known)
        except rules.InputError:
            if _reread(game).revision == game.revision:
                raise
        game = _reread(game)
        if known and known.snapshot.revision == game.revision:
            return known


@paused()
def _read(game: Game, known: _Kept | None) -> _Kept:
    reading = read_game(game, known.reading if known else None)
    snapshot = Snapshot(
        revision=game.revision,
        pool=reading.pool,
        layout_text=game.layout,
        files=dict(game.files.values_list("path", "stored_name")),
        example_texts=dict(game.example_decks.values_list("slug", "text")),
    )
    earlier = (known.snapshot.pool, known.snapshot.public.pool) if known else None
    if (public := public_pool(reading.pool, earlier)) is not reading.pool:
        snapshot = replace(snapshot, without_private=replace(snapshot, pool=public))
    return _Kept(snapshot, reading)
