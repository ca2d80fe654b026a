"""A game as the folder that `load_game` reads. The same game always gives the same bytes."""

import csv
import io
import zipfile
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO

import rules
from cardbase.catalogue.models import Game
from cardbase.catalogue.snapshots import editor_snapshot_of
from cardbase.core.files import storage
from cardbase.core.files.atomic import open_output
from cardbase.core.files.folders import GAME_FILE
from cardbase.spreadsheets.writing.cards import write_cards
from cardbase.spreadsheets.writing.escaping import escape_cell
from cardbase.workshop.definition.text import game_toml
from cardbase.workshop.folders.contents import BANLISTS, CARDS, LAYOUT, RULES, SITE
from cardbase.workshop.folders.rewriting import rewrite_folder
from cardbase.workshop.folders.site_file import write_site_file
from rules.definition.tables import parse_toml


def game_files(game: Game) -> Iterator[tuple[str, bytes]]:
    """Each file of the game's folder, by its path there."""
    snapshot = editor_snapshot_of(game)
    texts = {GAME_FILE: game_toml(game), RULES: game.how_to_play, LAYOUT: game.layout}
    texts |= {BANLISTS: _banlists(snapshot.pool), SITE: write_site_file(game, snapshot.pool)}
    texts |= {f"decks/{slug}.txt": text for slug, text in snapshot.example_texts.items()}
    yield from ((path, text.encode()) for path, text in texts.items() if text)
    if snapshot.pool.cards:
        yield CARDS, write_cards(snapshot.pool, "csv")
    for path, stored_name in sorted(snapshot.files.items()):
        data = storage.read(stored_name)
        if data is None:
            raise rules.InputError(rules.Problem("upload_missing", file=path))
        yield path, data


def write_zip(game: Game, out: BinaryIO) -> None:
    with zipfile.ZipFile(out, "w") as archive:
        for path, data in game_files(game):
            packed = path.startswith("art/")
            method = zipfile.ZIP_STORED if packed else zipfile.ZIP_DEFLATED
            entry = zipfile.ZipInfo(path)  # With no date of today's.
            entry.external_attr = 0o644 << 16
            archive.writestr(entry, data, method)


def export_game(game: Game, path: Path) -> list[rules.Problem]:
    """Write a `.zip`, or a folder that is new, empty or already this game's. Gives the notices."""
    if path.suffix.lower() == ".zip":
        with open_output(path) as out:
            write_zip(game, out)
        return []
    if path.exists() and any(path.iterdir()) and _slug_in(path) != game.slug:
        raise rules.InputError(rules.Problem("folder_in_use", file=str(path)))
    return rewrite_folder(path, dict(game_files(game)))


def _slug_in(folder: Path) -> object:
    try:
        return parse_toml((folder / GAME_FILE).read_text(encoding="utf-8")).get("slug")
    except (OSError, ValueError):
        return None


def _banlists(pool: rules.CardPool) -> str:
    """A list of a format that the game no longer has is left out, since it would not load."""
    rows = [
        (banlist.format, banlist.since, escape_cell(name), banlist.limits.get(name))
        for banlist in pool.banlists
        if banlist.format in pool.game.formats
        for name in sorted(banlist.limits) or [""]
    ]
    out = io.StringIO()
    csv.writer(out, lineterminator="\n").writerows([("format", "from", "card", "max"), *rows])
    return out.getvalue() if rows else ""
