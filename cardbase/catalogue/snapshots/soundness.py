"""Whether a game's rows can still be read. A writer asks before its transaction ends."""

from collections.abc import Iterator

from django.conf import settings

import rules
from cardbase.catalogue.models import Game
from cardbase.catalogue.snapshots.definitions import read_definition
from cardbase.catalogue.snapshots.examples import read_example
from rules import InputError, Problem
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
        for leaf in leaves(query.root) if query else ():
            if isinstance(leaf, Compare) and leaf.field in definition.terms:
                terms = definition.terms[leaf.field]
                names = (value for value in leaf.values if isinstance(value, str))
                yield from (((key, name), terms.find(name) is not None) for name in names)


def _queries(definition: rules.Game) -> Iterator[tuple[str, rules.Query | None]]:
    for zone in definition.zones.values():
        yield f"zones.{zone.id}", zone.takes
    for format in definition.formats.values():
        yield from ((f"formats.{format.id}.shape", aim.cards) for aim in format.shape)
        for rule in format.rules.values():
            for _, query in rule.queries:
                yield f"formats.{format.id}.rules.{rule.id}", query
