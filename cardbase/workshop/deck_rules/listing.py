"""A format's rules, listed in words."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from cardbase.catalogue.models import Game
from cardbase.catalogue.reference.rulebook import rule_in_words
from cardbase.catalogue.snapshots import snapshot_of
from cardbase.workshop.guard import editors_only


@editors_only
@require_safe
def rules_page(request: HttpRequest, game: Game) -> HttpResponse:
    definition = snapshot_of(game).game
    format = definition.formats.get(request.GET.get("format", ""), definition.default_format)
    listed = [rule_in_words(definition, rule) for rule in format.rules.values()]
    return render(request, "workshop/deck_rules/list.html", {"game": game, "rules": listed})
