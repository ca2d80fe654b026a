"""Uploading a game's pictures, and the pictures of one card."""

from dataclasses import asdict
from typing import Any

from django.conf import settings
from django.contrib import messages
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from cardbase.catalogue.lookups import get_card
from cardbase.catalogue.models import Game
from cardbase.catalogue.snapshots import Snapshot, snapshot_of
from cardbase.core.files.picture_names import is_address
from cardbase.core.problems import describe_problem
from cardbase.jobs.running import find_job, keep_files, new_job, start_job, wait_for
from cardbase.jobs.state import Job
from cardbase.jobs.tasks import job_task
from cardbase.workshop.art.files import Slot, changing_art, store_picture
from cardbase.workshop.art.uploads import upload_art
from cardbase.workshop.editing import editing
from cardbase.workshop.guard import editors_only
from rules import Card, InputError, Printing, Problem

PAGE_SIZE = 48
_REPORT = "art-report.json"
_PATIENCE_SECONDS = 2


@editors_only
@require_safe
def art_page(request: HttpRequest, game: Game) -> HttpResponse:
    snapshot = snapshot_of(game)
    lacking: list[Card] = []
    pictured: list[Card] = []
    for card in snapshot.pool.search():
        complete = card.printings and all(has_picture(snapshot, p) for p in card.printings)
        (pictured if complete else lacking).append(card)
    show_pictured = request.GET.get("show") == "pictured"
    cards = pictured if show_pictured else lacking
    page = Paginator(cards, PAGE_SIZE).get_page(request.GET.get("page"))
    context = {
        "game": game,
        "snapshot": snapshot,
        "report": _report(request, game),
        "lacking": len(lacking),
        "pictured": len(pictured),
        "show_pictured": show_pictured,
        "page": page,
        "rows": [(c, snapshot.pool.names.label(c), _missing_files(snapshot, c)) for c in page],
        "has_addresses": any(is_address(p.image or p.art) for c in lacking for p in c.printings),
        "megabytes": f"{settings.LIMITS.image_bytes / 1e6:g}",
        "most_files": settings.DATA_UPLOAD_MAX_NUMBER_FILES,
    }
    return render(request, "workshop/art/page.html", context)


@editors_only
@require_POST
def upload(request: HttpRequest, game: Game) -> HttpResponse:
    back, files = reverse("workshop:art", args=[game.slug]), request.FILES.getlist("files")
    if not files:
        messages.error(request, _("Choose some pictures, or a zip of them."))
        return redirect(back)
    job = new_job(request, _("Adding pictures"), back, game.pk)
    keep_files(job, files)
    try:
        start_job(job, add_pictures, [file.name or "" for file in files], _slot(request))
    except InputError as error:
        messages.error(request, describe_problem(error.problems[0]))
        return redirect(back)
    return redirect("jobs:page", wait_for(job, _PATIENCE_SECONDS).id)


@editors_only
@require_safe
def card_art(request: HttpRequest, game: Game, card_id: int) -> HttpResponse:
    snapshot = snapshot_of(game)
    card = get_card(game, snapshot, card_id)
    context = {
        "game": game,
        "snapshot": snapshot,
        "card": card,
        "name": snapshot.pool.names.label(card),
        "printings": [(each, _slots(snapshot, each)) for each in card.printings],
    }
    return render(request, "workshop/art/card.html", context)


@editors_only
@require_POST
def set_picture(request: HttpRequest, game: Game, card_id: int, printing_id: int) -> HttpResponse:
    card = get_card(game, snapshot_of(game), card_id)
    if printing_id not in (each.id for each in card.printings):
        raise Http404
    if "remove" in request.POST:
        with editing(game) as edit, changing_art(edit) as art:
            art.detach(printing_id, _slot(request))
        messages.success(request, _("The picture is removed."))
    else:
        _add_picture(request, game, printing_id)
    return redirect("workshop:card_art", game.slug, card.id)


def _add_picture(request: HttpRequest, game: Game, printing_id: int) -> None:
    files, limit = request.FILES.getlist("file"), settings.LIMITS.image_bytes
    if not files:
        messages.error(request, _("Choose a picture."))
        return
    name, data = files[0].name or "", files[0].read(limit + 1)
    try:
        if len(data) > limit:
            raise InputError(Problem("file_too_large", {"limit": limit}))
        stored_name = store_picture(data)
    except InputError as error:
        messages.error(request, describe_problem(error.problems[0].at(file=name)))
        return
    with editing(game) as edit, changing_art(edit) as art:
        art.attach([printing_id], _slot(request), name, stored_name)
    messages.success(request, _("The picture is in place."))


@job_task
def add_pictures(job: Job, names: list[str], slot: Slot) -> None:
    uploads = [(name, job.input_file(number)) for number, name in enumerate(names)]
    report = upload_art(Game.objects.get(pk=job.game_id or 0), uploads, slot, job.progress)
    job.records.write_json(_REPORT, asdict(report))
    job.next = f"{job.back}?report={job.id}"


def _report(request: HttpRequest, game: Game) -> Any:
    job = find_job(request.GET.get("report", ""))
    return job.records.read_json(_REPORT) if job and job.game_id == game.pk else None


def _slot(request: HttpRequest) -> Slot:
    return "image" if request.POST.get("slot") == "image" else "art"


def _slots(snapshot: Snapshot, printing: Printing) -> list[tuple[str, str, str, str | None]]:
    slots = (("art", _("Art"), printing.art), ("image", _("Finished image"), printing.image))
    return [(slot, label, file, snapshot.stored_name(file)) for slot, label, file in slots]


def has_picture(snapshot: Snapshot, printing: Printing) -> bool:
    return bool(snapshot.stored_name(printing.art) or snapshot.stored_name(printing.image))


def _missing_files(snapshot: Snapshot, card: Card) -> list[str]:
    names = (each.art for each in card.printings if not has_picture(snapshot, each))
    return list(dict.fromkeys(filter(None, names)))
