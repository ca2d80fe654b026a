"""Fetching the pictures whose addresses a game's sheets gave. Only `fetch_art` may call this."""

import time
from dataclasses import dataclass, field

from cardbase.catalogue.models import Game, Printing
from cardbase.core.files import storage
from cardbase.core.files.picture_names import (
    FETCHED_FOLDER,
    is_address,
    picture_name,
    picture_paths,
)
from cardbase.spreadsheets.planning.options import Progress
from cardbase.workshop.art.downloading import download
from cardbase.workshop.art.files import put_files, store_picture
from cardbase.workshop.editing import editing
from rules import InputError, Problem

# Every save has the site read the game again, so pictures are saved a few at a time.
_SECONDS_BETWEEN_SAVES = 5


@dataclass
class Fetched:
    fetched: int = 0
    had: int = 0
    failures: list[Problem] = field(default_factory=list)  # Each with its card and address.


def fetch_art(game: Game, *, pause: float, allow_private: bool, progress: Progress) -> Fetched:
    """Fetch what is missing, each address once. What has come is kept however this ends."""
    cards, files = _cards_by_address(game), dict(game.files.values_list("path", "stored_name"))
    present = {path for path, name in files.items() if storage.has(name)}
    missing = [address for address in cards if _path(address) not in present]
    report, unsaved, saved_at = Fetched(had=len(cards) - len(missing)), {}, time.monotonic()
    throttling: set[str] = set()  # Hosts that have asked us to slow down.
    try:
        for done, address in enumerate(missing):
            progress(done, len(missing))
            host = address.split("/")[2]
            try:
                if host in throttling:
                    raise InputError(Problem("fetch_throttled"))
                if done:
                    time.sleep(pause)
                data = download(address, allow_private=allow_private)
                unsaved[_path(address)] = store_picture(data)
                report.fetched += 1
            except InputError as error:
                report.failures += error.at(file=cards[address], key=address).problems
                if error.problems[0].code == "fetch_throttled":
                    throttling.add(host)
            if time.monotonic() - saved_at > _SECONDS_BETWEEN_SAVES:
                _save(game, unsaved)
                unsaved, saved_at = {}, time.monotonic()
    finally:
        _save(game, unsaved)
    _remove_unused(game)
    return report


def _cards_by_address(game: Game) -> dict[str, str]:
    """Give each address with the name of the first card that has it."""
    rows = Printing.objects.filter(card__game=game).order_by("pk")
    cards: dict[str, str] = {}
    for name, *cells in rows.values_list("card__name", "art", "image"):
        for address in filter(is_address, cells):
            cards.setdefault(address, name)
    return cards


def _save(game: Game, stored_names: dict[str, str]) -> None:
    if stored_names:
        with editing(game) as edit:
            put_files(edit, stored_names)


def _remove_unused(game: Game) -> None:
    """Remove the pictures of addresses that no printing has any more."""
    with editing(game) as edit:
        rows = Printing.objects.filter(card__game=game).values_list("art", "image")
        used = {path for row in rows for name in row for path in picture_paths(name)}
        for row in game.files.filter(path__regex=rf"^art/{FETCHED_FOLDER}[0-9a-f]{{32}}\."):
            if row.path not in used and row.path.removeprefix("art/") not in game.layout:
                edit.remove(row)


def _path(address: str) -> str:
    return f"art/{picture_name(address)}"
