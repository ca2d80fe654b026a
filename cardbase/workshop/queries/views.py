"""What the query builder asks of the server: its menus, and a query read or written."""

from contextlib import suppress
from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils.text import capfirst
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_POST
from pydantic import ValidationError

import rules
from cardbase.catalogue.models import Game
from cardbase.catalogue.snapshots import editor_snapshot_of
from cardbase.catalogue.wording.labels import and_list
from cardbase.catalogue.wording.queries import describe_query
from cardbase.core.problems import describe_problem
from cardbase.workshop.definition.drafts import draft_pool
from cardbase.workshop.guard import editors_only
from cardbase.workshop.queries.menus import field_menus
from cardbase.workshop.queries.rows import Group, query_text, rows_of
from rules.query.conditions import Scope

_NAMED_CARDS = 3


@editors_only
@require_POST
def query_menus(request: HttpRequest, game: Game) -> HttpResponse:
    return JsonResponse({"fields": field_menus(_pool(request, game))})


@editors_only
@require_POST
def restate_query(request: HttpRequest, game: Game) -> HttpResponse:
    """Take a query as `text` or as `rows`, and give it in both forms and in words."""
    text = request.POST.get("text", "")
    if "rows" in request.POST:
        try:
            text = query_text(Group.model_validate_json(request.POST["rows"]))
        except ValidationError:
            return JsonResponse({"mistake": _("These conditions cannot be read.")}, status=400)
    pool = _pool(request, game)
    scope: Scope = "rule" if "references" in request.POST else "search"
    try:
        query = rules.parse_query(text, pool.game, scope=scope, limits=settings.LIMITS)
        return JsonResponse({"text": text, **_restated(pool, query)})
    except rules.InputError as error:
        mistake = describe_problem(error.problems[0], place=False)
        return JsonResponse({"text": text, "mistake": mistake})


def _pool(request: HttpRequest, game: Game) -> rules.CardPool:
    """The game under the unsaved definition that the page holds, if that is sound."""
    with suppress(rules.InputError):
        if text := request.POST.get("toml"):
            return draft_pool(game, text)
    return editor_snapshot_of(game).pool


def _restated(pool: rules.CardPool, query: rules.Query) -> dict[str, Any]:
    rows, clause = rows_of(pool.game, query), describe_query(pool.game, query)
    return {
        "rows": rows and rows.model_dump(),
        "words": f"{capfirst(clause)}." if clause else "",
        "matches": _matches(pool, query),
    }


def _matches(pool: rules.CardPool, query: rules.Query) -> str:
    if query.zone_refs:
        return _("Which cards match depends on the deck.")
    found = pool.search(query)
    if not found:
        return _("No card matches.")
    if len(found) == len(pool.search()):
        return _("Every card matches (%(count)s).") % {"count": len(found)}
    names = [card.name for card in found[:_NAMED_CARDS]]
    if len(found) > len(names):
        names.append(_("%(count)s more") % {"count": len(found) - len(names)})
    pattern = ngettext(
        "%(count)s card matches: %(names)s.", "%(count)s cards match: %(names)s.", len(found)
    )
    return pattern % {"count": len(found), "names": and_list(names)}
