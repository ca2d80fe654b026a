"""A card's own page."""

from collections.abc import Iterator
from dataclasses import dataclass

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.text import Truncator
from django.views.decorators.http import require_safe

from cardbase.catalogue.cards.history import rewordings
from cardbase.catalogue.cards.legality import legality
from cardbase.catalogue.cards.links import card_url, face_url
from cardbase.catalogue.cards.neighbours import neighbours
from cardbase.catalogue.cards.text import explained_keywords, text_lines
from cardbase.catalogue.lookups import chosen_printing, get_card, open_game
from cardbase.catalogue.snapshots import Snapshot
from cardbase.catalogue.wording.labels import field_label, value_text
from rules import Card, Field, Game, Kind, Printing

PREVIEW_WIDTH = 560
PREVIEW_CHARACTERS = 200


@dataclass(frozen=True)
class Fact:
    field: Field
    label: str
    text: str
    terms: tuple[str, ...]


@require_safe
def card_page(request: HttpRequest, slug: str, card_id: int, name: str = "") -> HttpResponse:
    game, snapshot = open_game(request, slug)
    card = get_card(game, snapshot, card_id)
    if card.id != card_id:
        query = request.GET.urlencode()
        return redirect(card_url(snapshot, card) + (f"?{query}" if query else ""))
    facts = list(_facts(snapshot.game, card))
    printing = chosen_printing(card, request.GET.get("printing"))
    previous, following = (
        _link(snapshot, *place) if place else None for place in neighbours(snapshot, card, printing)
    )
    lines, today = text_lines(snapshot.game, card), timezone.localdate()
    context = {
        "game": game,
        "snapshot": snapshot,
        "card": card,
        "name": snapshot.pool.names.label(card),
        "printing": printing,
        "preview": _preview(request, snapshot, card, printing),
        "previous": previous,
        "next": following,
        "lines": lines,
        "keywords": explained_keywords(snapshot.game, card, lines),
        "today": today,
        "legalities": [
            legality(snapshot.pool, card, each, today) for each in snapshot.game.formats.values()
        ],
        "rewordings": rewordings(snapshot.game, card),
        "numbers": [fact for fact in facts if fact.field.kind is Kind.NUMBER],
        "facts": [fact for fact in facts if fact.field.kind is not Kind.NUMBER],
        "printing_fields": [
            field
            for field in snapshot.game.fields.values()
            if field.name in ("number", "rarity", "artist") and card.each(field.name)
        ],
    }
    return render(request, "catalogue/cards/page.html", context)


def _facts(game: Game, card: Card) -> Iterator[Fact]:
    """The fields that are not blank, but for the text, which has a place of its own."""
    for name, field in game.fields.items():
        if name != "text" and (value := card.values.get(name)) is not None:
            yield Fact(field, field_label(field), value_text(game, name, value), card.terms(name))


def _link(snapshot: Snapshot, card: Card, printing: Printing | None) -> dict[str, str]:
    query = f"?printing={printing.id}" if printing and printing is not card.printings[0] else ""
    return {"name": snapshot.pool.names.label(card), "url": card_url(snapshot, card) + query}


def _preview(
    request: HttpRequest, snapshot: Snapshot, card: Card, printing: Printing | None
) -> dict[str, str]:
    """What a chat shows for a link to the page. It can follow only absolute addresses."""
    parts = (value_text(snapshot.game, name, card.get(name)) for name in ("type", "tribe", "text"))
    description = " ".join(" · ".join(filter(None, parts)).split()) or snapshot.game.name
    return {
        "description": Truncator(description).chars(PREVIEW_CHARACTERS),
        "canonical": request.build_absolute_uri(card_url(snapshot, card)),
        "url": request.build_absolute_uri(_link(snapshot, card, printing)["url"]),
        "image": request.build_absolute_uri(face_url(snapshot, card, printing, PREVIEW_WIDTH)),
    }
