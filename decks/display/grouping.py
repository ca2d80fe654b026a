"""The ways to group a deck's cards, which follow from its game's fields."""

from collections import defaultdict
from collections.abc import Iterable, Mapping

from django.utils.translation import gettext as _

from cardbase.catalogue.wording import labels
from rules import Card, CardPool, Entry, Field, Game, Kind, fold
from rules.model.fields import Value, is_number

LABELS = "my.labels"  # In place of a field's name, which has no dot.


def group_fields(pool: CardPool) -> list[Field]:
    game = pool.game
    own = [field.name for field in game.own_fields if field.kind is Kind.TERMS]
    terms = [game.fields[name] for name in ("color", "tribe", *own) if pool.index.terms(name)]
    return [game.fields["type"], *filter(None, [game.cost_field]), *terms]


def grouped(game: Game, field: Field, entries: Iterable[Entry]) -> list[tuple[str, list[Entry]]]:
    """Labelled groups, in the game's order. Each entry is in one, so their counts add up."""
    places = {term.name: place for place, term in enumerate(game.terms.get(field.name, ()))}

    def rank(value: Value) -> tuple[bool, float, str]:
        if is_number(value):
            return False, value, ""
        return True, places.get(str(value), len(places)), str(value)

    groups: defaultdict[tuple[Value, ...], list[Entry]] = defaultdict(list)
    for entry in entries:
        values = entry.card.each(field.name)
        groups[values[:1] if field.name == "type" else tuple(sorted(values, key=rank))].append(
            entry
        )
    order = sorted(groups, key=lambda values: (not values, len(values), list(map(rank, values))))
    return [(_label(game, field, values), groups[values]) for values in order]


def by_labels(
    words_of: Mapping[Card, list[str]], entries: Iterable[Entry]
) -> list[tuple[str, list[Entry]]]:
    groups: defaultdict[str, list[Entry]] = defaultdict(list)
    for entry in entries:
        groups[" / ".join(sorted(words_of.get(entry.card, ()), key=fold))].append(entry)
    order = sorted(groups, key=lambda words: (not words, fold(words)))
    return [(words or _("No label"), groups[words]) for words in order]


def _label(game: Game, field: Field, values: tuple[Value, ...]) -> str:
    if not values:
        return _("%(field)s: none") % {"field": labels.field_label(field)}
    text = " / ".join(labels.value_text(game, field.name, value) for value in values)
    return f"{labels.field_label(field)}: {text}" if field.kind is Kind.NUMBER else text
