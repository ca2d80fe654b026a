"""The reference pages on a game's terms, and its search help."""

from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.http import require_safe

from cardbase.catalogue.lookups import open_game, open_game_as_reader
from cardbase.catalogue.reference import editions, terms
from cardbase.catalogue.reference.contents import title_for
from cardbase.catalogue.reference.search_help import SearchHelp
from cardbase.catalogue.reference.wheel import draw_wheel
from cardbase.catalogue.wording.labels import term_label, value_text
from rules import Query
from rules.query.nodes import Compare, Order

CHECKLIST_PAGE_SIZE = 200
FANNED_CARDS = 3
CHECKLIST_FIELDS = ("type", "color", "tribe", "rarity")


@require_safe
def editions_page(request: HttpRequest, slug: str) -> HttpResponse:
    game, snapshot = open_game(request, slug)
    context = {
        "game": game,
        "title": title_for(snapshot.game, "edition"),
        "blocks": editions.blocks(snapshot.pool),
    }
    return render(request, "catalogue/reference/editions.html", context)


@require_safe
def edition_page(request: HttpRequest, slug: str, name: str) -> HttpResponse:
    game, snapshot = open_game(request, slug)
    definition = snapshot.game
    edition = snapshot.pool.index.terms("edition").find(name)
    if edition is None:
        raise Http404
    printings = editions.checklist(snapshot.pool, edition.name)
    page = Paginator(printings, CHECKLIST_PAGE_SIZE).get_page(request.GET.get("page"))
    used = {field for card, printing in printings for field in (*card.values, *printing.values)}
    columns = [field for field in CHECKLIST_FIELDS if field in used]
    rows = [
        (card, printing, [value_text(definition, f, values.get(f)) for f in columns])
        for card, printing in page
        for values in [{**card.values, **printing.values}]
    ]
    context = {
        "game": game,
        "snapshot": snapshot,
        "title": term_label(definition, "edition", edition.name),
        "edition": edition,
        "query": str(Query(Compare("edition", ":", (edition.name,)), (Order("number"),))),
        "card_count": len({card for card, _ in printings}),
        "shown": printings[:: max(1, len(printings) // FANNED_CARDS)][:FANNED_CARDS],
        "page": page,
        "numbered": "number" in used,
        "columns": [definition.fields[field] for field in columns],
        "rows": [(snapshot.pool.names.label(row[0]), *row) for row in rows],
    }
    return render(request, "catalogue/reference/edition.html", context)


@require_safe
def colors_page(request: HttpRequest, slug: str) -> HttpResponse:
    game, snapshot = open_game(request, slug)
    colors = terms.listings(snapshot.pool, "color")
    context = {
        "game": game,
        "snapshot": snapshot,
        "title": title_for(snapshot.game, "color"),
        "colors": [(each, terms.loses_to(snapshot.game, each.term)) for each in colors],
        "wheel": draw_wheel(snapshot.game),
    }
    return render(request, "catalogue/reference/colors.html", context)


@require_safe
def tribes_page(request: HttpRequest, slug: str) -> HttpResponse:
    game, snapshot = open_game(request, slug)
    tribes = terms.alphabetical(terms.listings(snapshot.pool, "tribe"))
    context = {
        "game": game,
        "snapshot": snapshot,
        "title": title_for(snapshot.game, "tribe"),
        "tribes": [(each, terms.colors_of_tribe(snapshot.game, each.term)) for each in tribes],
        "described": any(each.term.description for each in tribes),
    }
    return render(request, "catalogue/reference/tribes.html", context)


@require_safe
def keywords_page(request: HttpRequest, slug: str) -> HttpResponse:
    game, snapshot = open_game(request, slug)
    context = {
        "game": game,
        "title": title_for(snapshot.game, "keyword"),
        "keywords": terms.alphabetical(terms.listings(snapshot.pool, "keyword")),
    }
    return render(request, "catalogue/reference/keywords.html", context)


@require_safe
def search_help_page(request: HttpRequest, slug: str) -> HttpResponse:
    game, snapshot = open_game_as_reader(request, slug)
    guide = SearchHelp(snapshot.pool, timezone.localdate())
    context = {
        "game": game,
        "snapshot": snapshot,
        "fields": guide.fields(),
        "topics": guide.examples(),
    }
    return render(request, "catalogue/reference/search_help.html", context)
