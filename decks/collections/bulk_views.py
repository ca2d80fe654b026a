"""Adding many cards to a collection, with a preview, and taking that back."""

import json
from typing import Any

from django import forms
from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST
from pydantic import NonNegativeInt, TypeAdapter, ValidationError

from cardbase.catalogue.lookups import open_game
from cardbase.catalogue.models import Game
from cardbase.catalogue.snapshots import snapshot_of
from cardbase.catalogue.wording.verdicts import describe_unknown
from cardbase.core.problems import describe_problem
from cardbase.core.rates import costly
from decks.access import keeper_of_new_deck, kept_by
from decks.collections import changes, sources
from decks.collections.reading import holdings_of
from decks.models import KEY_LENGTH, PrintRecord
from decks.printing.dialog import deck_choices
from rules import InputError, Problem

_MOST_SHOWN = 200
_COUNTS: TypeAdapter[dict[int, int]] = TypeAdapter(dict[int, NonNegativeInt])
_MODES = {
    "add": gettext_lazy("Add these copies to mine"),
    "set": gettext_lazy("Set these cards to these counts"),
    "replace": gettext_lazy("Make this my whole collection"),
}


class _SourceForm(forms.Form):
    source = forms.ChoiceField(
        choices=[(each, each) for each in ("list", "edition", "deck", "print")]
    )
    mode = forms.ChoiceField(choices=_MODES, required=False)
    text = forms.CharField(required=False, strip=False)
    edition = forms.CharField(required=False)
    copies = forms.IntegerField(required=False, min_value=1)
    deck = forms.CharField(required=False)


class _ApplyForm(forms.Form):
    mode = forms.ChoiceField(choices=_MODES)
    name = forms.CharField()
    counts = forms.CharField()
    key = forms.CharField(max_length=KEY_LENGTH, required=False)
    once = forms.CharField(max_length=KEY_LENGTH, required=False)


@costly
@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def add(request: HttpRequest, slug: str) -> HttpResponse:
    """Previews, and stores nothing. A link may name the source."""
    game, snapshot = open_game(request, slug)
    form = _SourceForm(request.POST or request.GET)
    context = {
        "game": game,
        "asked": form.data,
        "modes": _MODES,
        "editions": snapshot.pool.index.terms("edition"),
        "decks": deck_choices(request, game, snapshot),
        "has_print": kept_by(request, PrintRecord).filter(game=game).exists(),
    }
    try:
        if form.is_valid():
            context |= _preview(request, game, form.cleaned_data)
        elif "source" in form.data:
            raise InputError(Problem("collection_change_unreadable"))
    except InputError as error:
        context["errors"] = list(map(describe_problem, error.problems))
    if request.method == "POST":
        keeper_of_new_deck(request)  # So that a double click on Apply comes from one visitor.
    status = 400 if "errors" in context else 200
    return render(request, "decks/collections/add.html", context, status=status)


@costly
@require_POST
def apply(request: HttpRequest, slug: str) -> HttpResponse:
    game, form = open_game(request, slug)[0], _ApplyForm(request.POST)
    try:
        counts, asked = _read_counts(form), form.cleaned_data
        key, keeper = asked["key"] or asked["once"], keeper_of_new_deck(request)
        change = changes.change_collection(keeper, game, counts, asked["mode"], key, asked["name"])
    except InputError as error:
        messages.error(request, describe_problem(error.problems[0]))
        return redirect("decks:collection_add", slug)
    told = _("Copies added: %(added)s. Copies removed: %(removed)s.")
    messages.success(request, told % {"added": change.added, "removed": change.removed})
    return redirect("decks:collection", slug)


@require_POST
def take_back(request: HttpRequest, slug: str, change_id: int) -> HttpResponse:
    if changes.take_back(keeper_of_new_deck(request), open_game(request, slug)[0], change_id):
        messages.success(request, _("The change is taken back."))
    return redirect("decks:collection", slug)


def _read_counts(form: _ApplyForm) -> dict[int, int]:
    try:
        return _COUNTS.validate_json(form.cleaned_data["counts"] if form.is_valid() else "")
    except ValidationError:
        raise InputError(Problem("collection_change_unreadable")) from None


def _source(request: HttpRequest, game: Game, asked: dict[str, Any]) -> sources.Source:
    if asked["source"] == "edition":
        return sources.from_edition(game, asked["edition"], asked["copies"])
    if asked["source"] == "deck":
        return sources.from_deck(request, game, asked["deck"])
    if asked["source"] == "print":
        return sources.from_last_print(request, game)
    if file := request.FILES.get("file"):
        data = file.read(settings.LIMITS.collection_bytes + 1)
        return sources.from_list(game, data, file.name or "")
    return sources.from_list(game, asked["text"].encode(errors="replace"))


def _preview(request: HttpRequest, game: Game, asked: dict[str, Any]) -> dict[str, Any]:
    source = _source(request, game, asked)
    mode: changes.Mode = asked["mode"] or "add"
    pool, before = snapshot_of(game).pool, holdings_of(request, game).counts
    after = changes.counts_after(pool, before, source.counts, mode)
    deltas = changes.difference(before, after)
    shown = sorted(deltas, key=lambda card: deltas[card] > 0)[:_MOST_SHOWN]  # Losses come first.
    return {
        "source": source,
        "mode": mode,
        "counts": json.dumps(source.counts, separators=(",", ":")),
        "rows": [(pool.names.label(pool.by_id[c]), before.get(c, 0), after[c]) for c in shown],
        "more": len(deltas) - len(shown),
        "added": sum(delta for delta in deltas.values() if delta > 0),
        "removed": -sum(delta for delta in deltas.values() if delta < 0),
        "unknown": [(u.line, describe_unknown(u)) for u in source.unknown[:_MOST_SHOWN]],
        "notices": list(map(describe_problem, source.notices[:_MOST_SHOWN])),
    }
