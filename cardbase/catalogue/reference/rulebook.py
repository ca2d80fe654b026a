"""A game's rules and formats: how to play, what makes a deck legal, and what its words mean."""

from dataclasses import dataclass

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.http import require_safe

from cardbase.catalogue.lookups import open_game
from cardbase.catalogue.reference.bans import ban_history
from cardbase.catalogue.wording.deck_rules import describe_rule, rule_label
from rules import CardPool, Field, Format, Game, Query, Rule, Term
from rules.model.banlists import in_force
from rules.query.nodes import Status

ASSUMED = "ours"


@dataclass(frozen=True)
class Glossary:
    field: Field
    explained: list[Term]
    others: list[Term]


@require_safe
def rules_page(request: HttpRequest, slug: str) -> HttpResponse:
    game, snapshot = open_game(request, slug)
    definition = snapshot.game
    context = {
        "game": game,
        "snapshot": snapshot,
        "formats": [_summary(snapshot.pool, each) for each in definition.formats.values()],
        "glossaries": _glossaries(definition),
    }
    return render(request, "catalogue/reference/rules.html", context)


@require_safe
def formats_page(request: HttpRequest, slug: str) -> HttpResponse:
    game, snapshot = open_game(request, slug)
    formats = [_summary(snapshot.pool, each) for each in snapshot.game.formats.values()]
    return render(request, "catalogue/reference/formats.html", {"game": game, "formats": formats})


@require_safe
def format_page(request: HttpRequest, slug: str, format_id: str) -> HttpResponse:
    game, snapshot = open_game(request, slug)
    format = snapshot.game.formats.get(format_id)
    if format is None:
        raise Http404
    today, legal = timezone.localdate(), Query(Status("legal", format.id))
    context = {
        "game": game,
        "snapshot": snapshot,
        "summary": _summary(snapshot.pool, format),
        "parent": snapshot.game.formats.get(format.extends),
        "legal_query": str(legal),
        "legal_count": len(snapshot.pool.search(legal, on=today)),
        "examples": [each for each in snapshot.examples.values() if each.format is format],
        "banlists": ban_history(snapshot.pool, format.id, today),
    }
    return render(request, "catalogue/reference/format.html", context)


def _summary(pool: CardPool, format: Format) -> dict[str, object]:
    return {
        "format": format,
        "rules": [rule_in_words(pool.game, rule) for rule in format.rules.values()],
        "banlist": in_force(pool.banlists, format.id, timezone.localdate()),
    }


def rule_in_words(game: Game, rule: Rule) -> dict[str, object]:
    return {
        "label": rule_label(rule),
        "sentence": describe_rule(game, rule),
        "assumed": rule.source == ASSUMED,
        "source": rule.source,
        "warning": rule.severity == "warning",
    }


def _glossaries(game: Game) -> list[Glossary]:
    """Only the terms that the game declares: imports can bring thousands more."""
    glossaries = []
    for name, vocabulary in game.terms.items():
        terms = [term for term in vocabulary if term.declared]
        if terms and name != "block":
            explained = [term for term in terms if _is_explained(term)]
            others = [term for term in terms if not _is_explained(term)]
            glossaries.append(Glossary(game.fields[name], explained, others))
    return glossaries


def _is_explained(term: Term) -> bool:
    return any((term.description, term.theme, term.strengths, term.weaknesses, term.beats))
