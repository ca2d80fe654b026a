"""A game's rules page: how to play, what makes a deck legal, and what its words mean."""

from dataclasses import dataclass

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from cardbase.catalogue.views.lookups import open_game
from cardbase.catalogue.wording.deck_rules import describe_rule, rule_label
from rules import Field, Game, Rule, Term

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
        "formats": [
            (format, [_in_words(definition, rule) for rule in format.rules.values()])
            for format in definition.formats.values()
        ],
        "glossaries": _glossaries(definition),
    }
    return render(request, "catalogue/rules.html", context)


def _in_words(game: Game, rule: Rule) -> dict[str, object]:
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
