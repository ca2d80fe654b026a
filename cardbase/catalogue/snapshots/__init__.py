"""Each process reads a game once for each of its revisions, and serves it from memory."""

from __future__ import annotations

import hashlib
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from threading import Lock
from typing import TYPE_CHECKING

from django.conf import settings
from django.db.models.signals import post_delete
from django.dispatch import receiver
from django.shortcuts import get_object_or_404

import rules
from cardbase.catalogue.models import Game
from cardbase.catalogue.snapshots.definitions import read_definition
from cardbase.catalogue.snapshots.examples import Example, read_example
from cardbase.catalogue.snapshots.loading import load_banlists, load_cards, load_merges
from cardbase.catalogue.snapshots.privacy import public_pool
from cardbase.core.files import storage
from cardbase.core.files.picture_names import picture_paths
from cardbase.printing.screen.orders import Design, packed
from cardbase.spreadsheets.planning.options import is_sample

if TYPE_CHECKING:
    from cardbase.printing.layout.reading import Layout
    from cardbase.printing.press import Press


@dataclass(frozen=True, eq=False)
class Snapshot:
    revision: str
    pool: rules.CardPool
    layout_text: str
    files: Mapping[str, str]  # Stored names, by path in the game's folder.
    example_texts: Mapping[str, str]
    for_editors: bool = True  # False once private fields have been taken out.

    @property
    def game(self) -> rules.Game:
        return self.pool.game

    @property
    def public(self) -> Snapshot:
        """This snapshot without private fields, which is itself in a game that has none."""
        return self._without_private or self

    @cached_property
    def _without_private(self) -> Snapshot | None:
        pool = public_pool(self.pool) if self.for_editors else self.pool
        return None if pool is self.pool else replace(self, pool=pool, for_editors=False)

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

    @cached_property
    def design(self) -> Design:
        names = [path for name in self.layout.files for path in (name, f"fonts/{name}")]
        text = "" if self.layout_mistakes else self.layout_text
        return Design(packed(self.game), text, tuple(self.stored_paths(names).items()))

    @cached_property
    def press(self) -> Press:
        # ReportLab is slow to import, and most commands never draw.
        from cardbase.printing.press import Press

        if self.public is not self:
            return self.public.press
        return Press(self.game, self.layout, self.read_file)

    def stored_name(self, name: str) -> str | None:
        """Where a file is kept. A printing names its art without the `art/` in front."""
        return next(filter(None, map(self.files.get, picture_paths(name))), None)

    def stored_paths(self, names: Iterable[str]) -> dict[str, Path]:
        """Where on the disk these files are, if the game has them."""
        stored = ((name, self.stored_name(name)) for name in names if name)
        return {name: storage.path_of(stored_name) for name, stored_name in stored if stored_name}

    def read_file(self, name: str) -> bytes | None:
        stored_name = self.stored_name(name)
        return storage.read(stored_name) if stored_name else None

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


_snapshots: dict[int, Snapshot] = {}
_building: defaultdict[int, Lock] = defaultdict(Lock)


def snapshot_of(game: Game) -> Snapshot:
    """The game as of its row's revision, or of a later one, without its private fields."""
    return editor_snapshot_of(game).public


def editor_snapshot_of(game: Game) -> Snapshot:
    """The game with its private fields. Nothing made from it may reach anyone but an editor."""
    if (known := _snapshots.get(game.pk)) and known.revision == game.revision:
        return known
    # One thread builds while the others wait, or a page of faces would build it many times.
    with _building[game.pk]:
        current = _reread(game)
        known = _snapshots.get(game.pk)
        if known is None or known.revision != current.revision:
            known = _snapshots[game.pk] = _read_consistently(current)
        return known


@receiver(post_delete, sender=Game)
def _forget(instance: Game, **_: object) -> None:
    _snapshots.pop(instance.pk, None)


def _reread(game: Game) -> Game:
    """The game may have been deleted since the request found it."""
    return get_object_or_404(Game, pk=game.pk)


def _read_consistently(game: Game) -> Snapshot:
    """Read again if a write came between our queries. A transaction would block writers."""
    while True:
        try:
            snapshot: Snapshot | rules.InputError = _read(game)
        except rules.InputError as error:
            snapshot = error
        revision, game = game.revision, _reread(game)
        if game.revision != revision:
            continue
        if isinstance(snapshot, rules.InputError):
            raise snapshot
        return snapshot


def _read(game: Game) -> Snapshot:
    definition = read_definition(game)
    cards, banlists, merged = load_cards(game, definition), load_banlists(game), load_merges(game)
    return Snapshot(
        revision=game.revision,
        pool=rules.CardPool(definition, cards, banlists, limits=settings.LIMITS, merged=merged),
        layout_text=game.layout,
        files=dict(game.files.values_list("path", "stored_name")),
        example_texts=dict(game.example_decks.values_list("slug", "text")),
    )
