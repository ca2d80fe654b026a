"""A card's own page."""

from collections.abc import Iterator
from dataclasses import dataclass

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from cardbase.catalogue.links import card_url
from cardbase.catalogue.views.lookups import chosen_printing, get_card, open_game
from cardbase.catalogue.wording.labels import field_label, value_text
from rules import Card, Field, Game, Kind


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
    context = {
        "game": game,
        "snapshot": snapshot,
        "card": card,
        "name": snapshot.pool.names.label(card),
        "printing": chosen_printing(card, request.GET.get("printing")),
        "numbers": [fact for fact in facts if fact.field.kind is Kind.NUMBER],
        "facts": [fact for fact in facts if fact.field.kind is not Kind.NUMBER],
        "printing_fields": [
            field
            for field in snapshot.game.fields.values()
            if field.name in ("number", "rarity", "artist") and card.each(field.name)
        ],
    }
    return render(request, "catalogue/card.html", context)


def _facts(game: Game, card: Card) -> Iterator[Fact]:
    """The fields that are not blank, but for the text, which has a place of its own."""
    for name, field in game.fields.items():
        if name != "text" and (value := card.values.get(name)) is not None:
            yield Fact(field, field_label(field), value_text(game, name, value), card.terms(name))
