"""The grid of faces. The address holds all of its state."""

from typing import Any

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from cardbase.catalogue.showcase import example_queries
from cardbase.catalogue.views.lookups import open_game
from cardbase.catalogue.wording.problems import describe_problem
from cardbase.catalogue.wording.queries import describe_query
from rules import CardPool, InputError, Problem

PAGE_SIZE = 60  # Fills the last row at two to six cards a row.


@require_safe
def search_page(request: HttpRequest, slug: str) -> HttpResponse:
    game, snapshot = open_game(request, slug)
    text = request.GET.get("q", "")
    context = {"game": game, "snapshot": snapshot, "q": text}
    try:
        found = _results(snapshot.pool, text, request.GET.get("page"))
    except InputError as error:
        found = {"mistakes": [_mistake(text, problem) for problem in error.problems]}
    if not found.get("page"):
        found["example_queries"] = example_queries(snapshot.pool)
    return render(request, "catalogue/search.html", context | found)


def _results(pool: CardPool, text: str, page_number: str | None) -> dict[str, Any]:
    results = pool.search(text)
    return {
        "count": len(results),
        "page": Paginator(results, PAGE_SIZE).get_page(page_number),
        "in_words": describe_query(pool.game, results.query),
        "notices": [describe_problem(notice, place=False) for notice in results.notices],
        "near_misses": [] if results or not text.strip() else pool.names.suggest(text),
    }


def _mistake(text: str, problem: Problem) -> dict[str, str]:
    """The sentence, and the query cut in three around the word at fault."""
    mistake = {"message": describe_problem(problem, place=False)}
    if (start := problem.position) is not None:
        word, space, rest = text[start:].partition(" ")
        mistake |= {"before": text[:start], "at": word or " ", "after": space + rest}
    return mistake
