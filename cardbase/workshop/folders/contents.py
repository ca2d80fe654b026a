"""The names of a game folder's files, and reading those that need no database."""

from typing import Any

from django.conf import settings

import rules
from cardbase.core.files.decoding import decode
from cardbase.core.files.folders import GAME_FILE, Folder
from cardbase.spreadsheets.card_rows.columns import ColumnMatcher
from cardbase.spreadsheets.planning.options import ImportOptions
from cardbase.spreadsheets.planning.planner import plan_tables
from cardbase.spreadsheets.planning.plans import Plan
from cardbase.spreadsheets.reading.grids import formatted
from cardbase.spreadsheets.reading.sources import read_sheets
from cardbase.spreadsheets.reading.tables import Source
from cardbase.workshop.folders.site_file import SiteFile, read_site_file
from rules import InputError, Problem
from rules.definition.tables import parse_toml

CARDS, BANLISTS, RULES, LAYOUT, SITE = (
    "cards.csv",
    "banlists.csv",
    "rules.md",
    "layout.toml",
    "site.toml",
)
IMAGE_SUFFIXES = (".png", ".jpg", ".jpeg", ".webp", ".gif", ".bmp", ".tif", ".tiff")


def is_game_file(path: str) -> bool:
    """Whether loading the folder reads this file."""
    suffixes = {"decks": (".txt",), "art": IMAGE_SUFFIXES, "fonts": ("",)}
    subfolder, _, name = path.partition("/")
    if name:
        return name.lower().endswith(suffixes.get(subfolder, ()))
    return path in (GAME_FILE, CARDS, BANLISTS, RULES, LAYOUT, SITE)


class Contents:
    """A folder whose game.toml and site.toml are sound. `slug` replaces the game's own."""

    def __init__(self, folder: Folder, slug: str = "") -> None:
        self.folder = folder
        self.notices: list[Problem] = []
        path, limit = GAME_FILE, settings.LIMITS.document_bytes
        try:
            self.game_text = self.text(path, limit).replace("\r\n", "\n")
            self.tables: dict[str, Any] = parse_toml(self.game_text)
            if slug:
                self.tables["slug"] = slug
            self.definition = rules.parse_game(self.tables, limits=settings.LIMITS)
            path = SITE
            self.site = (
                read_site_file(self.text(SITE, limit)) if SITE in folder.files else SiteFile()
            )
        except InputError as error:
            raise error.at(file=path) from None

    def plan_cards(self, pool: rules.CardPool, options: ImportOptions) -> Plan:
        score = ColumnMatcher(pool.game, options).score
        tables, errors = read_sheets([self.sheet(CARDS)], score, settings.LIMITS)
        for table in tables:
            for place, header in enumerate(table.header):
                numbers = self.site.numbers.get(header, {})
                for _, cells in table.rows if numbers else ():
                    if cells[place] in numbers:
                        cells[place] = formatted(cells[place], str(numbers[cells[place]]))
        return plan_tables(pool, tables, options, plan=Plan(errors=errors))

    def sheet(self, path: str) -> Source:
        return Source(path, self.folder.read(path, settings.LIMITS.sheet_bytes))

    def text(self, path: str, limit: int) -> str:
        text, notices = decode(self.folder.read(path, limit))
        self.notices += [notice.at(file=path) for notice in notices]
        return text
