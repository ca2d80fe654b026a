"""The first page under Manage."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from cardbase.catalogue.models import Game
from cardbase.catalogue.snapshots import snapshot_of
from cardbase.core.rates import picture
from cardbase.workshop.guard import editors_only
from cardbase.workshop.layouts.overflows import overflow_batch
from cardbase.workshop.overview.steps import next_steps

_FACES = 4
_NAMED = 8
_SECONDS = 1


@editors_only
@require_safe
def overview_page(request: HttpRequest, game: Game) -> HttpResponse:
    snapshot = snapshot_of(game)
    steps = sorted(next_steps(game, snapshot), key=lambda step: step.done)
    cards = snapshot.pool.search()[:_FACES]
    context = {"game": game, "snapshot": snapshot, "steps": steps, "cards": cards}
    return render(request, "workshop/overview/page.html", context)


@picture
@editors_only
@require_safe
@never_cache
def text_fit(request: HttpRequest, game: Game) -> HttpResponse:
    """Loaded after the page, since it sets the text of card after card."""
    snapshot = snapshot_of(game)
    batch = overflow_batch(snapshot, snapshot.layout, 0, _SECONDS)
    context = {"game": game, "named": batch["found"][:_NAMED], **batch}
    return render(request, "workshop/overview/fit.html", context)
