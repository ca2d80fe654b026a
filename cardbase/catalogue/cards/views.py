"""A card's own page."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.text import Truncator
from django.views.decorators.http import require_safe

from cardbase.catalogue.access import can_edit
from cardbase.catalogue.cards.facts import card_facts, cell_text, linked_facts, printing_facts
from cardbase.catalogue.cards.history import rewordings
from cardbase.catalogue.cards.legality import legality
from cardbase.catalogue.cards.links import card_url, face_url
from cardbase.catalogue.cards.neighbours import neighbours
from cardbase.catalogue.cards.text import explained_keywords, styled_lines, text_lines
from cardbase.catalogue.lookups import chosen_printing, get_card, open_game_as_reader
from cardbase.catalogue.snapshots import Snapshot, editor_snapshot_of
from cardbase.catalogue.wording.labels import value_text
from rules import Card, Printing
from rules.markup import plain

PREVIEW_WIDTH = 560
PREVIEW_CHARACTERS = 200


@require_safe
def card_page(request: HttpRequest, slug: str, card_id: int, name: str = "") -> HttpResponse:
    game, snapshot = open_game_as_reader(request, slug)
    card = get_card(game, snapshot, card_id)
    if card.id != card_id:
        query = request.GET.urlencode()
        return redirect(card_url(snapshot, card) + (f"?{query}" if query else ""))
    definition, label = snapshot.game, snapshot.pool.names.label(card)
    printing = chosen_printing(card, request.GET.get("printing"))
    facts, flavor = card_facts(definition, card, printing), definition.fields["flavor"]
    previous, following = (
        _link(snapshot, *place) if place else None for place in neighbours(snapshot, card, printing)
    )
    lines, today = text_lines(snapshot.game, card), timezone.localdate()
    context = {
        "game": game,
        "snapshot": snapshot,
        "card": card,
        "name": label,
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
        "rewordings": rewordings(
            editor_snapshot_of(game).game, card, editor=can_edit(request.user, game)
        ),
        "flavor": styled_lines(definition, flavor, cell_text(definition, card, printing, flavor)),
        "numbers": [fact for fact in facts if fact.is_number],
        "facts": [fact for fact in facts if not fact.is_number],
        "linked": linked_facts(snapshot.pool, card),
        "aliases": [alias for alias in card.aliases if alias != label],
        "printings": [(each, printing_facts(definition, card, each)) for each in card.printings],
    }
    return render(request, "catalogue/cards/page.html", context)


def _link(snapshot: Snapshot, card: Card, printing: Printing | None) -> dict[str, str]:
    query = f"?printing={printing.id}" if printing and printing is not card.printings[0] else ""
    return {"name": snapshot.pool.names.label(card), "url": card_url(snapshot, card) + query}


def _preview(
    request: HttpRequest, snapshot: Snapshot, card: Card, printing: Printing | None
) -> dict[str, str]:
    """What a chat shows for a link to the page. It can follow only absolute addresses."""
    parts = [value_text(snapshot.game, name, card.get(name)) for name in ("type", "tribe")]
    parts.append(plain(str(card.get("text") or ""), snapshot.game.markup))
    description = " ".join(" · ".join(filter(None, parts)).split()) or snapshot.game.name
    return {
        "description": Truncator(description).chars(PREVIEW_CHARACTERS),
        "canonical": request.build_absolute_uri(card_url(snapshot, card)),
        "url": request.build_absolute_uri(_link(snapshot, card, printing)["url"]),
        "image": request.build_absolute_uri(face_url(snapshot, card, printing, PREVIEW_WIDTH)),
    }
