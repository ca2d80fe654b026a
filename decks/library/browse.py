"""The page on which public decks are found. Its address holds all of its state."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from cardbase.catalogue.access import get_game, visible_games
from cardbase.catalogue.models import Game
from cardbase.catalogue.snapshots import snapshot_of
from decks.access import public_decks
from decks.display.outline import Outline
from decks.library import finding
from decks.models import Deck

_LEGAL = {"yes": True, "no": False}


@dataclass(frozen=True)
class Miss:
    """A name that is no card's, with near ones and the query string that tries each."""

    name: str
    near: list[tuple[str, str]]


@require_safe
@never_cache
def browse(request: HttpRequest) -> HttpResponse:
    asked = request.GET
    games = list(visible_games(request.user))
    game = get_game(request.user, asked["game"]) if asked.get("game") else None
    decks = public_decks(request)
    context: dict[str, Any] = {"game": game, "games": games, "has_leaders": True}
    if game:
        decks = decks.filter(game=game)
        definition = snapshot_of(game).game
        context |= {
            "formats": definition.formats.values(),
            "has_leaders": bool(finding.leader_zones(definition)),
            "leaders": finding.leaders_of(game, decks),
        }
        if format_id := asked.get("format"):
            known = format_id in definition.formats
            decks = (
                decks.filter(finding.in_format(definition, format_id)) if known else decks.none()
            )
    decks, misses = _with_cards(decks, [game] if game else games, asked)
    start = finding.read_start(asked.get("start", ""))
    found = finding.page_of(decks, start, _LEGAL.get(asked.get("legal", "")))
    context |= {
        "asked": asked,
        "filtered": any(map(asked.get, ("format", "leader", "card", "legal"))),
        "misses": misses,
        "decks": [(deck, Outline(checked)) for deck, checked in found.decks],
        "start": start,
        "next_start": found.next_start,
    }
    return render(request, "decks/library/browse.html", context)


def _with_cards(
    decks: QuerySet[Deck], games: Sequence[Game], asked: QueryDict
) -> tuple[QuerySet[Deck], list[Miss]]:
    misses = []
    for box in ("leader", "card"):
        if not (name := asked.get(box, "").strip()):
            continue
        if holding := finding.playing(games, name, as_leader=box == "leader"):
            decks = decks.filter(holding)
        else:
            near = finding.near_names(games, name)
            misses.append(Miss(name, [(each, _instead(asked, box, each)) for each in near]))
    return (decks.none() if misses else decks), misses


def _instead(asked: QueryDict, box: str, name: str) -> str:
    changed = asked.copy()
    changed[box] = name
    return changed.urlencode()
