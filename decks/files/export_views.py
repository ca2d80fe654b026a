"""Decks as files to download."""

from dataclasses import replace

from django.http import Http404, HttpRequest, HttpResponse
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

import rules
from cardbase.catalogue.access import get_game
from cardbase.catalogue.snapshots import snapshot_of
from decks.access import get_readable_deck
from decks.files.writing import FORMS, write_deck_file
from decks.models import Deck
from decks.store.checking import contents_of

_LONGEST_FILE_NAME = 60


@require_safe
@never_cache
def deck(request: HttpRequest, public_id: str, form: str) -> HttpResponse:
    return stored_download(get_readable_deck(request, public_id), form)


@require_safe
@never_cache
def example(request: HttpRequest, slug: str, example: str, form: str) -> HttpResponse:
    snapshot = snapshot_of(get_game(request.user, slug))
    if example not in snapshot.examples:
        raise Http404
    found = snapshot.examples[example]
    contents = replace(found.deck, title=found.name, format=found.format.id)
    return deck_download(snapshot.pool, contents, form)


def stored_download(stored: Deck, form: str) -> HttpResponse:
    pool = snapshot_of(stored.game).pool
    format = stored.format if stored.format in pool.game.formats else ""
    contents = replace(contents_of(stored, pool), format=format, notes=stored.notes)
    return deck_download(pool, contents, form)


def deck_download(pool: rules.CardPool, contents: rules.Deck, form: str) -> HttpResponse:
    if form not in FORMS:
        raise Http404
    stem = slugify(contents.title, allow_unicode=True)[:_LONGEST_FILE_NAME] or "deck"
    disposition = content_disposition_header(True, stem + FORMS[form].suffix)
    return HttpResponse(
        write_deck_file(pool, contents, form),
        content_type=FORMS[form].content_type,
        headers={"Content-Disposition": disposition},
    )
