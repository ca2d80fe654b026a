"""Loading a game folder: all of it, or nothing and every mistake."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace
from pathlib import Path, PurePosixPath

from django.conf import settings
from django.db import transaction

from cardbase.accounts.models import User
from cardbase.catalogue import access
from cardbase.catalogue.models import ExampleDeck, Game
from cardbase.catalogue.snapshots import last_reading
from cardbase.catalogue.snapshots.definitions import read_definition
from cardbase.catalogue.snapshots.examples import read_example
from cardbase.catalogue.snapshots.readings import read_game
from cardbase.core.files import storage
from cardbase.core.files.folders import GAME_FILE, open_folder
from cardbase.core.files.picture_names import is_address, picture_paths
from cardbase.spreadsheets.planning.options import ImportOptions, Progress
from cardbase.spreadsheets.planning.plans import Plan
from cardbase.workshop.art.files import put_files, store_picture
from cardbase.workshop.definition.storing import (
    as_if_written,
    keep_comments,
    remove_unused_terms,
    write_definition,
)
from cardbase.workshop.editing import Edit, editing
from cardbase.workshop.folders.contents import (
    BANLISTS,
    CARDS,
    IMAGE_SUFFIXES,
    LAYOUT,
    RULES,
    SITE,
    Contents,
    is_game_file,
)
from cardbase.workshop.folders.site_file import store_site_file
from cardbase.workshop.imports.applying import PreparedPlan
from cardbase.workshop.imports.importing import add_banlists
from cardbase.workshop.layouts.files import FONT_SUFFIXES, checked_font
from rules import CardPool, InputError, Problem
from rules.analysis.doubts import doubtful_rules

_LONGEST_DECK_NAME = 200


@dataclass
class Loaded:
    game: Game
    created: bool
    changed: bool = False
    cards: Plan = field(default_factory=Plan)
    notices: list[Problem] = field(default_factory=list)


@dataclass(frozen=True)
class Destination:
    """Where somebody on the site wants a folder's game. A command may load it anywhere."""

    editor: User
    slug: str
    replaces: int | None = None  # The id of the game that they agreed to replace.
    private: bool = False

    def may_replace(self, game: Game) -> bool:
        return game.pk == self.replaces and access.can_edit(self.editor, game)


def load_game(
    path: Path,
    *,
    allow_renames: bool = False,
    ignore_ids: bool = False,
    to: Destination | None = None,
    progress: Progress = lambda done, total: None,
) -> Loaded:
    """Add the folder's game, or update it in place. A file that is missing changes nothing."""
    options = ImportOptions(exact_names=True, allow_renames=allow_renames, ignore_ids=ignore_ids)
    with open_folder(path) as folder:
        loader = _Loader(Contents(folder, to.slug if to else ""), options)
        # Decoding pictures and planning are slow, so they come before the write lock.
        loader.keep_files(progress)
        loader.plan_ahead(to)
        with transaction.atomic():
            return loader.load(to)


class _Loader:
    def __init__(self, contents: Contents, options: ImportOptions) -> None:
        self.contents = contents
        self.folder = contents.folder
        self.options = options
        self.limits = settings.LIMITS
        self.errors: list[Problem] = []
        self.notices = contents.notices
        self.stored_names: dict[str, str] = {}  # By path.
        self.planned: dict[str | None, PreparedPlan] = {}  # By revision, which a new game lacks.

    def keep_files(self, progress: Progress) -> None:
        # Every file of fonts/ is kept, because a font's licence has to travel with it.
        paths = [*self.folder.under("art"), *self.folder.under("fonts")]
        for done, path in enumerate(paths):
            progress(done, len(paths))
            try:
                self.stored_names[path] = self._keep_file(path)
            except InputError as error:
                # A picture keeps the name that its sheet gave it, which may have any ending.
                if is_game_file(path):
                    self.errors += error.at(file=path).problems
                else:
                    self._skip(path, IMAGE_SUFFIXES)
        progress(0, 0)

    def plan_ahead(self, to: Destination | None) -> None:
        definition = self.contents.definition
        game = Game.objects.filter(slug=definition.slug).first()
        if CARDS not in self.folder.files or (to and game and not to.may_replace(game)):
            return
        with suppress(InputError):  # `load` then meets the mistake, and reports it with the rest.
            if game is None:
                self.planned[None] = self._plan_cards(CardPool(definition, [], limits=self.limits))
            else:
                draft = as_if_written(game, definition, self.contents.tables)
                pool = read_game(game, last_reading(game), draft).pool
                self.planned[game.revision] = self._plan_cards(pool, game)

    def _plan_cards(self, pool: CardPool, game: Game | None = None) -> PreparedPlan:
        paths = set(game.files.values_list("path", flat=True)) if game else set()
        return PreparedPlan(self.contents.plan_cards(pool, replace(self.options, pictures=paths)))

    def load(self, to: Destination | None) -> Loaded:
        definition, site = self.contents.definition, self.contents.site
        private = site.private or bool(to and to.private)
        game, created = Game.objects.get_or_create(
            slug=definition.slug, defaults={"private": private}
        )
        if to and not created and not to.may_replace(game):
            raise InputError(Problem("slug_taken", {"name": game.slug}))
        self.notices += [each.at(file=GAME_FILE) for each in doubtful_rules(definition)]
        loaded = Loaded(game, created, notices=self.notices)
        with editing(game) as edit:
            # Loading may close a game, but never opens one.
            if private and access.is_public(game):
                edit.put(game, private=True)
                self.notices.append(Problem("made_private"))
            dropped = write_definition(edit, definition, self.contents.tables)
            keep_comments(edit, self.contents.game_text)
            loaded.cards = self._load_cards(edit, None if created else edit.revision)
            remove_unused_terms(edit, dropped)
            self.notices += [each.at(file=SITE) for each in store_site_file(edit, site)]
            self._load_banlists(edit)
            self._load_pages(edit)
            self._load_decks(edit)
            put_files(edit, self.stored_names)
            if self.errors:
                raise InputError(self.errors)
            self._report_missing_art(loaded.cards, game)
        if to and created:
            game.editors.add(to.editor)
        loaded.changed = edit.changed
        return loaded

    def _load_cards(self, edit: Edit, revision: str | None) -> Plan:
        prepared = self.planned.get(revision) or PreparedPlan(Plan())
        if CARDS in self.folder.files and revision not in self.planned:
            with self._reading(CARDS):
                prepared = self._plan_cards(edit.read_pool(), edit.game)
        plan = prepared.plan
        if plan.changes_anything and not plan.errors:
            prepared.write(edit.game)
            edit.changed = True
        self.errors += plan.errors
        self.notices += plan.notices
        return plan

    def _load_banlists(self, edit: Edit) -> None:
        if BANLISTS in self.folder.files:
            with self._reading(BANLISTS):
                self.notices += add_banlists(edit, self.contents.sheet(BANLISTS))[1]

    def _load_pages(self, edit: Edit) -> None:
        for path, column in ((RULES, "how_to_play"), (LAYOUT, "layout")):
            if path in self.folder.files:
                with self._reading(path):
                    edit.put(
                        edit.game, **{column: self.contents.text(path, self.limits.document_bytes)}
                    )
        # A layout that was loaded earlier must still fit the game's fields.
        if edit.game.layout:
            from cardbase.printing.layout.reading import parse_layout

            with self._reading(LAYOUT):
                parse_layout(edit.game.layout, read_definition(edit.game))

    def _load_decks(self, edit: Edit) -> None:
        paths = list(filter(is_game_file, self.folder.under("decks")))
        for path in self.folder.under("decks"):
            if not is_game_file(path):
                self._skip(path, (".txt",))
        if not paths:
            return
        pool = edit.read_pool()
        rows = {row.slug: row for row in edit.game.example_decks.all()}
        slugs = {PurePosixPath(p.removeprefix("decks/").replace("/", "-")).stem: p for p in paths}
        for slug, path in slugs.items():
            with self._reading(path):
                if len(slug) > _LONGEST_DECK_NAME:
                    raise InputError(Problem("path_too_long", {"limit": _LONGEST_DECK_NAME}))
                text = self.contents.text(path, self.limits.decklist_bytes)
                self.notices += [
                    Problem("example_line_unknown", {"name": line.text}, file=path, line=line.line)
                    for line in read_example(pool, slug, text).deck.unknown
                ]
                edit.put(rows.pop(slug, ExampleDeck(game=edit.game, slug=slug)), text=text)
        for row in rows.values():
            edit.remove(row)

    def _keep_file(self, path: str) -> str:
        data = self.folder.read(path, self.limits.image_bytes)
        suffix = PurePosixPath(path).suffix.lower()
        if path.startswith("art/"):
            return store_picture(data)
        if suffix not in FONT_SUFFIXES:
            return storage.store(data, ".txt")
        return storage.store(checked_font(data), suffix)

    def _report_missing_art(self, plan: Plan, game: Game) -> None:
        paths = set(game.files.values_list("path", flat=True))
        changes = (each for card in (*plan.added, *plan.changed) for each in card.printings)
        names = dict.fromkeys(str(art) for each in changes if (art := each.values.get("art")))
        files = (name for name in names if not is_address(name))
        if missing := [name for name in files if paths.isdisjoint(picture_paths(name))]:
            values = {"count": len(missing), "names": missing[:10]}
            self.notices.append(Problem("folder_art_missing", values, file=CARDS))

    def _skip(self, path: str, suffixes: tuple[str, ...]) -> None:
        self.notices.append(Problem("file_skipped", {"choices": suffixes}, file=path))

    @contextmanager
    def _reading(self, path: str) -> Iterator[None]:
        """Record what is wrong with a file, and carry on with the next."""
        try:
            yield
        except InputError as error:
            self.errors += error.at(file=path).problems
