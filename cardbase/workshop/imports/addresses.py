"""The address of a game's published sheet. An editor's browser fetches it, and never the server."""

import re
from collections.abc import Mapping
from contextlib import suppress
from typing import Any
from urllib.parse import parse_qs, urlsplit

from django.conf import settings

from cardbase.catalogue.models import Game
from cardbase.workshop.editing import editing
from rules import InputError, Problem

_KEY = "address"  # In `Game.import_choices`.
# The origin goes into a header, so it may hold nothing but a host's name and a port.
_ADDRESS = re.compile(
    r"(?P<origin>(?:https://[a-z0-9-]+(?:\.[a-z0-9-]+)*|http://(?:localhost|127\.0\.0\.1))"
    r"(?::[0-9]{1,5})?)(?:[/?#][^\x00-\x1f\\]*)?",
    re.ASCII | re.IGNORECASE,
)
_GOOGLE_SHEETS = "https://docs.google.com"
_GOOGLE_DOWNLOADS = "https://*.googleusercontent.com"


def kept_address(game: Game) -> str:
    address = game.import_choices.get(_KEY)
    with suppress(InputError):
        if isinstance(address, str):
            _check(address)
            return address
    return ""


def keep_address(game: Game, address: str) -> None:
    """Keep this address, or forget the kept one for a blank. Raises InputError."""
    if address:
        _check(address)
    with editing(game) as edit:
        edit.put(game, import_choices=with_address(game.import_choices, address))


def with_address(choices: Mapping[str, Any], address: str) -> dict[str, Any]:
    others = {key: value for key, value in choices.items() if key != _KEY}
    return others | {_KEY: address} if address else others


def origins_of(address: str) -> list[str]:
    """Give the origins that a browser must be allowed to reach, to fetch this address."""
    if not (found := _ADDRESS.fullmatch(address)):
        return []
    origin = found["origin"].lower()
    # Google answers with a redirect, and a browser checks each step.
    return [origin, _GOOGLE_DOWNLOADS] if origin == _GOOGLE_SHEETS else [origin]


def _check(address: str) -> None:
    limit = settings.LIMITS.sheet_address_length
    if len(address) > limit:
        raise InputError(Problem("sheet_address_too_long", {"limit": limit}))
    if not (origins := origins_of(address)):
        raise InputError(Problem("bad_sheet_address"))
    asks_for_file = parse_qs(urlsplit(address).query).keys() & {"output", "format", "tqx"}
    if _GOOGLE_SHEETS in origins and not asks_for_file:
        raise InputError(Problem("google_page_address"))
