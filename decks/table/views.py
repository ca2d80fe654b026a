"""Opening a table, its page, and the requests that make its moves."""

from typing import Annotated

from django.contrib import messages
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe
from pydantic import BaseModel, Field, ValidationError

import rules
from cardbase.catalogue.access import get_game, visible_games
from cardbase.catalogue.models import Game
from cardbase.catalogue.snapshots import snapshot_of
from cardbase.core.problems import describe_problem
from decks.access import keeper_of_new_deck, kept_by, readable_decks
from decks.models import KEY_LENGTH
from decks.printing.choosing import deck_finder
from decks.printing.dialog import deck_choices
from decks.store.changes import creation_key
from decks.table import keeping
from decks.table.models import Table
from decks.table.state import layout_json, state_json
from decks.table.wording import Narrator
from rules.play.table.moves import AnyMove


class _MoveRequest(BaseModel, extra="forbid", defer_build=True):
    key: Annotated[str, Field(min_length=1, max_length=KEY_LENGTH, pattern=r"^[^\x00]*$")]
    move: AnyMove


def own_tables(request: HttpRequest) -> QuerySet[Table]:
    """A table is out of reach while its game is."""
    return (
        kept_by(request, Table).filter(game__in=visible_games(request.user)).select_related("game")
    )


@require_safe
@never_cache
def my_tables(request: HttpRequest) -> HttpResponse:
    tables = own_tables(request).defer("plan", "moves", "keys")
    return render(request, "decks/table/list.html", {"tables": tables})


@require_POST
def new_table(request: HttpRequest, slug: str) -> HttpResponse:
    """`deck` is a stored deck's id, or an example's slug."""
    game, name = get_game(request.user, slug), request.POST.get("deck", "")
    try:
        deck = _find_deck(request, game, name) if name else rules.Deck()
        key = creation_key(request.POST.get("once", ""))
        table = keeping.open_table(keeper_of_new_deck(request), game, deck, key)
    except rules.InputError as error:
        messages.error(request, describe_problem(error.problems[0], place=False))
        return redirect("decks:tables")
    for line in deck.unknown_in_zones[:5]:
        messages.warning(request, describe_problem(rules.Problem("not_dealt", {"text": line.text})))
    return redirect(table)


@require_safe
@never_cache
def show(request: HttpRequest, table_id: str) -> HttpResponse:
    table = get_object_or_404(own_tables(request), public_id=table_id)
    snapshot, playing = snapshot_of(table.game), keeping.playing(table)
    pool = snapshot.pool
    cards = (pool.find_by_id(piece.of["card"] or 0) for piece in playing.board.pieces.values())
    context = {
        "game": table.game,
        "table": table,
        "opening": {"layout": layout_json(table), "state": state_json(table, playing)},
        "from_box": table.plan["from_box"],
        "decks": deck_choices(request, table.game, snapshot),
        "tokens": list(map(pool.names.label, pool.links.tokens_for(set(filter(None, cards))))),
    }
    return render(request, "decks/table/page.html", context)


@require_http_methods(["GET", "POST"])
@never_cache
def moves(request: HttpRequest, table_id: str) -> HttpResponse:
    """POST makes a move. Both methods answer with the table as it now is."""
    table = get_object_or_404(own_tables(request), public_id=table_id)
    if request.method != "POST":
        return JsonResponse({"state": state_json(table, keeping.playing(table))})
    try:
        asked, game = _read_move(request.body), table.game
        move = asked.move.model_dump(mode="json")
        made = keeping.make_move(table, move, asked.key, lambda n: _find_deck(request, game, n))
    except Table.DoesNotExist:
        raise Http404 from None
    except rules.InputError as error:
        refusal = describe_problem(error.problems[0], place=False)
        state = state_json(table, keeping.playing(table))
        return JsonResponse({"state": state, "refusal": refusal}, status=422)
    return JsonResponse({"state": state_json(*made)})


@require_safe
@never_cache
def log(request: HttpRequest, table_id: str) -> HttpResponse:
    table = get_object_or_404(own_tables(request), public_id=table_id)
    playing = keeping.playing(table)
    told = list(map(Narrator(playing.board).tell, playing.events))
    return render(
        request, "decks/table/log.html", {"game": table.game, "table": table, "log": told}
    )


@require_POST
def clear_away(request: HttpRequest, table_id: str) -> HttpResponse:
    get_object_or_404(own_tables(request), public_id=table_id).delete()
    return redirect("decks:tables")


def _find_deck(request: HttpRequest, game: Game, name: str) -> rules.Deck:
    return deck_finder(game, readable_decks(request))(name)[1]


def _read_move(body: bytes) -> _MoveRequest:
    try:
        return _MoveRequest.model_validate_json(body)
    except ValidationError as error:
        place = ".".join(map(str, error.errors()[0]["loc"])) or "JSON"
        raise rules.InputError(rules.Problem("change_unreadable", {"place": place})) from None
