"""Choosing a card to merge another into, and confirming it."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_http_methods

from cardbase.catalogue.lookups import get_card
from cardbase.catalogue.models import Game
from cardbase.catalogue.snapshots import editor_snapshot_of
from cardbase.catalogue.wording.labels import format_label
from cardbase.workshop.cards.comparison import contrasts, version_of
from cardbase.workshop.cards.merging import limits_after, merge_cards, new_aliases, other_printings
from cardbase.workshop.guard import editors_only
from rules import Card, Printing

_LONGEST_NAME = 200


@editors_only
@require_http_methods(["GET", "HEAD", "POST"])
def merge_page(request: HttpRequest, game: Game, card_id: int) -> HttpResponse:
    snapshot = editor_snapshot_of(game)
    pool, card = snapshot.pool, get_card(game, snapshot, card_id)
    into = request.GET.get("into", "")
    kept = next((c for c in pool.cards if str(c.id) == into and c is not card), None)
    names = {"name": pool.names.label(card), "kept_name": pool.names.label(kept) if kept else ""}
    if request.method == "POST" and card.id != card_id and str(card.id) == into:
        return redirect("workshop:edit_card", game.slug, card.id)  # A second click.
    if kept and request.method == "POST":
        moving = request.POST.getlist("move") if "chosen" in request.POST else None
        if merge_cards(game, card.id, kept.id, request.POST.get("version", ""), moving):
            messages.success(request, _("Merged %(name)s into %(kept_name)s.") % names)
            return redirect("workshop:edit_card", game.slug, kept.id)
        messages.warning(request, _("One of the cards has changed meanwhile. Compare them again."))
        return redirect(request.get_full_path())
    context: dict[str, object] = {
        "game": game,
        "snapshot": snapshot,
        "card": card,
        "kept": kept,
        **names,
    }
    if kept:
        context |= {
            "contrasts": contrasts(pool.game, card, kept),
            "version": version_of(card, kept),
            "printings": _printings(card, kept),
            "aliases": new_aliases(card, kept),
            "limits": [
                (format_label(pool.game.formats[each.format]), each.since, most)
                for each, most in limits_after(pool, card, kept)
                if each.format in pool.game.formats
            ],
        }
    else:
        query = request.GET.get("q", "")[:_LONGEST_NAME]
        text = query or card.name
        near = [*pool.names.find(text), *pool.names.complete(text), *pool.names.suggest(text, 6)]
        choices = {each: pool.names.label(each) for each in near if each is not card}
        context |= {"query": query, "choices": list(choices.items())}
    return render(request, "workshop/cards/merge.html", context)


def _printings(card: Card, kept: Card) -> list[tuple[Printing, str, bool]]:
    """Each printing of the card that goes, in words, and whether it is proposed to move over."""
    others = other_printings(card, kept)
    return [(each, _describe(each), each.id in others) for each in card.printings]


def _describe(printing: Printing) -> str:
    parts = (printing.edition or _("No edition"), printing.number, printing.image or printing.art)
    copies = ngettext("%(count)s copy", "%(count)s copies", printing.copies)
    return " · ".join(filter(None, (*parts, copies % {"count": printing.copies})))
