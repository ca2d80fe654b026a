"""The search page. The address holds all of its state."""

from dataclasses import replace
from datetime import date
from heapq import nsmallest
from typing import Any

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.views.decorators.http import require_safe

from cardbase.catalogue.fragments import fragments_of
from cardbase.catalogue.games.showcase import example_queries
from cardbase.catalogue.lookups import open_game_as_reader
from cardbase.catalogue.search.address import VIEWS, SearchAddress
from cardbase.catalogue.search.facet_links import FacetLinker
from cardbase.catalogue.search.facets import facets_of, tallied_fields
from cardbase.catalogue.search.listing import headings, list_cards, table_fields
from cardbase.catalogue.search.owned import holdings_for
from cardbase.catalogue.search.query_editing import QueryEditor
from cardbase.catalogue.snapshots import Snapshot
from cardbase.catalogue.wording.labels import field_label
from cardbase.catalogue.wording.queries import describe_query
from cardbase.core.problems import describe_problem, point_at
from rules import Card, CardPool, Field, InputError, Kind, Problem, Query
from rules.model.fields import Number, is_number
from rules.query.holdings import Holdings
from rules.query.nodes import AllOf, Compare
from rules.query.results import Results

PAGE_SIZE = 60  # Fills the last row at two to six cards a row.
_NEAR_MISSES = 3


@require_safe
def search_page(request: HttpRequest, slug: str) -> HttpResponse:
    game, snapshot = open_game_as_reader(request, slug)
    address = SearchAddress.read(snapshot.game, request.path, request.GET)
    context = {"game": game, "snapshot": snapshot, "q": address.q, "address": address}
    try:
        editor = QueryEditor(snapshot.pool, address.q)
        ranged = snapshot.game.fields.get(request.GET.get("range", ""))
        if ranged and ranged.kind is Kind.NUMBER:
            return redirect(address.url(q=_with_range(editor, ranged, request.GET)))
        owned = holdings_for(request, game, editor.query)
        found = _results(snapshot, editor, address, request.GET.get("page"), owned)
    except InputError as error:
        found = {"mistakes": [point_at(address.q, problem) for problem in error.problems]}
    if not found.get("count"):
        found["example_queries"] = example_queries(snapshot.pool)
    return render(request, "catalogue/search/page.html", context | found)


def _results(
    snapshot: Snapshot,
    editor: QueryEditor,
    address: SearchAddress,
    page_number: str | None,
    owned: Holdings,
) -> dict[str, Any]:
    pool = snapshot.pool
    query = replace(editor.query, order=address.order + editor.query.order)
    results = pool.search(query, typed=address.q, holdings=owned)
    page = Paginator(results, PAGE_SIZE).get_page(page_number)
    fields = table_fields(pool) if address.view else []
    return {
        "count": len(results),
        "page": page,
        "listed": list(list_cards(snapshot, page, query, fields)),
        "headings": headings([pool.game.fields["name"], *fields], query, address),
        "facets": _facets_panel(snapshot, editor, address, results),
        "views": [(view, label, address.url(view=view)) for view, label in VIEWS.items()],
        "sorts": lambda: _sorts(pool, address).items(),  # Only a fragment that is new asks.
        "sorted_q": " ".join([*map(str, address.order), address.q]),
        "in_words": describe_query(pool.game, query),
        "notices": [describe_problem(notice, place=False) for notice in results.notices],
        "near_misses": [] if results else _near_misses(pool, editor),
    }


def _facets_panel(
    snapshot: Snapshot, editor: QueryEditor, address: SearchAddress, results: Results
) -> str:
    """The same on every page of a search, until the day's ban lists change."""

    def write() -> str:
        facets = FacetLinker(snapshot.game, editor, address).links(
            facets_of(snapshot.pool, results)
        )
        context = {"snapshot": snapshot, "facets": facets, "address": address}
        context["clear_url"] = address.url(q="")
        return render_to_string("catalogue/search/facets.html", context) if facets else ""

    if editor.query.asks_owned:
        return write()
    return fragments_of(snapshot).get(("facets", address, date.today()), write)


def _sorts(pool: CardPool, address: SearchAddress) -> dict[str, str]:
    """Labels by field name."""
    fields = [pool.game.fields["name"], *tallied_fields(pool)]
    fields += [pool.game.fields[order.field] for order in address.order]
    return {field.name: field_label(field) for field in fields}


def _with_range(editor: QueryEditor, field: Field, given: QueryDict) -> str:
    return editor.with_range(field.name, _end(field, given, "min"), _end(field, given, "max"))


def _end(field: Field, given: QueryDict, name: str) -> Number | None:
    text = given.get(name, "").strip()
    number = field.read_number(text)
    if text and not is_number(number):
        raise InputError(Problem("not_a_number", {"name": text, "field": field.name}))
    return number if is_number(number) else None


def _near_misses(pool: CardPool, editor: QueryEditor) -> list[Card]:
    """The shortest names with the words that the query looks for, or else names close to them."""
    named = [c for c in editor.conditions if isinstance(c, Compare) and c.field == "name"]
    if not named:
        return []
    having = pool.search(Query(AllOf(tuple(named))))
    words = " ".join(str(condition.values[0]) for condition in named)
    return nsmallest(_NEAR_MISSES, having, lambda c: len(c.name)) or pool.names.suggest(words)
