"""Whether a game's rows can still be read. A writer asks before its transaction ends."""

from collections.abc import Iterator

from django.conf import settings

import rules
from cardbase.catalogue.models import Game
from cardbase.catalogue.snapshots import last_reading
from cardbase.catalogue.snapshots.definitions import read_definition
from cardbase.catalogue.snapshots.examples import read_example
from cardbase.catalogue.snapshots.readings import read_game
from rules import InputError, Problem
from rules.analysis.doubts import written_allowances
from rules.query.nodes import Compare, leaves


def check_readable(game: Game) -> None:
    """Raises InputError with what would break the game's pages."""
    definition = read_definition(game)
    if definition.slug != game.slug:
        raise InputError(Problem("slug_changed", {"name": game.slug}, key="slug"))
    check_layout(game, definition)


def check_layout(game: Game, definition: rules.Game) -> None:
    from cardbase.printing.layout.reading import parse_layout

    try:
        parse_layout(game.layout, definition)
    except InputError as error:
        raise error.at(file="layout.toml") from None


def check_examples(game: Game) -> None:
    pool = rules.CardPool(read_definition(game), [], limits=settings.LIMITS)
    for slug, text in game.example_decks.values_list("slug", "text"):
        read_example(pool, slug, text)


def terms_in_rules(game: Game) -> Iterator[tuple[tuple[str, str], bool]]:
    """Each term that a rule or a zone names, as (key, name), and whether the game has it."""
    definition = read_definition(game)
    for key, query in _queries(definition):
        for field, name in _named_terms(definition, query):
            yield (key, name), has_term(definition, field, name)


def terms_in_allowances(game: Game) -> set[tuple[str, str, str]]:
    """Each of the game's terms that an allowance on a card names, as (key, field, name)."""
    definition = read_definition(game)

    def cards() -> Iterator[rules.Card]:  # Loaded only where a rule reads allowances from them.
        stored = read_game(game, last_reading(game)).pool.cards
        yield from (card for card in stored if not card.retired)

    pool = rules.CardPool(definition, [], limits=settings.LIMITS)
    return {
        (f"{card.name}.{column}", field, name)
        for card, column, written in written_allowances(pool, cards())
        for allowance in written.allowances
        for field, name in _named_terms(definition, allowance.cards)
        if has_term(definition, field, name)
    }


def has_term(definition: rules.Game, field: str, name: str) -> bool:
    return field in definition.terms and definition.terms[field].find(name) is not None


def _named_terms(definition: rules.Game, query: rules.Query | None) -> Iterator[tuple[str, str]]:
    for leaf in leaves(query.root) if query else ():
        if isinstance(leaf, Compare) and leaf.field in definition.terms:
            yield from ((leaf.field, value) for value in leaf.values if isinstance(value, str))


def _queries(definition: rules.Game) -> Iterator[tuple[str, rules.Query | None]]:
    for zone in definition.zones.values():
        yield f"zones.{zone.id}", zone.takes
    for format in definition.formats.values():
        yield from ((f"formats.{format.id}.shape", aim.cards) for aim in format.shape)
        for rule in format.rules.values():
            for _, query in rule.queries:
                yield f"formats.{format.id}.rules.{rule.id}", query
