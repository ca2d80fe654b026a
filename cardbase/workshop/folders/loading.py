"""Loading a game folder: all of it, or nothing and every mistake."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath

from django.conf import settings
from django.db import transaction

import rules
from cardbase.catalogue.models import ExampleDeck, Game, GameFile
from cardbase.catalogue.snapshots.definitions import read_definition
from cardbase.catalogue.snapshots.examples import read_example
from cardbase.core.files import storage
from cardbase.core.files.decoding import decode
from cardbase.core.files.folders import GAME_FILE, Folder, open_folder
from cardbase.spreadsheets.planning.options import ImportOptions
from cardbase.spreadsheets.planning.plans import Plan
from cardbase.spreadsheets.reading.tables import Source
from cardbase.workshop.definition.storing import remove_unused_terms, write_definition
from cardbase.workshop.editing import Edit, editing
from cardbase.workshop.imports.importing import add_banlists, add_cards
from rules import InputError, Problem
from rules.definition.tables import parse_toml

_CARDS, _BANLISTS, _RULES, _LAYOUT = "cards.csv", "banlists.csv", "rules.md", "layout.toml"
_IMAGE_SUFFIXES = (".png", ".jpg", ".jpeg", ".webp", ".gif", ".bmp", ".tif", ".tiff")
_FONT_SUFFIXES = (".ttf", ".otf", ".ttc")
_LONGEST_DECK_NAME = 200


@dataclass
class Loaded:
    game: Game
    created: bool
    changed: bool = False
    cards: Plan = field(default_factory=Plan)
    notices: list[Problem] = field(default_factory=list)


def load_game(path: Path, *, allow_renames: bool = False, ignore_ids: bool = False) -> Loaded:
    """Add the folder's game, or update it in place. A file that is missing changes nothing."""
    options = ImportOptions(exact_names=True, allow_renames=allow_renames, ignore_ids=ignore_ids)
    with open_folder(path) as folder, transaction.atomic():
        return _Loader(folder, options).load()


class _Loader:
    def __init__(self, folder: Folder, options: ImportOptions) -> None:
        self.folder = folder
        self.options = options
        self.limits = settings.LIMITS
        self.errors: list[Problem] = []
        self.notices: list[Problem] = []

    def load(self) -> Loaded:
        with self._reading(GAME_FILE):
            tables = parse_toml(self._text(GAME_FILE, self.limits.document_bytes))
            definition = rules.parse_game(tables, limits=self.limits)
        # The other files cannot be judged without the game's fields and formats.
        self._stop_at_errors()
        game, created = Game.objects.get_or_create(slug=definition.slug)
        loaded = Loaded(game, created, notices=self.notices)
        with editing(game) as edit:
            dropped = write_definition(edit, definition, tables)
            loaded.cards = self._load_cards(edit)
            remove_unused_terms(edit, dropped)
            self._load_banlists(edit)
            self._load_pages(edit)
            self._load_decks(edit)
            self._load_files(edit)
            self._stop_at_errors()
            self._report_missing_art(loaded.cards, game)
        loaded.changed = edit.changed
        return loaded

    def _load_cards(self, edit: Edit) -> Plan:
        plan = Plan()
        if _CARDS in self.folder.files:
            with self._reading(_CARDS):
                plan = add_cards(edit, [self._sheet(_CARDS)], self.options)
        self.errors += plan.errors
        self.notices += plan.notices
        return plan

    def _load_banlists(self, edit: Edit) -> None:
        if _BANLISTS in self.folder.files:
            with self._reading(_BANLISTS):
                self.notices += add_banlists(edit, self._sheet(_BANLISTS))[1]

    def _load_pages(self, edit: Edit) -> None:
        for path, column in ((_RULES, "how_to_play"), (_LAYOUT, "layout")):
            if path in self.folder.files:
                with self._reading(path):
                    edit.put(edit.game, **{column: self._text(path, self.limits.document_bytes)})
        # A layout that was loaded earlier must still fit the game's fields.
        if edit.game.layout:
            from cardbase.printing.layout.reading import parse_layout

            with self._reading(_LAYOUT):
                parse_layout(edit.game.layout, read_definition(edit.game))

    def _load_decks(self, edit: Edit) -> None:
        paths = self._with_suffix("decks", (".txt",))
        if not paths:
            return
        pool = edit.read_pool()
        rows = {row.slug: row for row in edit.game.example_decks.all()}
        slugs = {PurePosixPath(p.removeprefix("decks/").replace("/", "-")).stem: p for p in paths}
        for slug, path in slugs.items():
            with self._reading(path):
                if len(slug) > _LONGEST_DECK_NAME:
                    raise InputError(Problem("path_too_long", {"limit": _LONGEST_DECK_NAME}))
                text = self._text(path, self.limits.decklist_bytes)
                self.notices += [
                    Problem("example_line_unknown", {"name": line.text}, file=path, line=line.line)
                    for line in read_example(pool, slug, text).deck.unknown
                ]
                edit.put(rows.pop(slug, ExampleDeck(game=edit.game, slug=slug)), text=text)
        for row in rows.values():
            edit.remove(row)

    def _load_files(self, edit: Edit) -> None:
        rows = {row.path: row for row in edit.game.files.all()}
        images = self._with_suffix("art", _IMAGE_SUFFIXES)
        # Every file is kept here, because a font's licence has to travel with it.
        for path in (*images, *self.folder.under("fonts")):
            with self._reading(path):
                data, suffix = self._checked_file(path)
                if not self.errors:
                    row = rows.get(path) or GameFile(game=edit.game, path=path)
                    edit.put(row, stored_name=storage.store(data, suffix))

    def _checked_file(self, path: str) -> tuple[bytes, str]:
        data = self.folder.read(path, self.limits.image_bytes)
        suffix = PurePosixPath(path).suffix.lower()
        if path.startswith("art/"):
            from cardbase.printing.drawing.images import check_image

            return check_image(data, self.limits.image_pixels)
        if suffix not in _FONT_SUFFIXES:
            return data, ".txt"
        from cardbase.printing.text.typefaces import check_font

        check_font(data)
        return data, suffix

    def _report_missing_art(self, plan: Plan, game: Game) -> None:
        paths = set(game.files.values_list("path", flat=True))
        changes = (each for card in (*plan.added, *plan.changed) for each in card.printings)
        names = dict.fromkeys(str(art) for each in changes if (art := each.values.get("art")))
        if missing := [name for name in names if paths.isdisjoint((name, f"art/{name}"))]:
            values = {"count": len(missing), "names": missing[:10]}
            self.notices.append(Problem("folder_art_missing", values, file=_CARDS))

    def _with_suffix(self, subfolder: str, suffixes: tuple[str, ...]) -> list[str]:
        paths = []
        for path in self.folder.under(subfolder):
            if path.lower().endswith(suffixes):
                paths.append(path)
            else:
                self.notices.append(Problem("file_skipped", {"choices": suffixes}, file=path))
        return paths

    def _sheet(self, path: str) -> Source:
        return Source(path, self.folder.read(path, self.limits.sheet_bytes))

    def _text(self, path: str, limit: int) -> str:
        text, notices = decode(self.folder.read(path, limit))
        self.notices += [notice.at(file=path) for notice in notices]
        return text

    @contextmanager
    def _reading(self, path: str) -> Iterator[None]:
        """Record what is wrong with a file, and carry on with the next."""
        try:
            yield
        except InputError as error:
            self.errors += error.at(file=path).problems

    def _stop_at_errors(self) -> None:
        if self.errors:
            raise InputError(self.errors)
