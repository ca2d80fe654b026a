"""An event's page, where a player hands in and everybody reads the published lists."""

from dataclasses import replace
from io import BytesIO
from typing import Any

from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

import rules
from cardbase.catalogue.access import visible_games
from cardbase.catalogue.snapshots import snapshot_of
from cardbase.catalogue.wording.verdicts import describe_unknown
from cardbase.core.problems import describe_problem
from decks.access import get_readable_deck, keeper_of_new_deck, own_decks
from decks.display.outline import Outline
from decks.events import access, entries
from decks.events.models import Event, EventEntry
from decks.files.export_views import deck_download
from decks.files.importing import find_doubts, mend
from decks.files.reading import read_deck_file
from decks.models import KEY_LENGTH
from decks.store.checking import contents_of
from decks.store.hashing import deck_hash

_MOST_PLAYED = 12
_MOST_DOUBTS = 30
_DECKS_OFFERED = 200


@require_safe
@never_cache
def my_events(request: HttpRequest) -> HttpResponse:
    context = {"events": access.own_events(request), "games": visible_games(request.user)}
    return render(request, "decks/events/list.html", context)


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def show(request: HttpRequest, event_id: str) -> HttpResponse:
    """`entry` is the secret of a player's own link. A POST checks a list, or hands it in."""
    event = access.get_event(request, event_id)
    organises, secret = access.is_organiser(request, event), request.GET.get("entry", "")
    own = access.own_entry(request, event, secret) if secret or not organises else None
    context, status = _context(request, event, own, organises), 200
    if request.method == "POST":
        keeper, asked = keeper_of_new_deck(request), request.POST
        context |= {"player": asked.get("player", ""), "text": asked.get("text", "")}
        try:
            contents, context["text"] = _read_list(request, event)
            context |= _trial(event, contents)
            if "hand_in" in asked and organises:
                entry, _is_new = entries.hand_in_for(
                    event, asked.get("player", ""), contents, secret
                )
                messages.success(request, _("The list of %(name)s is in.") % {"name": entry.player})
                return redirect("decks:manage_event", event_id)
            if "hand_in" in asked:
                key = asked.get("once", "")[:KEY_LENGTH].replace("\0", "")
                entries.hand_in(event, keeper, asked.get("player", ""), contents, key, secret)
                return redirect(request.get_full_path())
        except rules.InputError as error:
            context["errors"] = [describe_problem(each.at(key="")) for each in error.problems]
            status = 409 if isinstance(error, entries.ClosedError) else 400
    return render(request, "decks/events/page.html", context, status=status)


@require_safe
@never_cache
def show_entry(request: HttpRequest, event_id: str, entry_id: int) -> HttpResponse:
    event = access.get_event(request, event_id)
    entry = get_object_or_404(access.readable_entries(request, event), pk=entry_id)
    (checked,) = entries.check_entries(event, [entry])
    snapshot = checked.deck.snapshot
    if form := request.GET.get("form"):
        named = replace(checked.deck.contents, title=entry.title or entry.player)
        return deck_download(snapshot.pool, named, form)
    context = {"game": event.game, "snapshot": snapshot, "event": event, "checked": checked}
    return render(request, "decks/events/entry.html", context | {"outline": Outline(checked.deck)})


@require_safe
def qr_code(request: HttpRequest, event_id: str) -> HttpResponse:
    import segno

    address = request.build_absolute_uri(access.get_event(request, event_id).get_absolute_url())
    segno.make_qr(address, error="m").save(out := BytesIO(), kind="png", scale=16)
    return HttpResponse(out.getvalue(), "image/png")


def _context(
    request: HttpRequest, event: Event, own: EventEntry | None, organises: bool
) -> dict[str, Any]:
    snapshot = snapshot_of(event.game)
    pool = snapshot.pool
    context = {
        "game": event.game,
        "snapshot": snapshot,
        "event": event,
        "format": pool.game.formats.get(event.format, pool.game.default_format),
        "organises": organises,
        "may_hand_in": organises or not event.is_closed or bool(own and own.reopened),
        "player": "" if organises else request.user.get_username(),
        "decks": own_decks(request).filter(game=event.game, binned_at=None)[:_DECKS_OFFERED],
    }
    if own:
        (checked,) = entries.check_entries(event, [own])
        link = reverse("decks:event", args=[event.public_id], query={"entry": own.secret})
        context |= {"own": checked, "own_outline": Outline(checked.deck), "player": own.player}
        context |= {"text": rules.write_decklist(pool, checked.deck.contents)}
        context["own_link"] = request.build_absolute_uri(link)
    if event.published:
        lists = [(each, entries.contents_of(each, pool)) for each in event.entries.all()]
        decks = [deck for _entry, deck in lists]
        zones = {zone.id for zone in pool.game.zones.values() if zone.leader}
        context |= {
            "lists": [(e, [x.card.name for x in d.entries if x.zone in zones]) for e, d in lists],
            "leaders": entries.most_played(pool, decks, leaders=True)[:_MOST_PLAYED],
            "cards": entries.most_played(pool, decks, leaders=False)[:_MOST_PLAYED],
        }
    return context


def _read_list(request: HttpRequest, event: Event) -> tuple[rules.Deck, str]:
    """The list and its text. A deck or a file becomes text, which can then be mended in place."""
    pool, text = snapshot_of(event.game).pool, request.POST.get("text", "")
    file, deck_id = request.FILES.get("file"), request.POST.get("deck", "")
    if deck_id:
        deck = get_readable_deck(request, deck_id if deck_id.isprintable() else "")
        if deck.game_id != event.game_id:
            raise rules.InputError(rules.Problem("deck_of_other_game"))
        contents = replace(contents_of(deck, pool), considering=())
        return contents, rules.write_decklist(pool, contents)
    data = file.read(settings.LIMITS.decklist_bytes + 1) if file else text.encode(errors="replace")
    contents, _notices = read_deck_file(pool, data, format=event.format, on=event.ban_day)
    doubts = list(find_doubts(pool, contents, request.POST))
    if file or any(doubt.choice for doubt in doubts):
        text = rules.write_decklist(pool, mend(pool, contents, doubts))
        contents, _notices = read_deck_file(pool, text.encode(), format=event.format)
    return contents, text


def _trial(event: Event, contents: rules.Deck) -> dict[str, Any]:
    if not contents.entries and not contents.unknown:
        raise rules.InputError(rules.Problem("list_empty"))
    checked = entries.check_for(event, contents)
    pool = checked.snapshot.pool
    doubts = list(find_doubts(pool, contents, {}))[:_MOST_DOUBTS]
    return {
        "outline": Outline(checked),
        "hash": deck_hash(pool, contents),
        "notices": list(map(describe_problem, contents.notices[:_MOST_DOUBTS])),
        "doubts": [
            (
                each,
                describe_unknown(each.line),
                [(k, pool.names.label(c)) for k, c in each.cards.items()],
            )
            for each in doubts
        ],
    }
