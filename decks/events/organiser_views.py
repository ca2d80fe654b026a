"""The organiser's pages: making an event, who is in, and what can be done about each entry."""

from collections import Counter
from pathlib import PurePosixPath

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST

from cardbase.catalogue.lookups import open_game
from cardbase.catalogue.snapshots import snapshot_of
from cardbase.catalogue.wording.verdicts import describe_unknown, describe_violation
from cardbase.core.problems import describe_problem
from cardbase.core.rates import costly
from decks.access import keeper_of_new_deck
from decks.events import entries
from decks.events.access import get_organised_event
from decks.events.forms import EventForm
from decks.events.making import create_event
from decks.events.models import PLAYER_LENGTH, Event
from decks.organising import batch
from decks.organising.table import STATUSES, PlayerRow, check_batch
from decks.store.changes import creation_key
from rules import InputError, fold


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def new_event(request: HttpRequest, slug: str) -> HttpResponse:
    game, snapshot = open_game(request, slug)
    form = EventForm(snapshot.game, None, request.POST if request.method == "POST" else None)
    if form.is_valid():
        keeper, key = keeper_of_new_deck(request), creation_key(request.POST.get("once", ""))
        try:
            event, _is_new = create_event(keeper, game, key, **form.cleaned_data)
            return redirect("decks:manage_event", event.public_id)
        except InputError as error:
            form.add_error(None, describe_problem(error.problems[0]))
    return render(request, "decks/events/settings.html", {"game": game, "form": form})


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def settings_page(request: HttpRequest, event_id: str) -> HttpResponse:
    event = get_organised_event(request, event_id)
    if request.POST.get("delete") == "sure":
        event.delete()
        messages.success(request, _("“%(name)s” is deleted.") % {"name": event.name})
        return redirect("decks:events")
    data = request.POST if request.method == "POST" else None
    if (form := EventForm(snapshot_of(event.game).game, event, data)).is_valid():
        Event.objects.filter(pk=event.pk).update(**form.cleaned_data)
        return redirect("decks:manage_event", event_id)
    context = {"game": event.game, "event": event, "form": form}
    return render(request, "decks/events/settings.html", context)


@costly
@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def manage(request: HttpRequest, event_id: str) -> HttpResponse:
    event = get_organised_event(request, event_id)
    if request.method == "POST":
        _act(request, event)
        return redirect("decks:manage_event", event_id)
    checked = entries.check_entries(event, event.entries.all())
    statuses, names = (
        Counter(e.status for e in checked),
        Counter(fold(e.entry.player) for e in checked),
    )
    checked.sort(key=lambda each: (each.status == "legal", fold(each.entry.player)))
    definition = snapshot_of(event.game).game
    context = {
        "game": event.game,
        "event": event,
        "format": definition.formats.get(event.format, definition.default_format),
        "link": request.build_absolute_uri(event.get_absolute_url()),
        "rows": [(each, faults_of(each), names[fold(each.entry.player)] > 1) for each in checked],
        "tally": [(key, STATUSES[key], statuses[key]) for key in STATUSES if statuses[key]],
    }
    return render(request, "decks/events/manage.html", context)


def faults_of(checked: entries.CheckedEntry) -> list[str]:
    pool, verdict = checked.deck.snapshot.pool, checked.deck.verdict
    broken = [describe_violation(pool, verdict, each) for each in verdict.errors]
    return broken + list(map(describe_unknown, verdict.unknown))


def _act(request: HttpRequest, event: Event) -> None:
    """Each button says what the state is to be, so that a second click changes nothing."""
    if "published" in request.POST:
        Event.objects.filter(pk=event.pk).update(published=request.POST["published"] == "yes")
    for action in ("reopen", "close", "remove"):
        number = request.POST.get(action, "")
        if number.isascii() and number.isdecimal() and len(number) < 10:
            entry = event.entries.filter(pk=int(number))
            if action == "remove":
                entry.delete()
            else:
                entry.update(reopened=action == "reopen")


@costly
@require_POST
def bring_in(request: HttpRequest, event_id: str) -> HttpResponse:
    """Take the table of the Check lists page: all of its lists, or none."""
    event = get_organised_event(request, event_id)
    pool, uses = snapshot_of(event.game).pool, Counter[str]()
    against = batch.Occasion(pool.game.formats.get(event.format), event.ban_day)
    try:
        rows = check_batch(batch.unpack(request.POST.get("batch", "")), pool, against)
        readable = [row for row in rows if row.deck.entries or row.deck.unknown_in_zones]
        with transaction.atomic():
            for row in readable:
                uses[fold(name := _player_of(row))] += 1
                number = f" ({uses[fold(name)]})" if uses[fold(name)] > 1 else ""
                entries.hand_in_for(event, name + number, row.deck)
    except InputError as error:
        messages.error(request, describe_problem(error.problems[0]))
        return redirect("decks:manage_event", event_id)
    messages.success(request, _("Lists brought in: %(count)s.") % {"count": len(readable)})
    if unread := [
        row.first.name for row in rows if not (row.deck.entries or row.deck.unknown_in_zones)
    ]:
        told = _("These could not be read, and were left out: %(names)s.")
        messages.warning(request, told % {"names": ", ".join(unread[:20])})
    return redirect("decks:manage_event", event_id)


def _player_of(row: PlayerRow) -> str:
    """The sender of a message, or the name of a file."""
    name = row.first.name if row.first.sent else PurePosixPath(row.first.name).stem
    return name[: PLAYER_LENGTH - len(" (999)")] if fold(name) else _("Player")
