"""Keeping the definition or the layout that an edit replaces."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from django.conf import settings
from django.db.models import Model

from cardbase.catalogue.models import Format, Game, Term
from cardbase.workshop.definition.text import game_toml
from cardbase.workshop.models import EarlierVersion

DEFINITION, LAYOUT = EarlierVersion.Of.values
_OTHER_COLUMNS = {"layout", "private", "hidden", "import_choices"}


class Texts(NamedTuple):
    text: str
    how_to_play: str = ""


def documents_with(row: Model, values: Mapping[str, Any]) -> list[str]:
    """Which of the two documents a write of these values to this row may change."""
    if not isinstance(row, Game):
        return [DEFINITION] if isinstance(row, Format | Term) else []
    written = {DEFINITION: values.keys() - _OTHER_COLUMNS, LAYOUT: "layout" in values}
    return [of for of, is_written in written.items() if is_written]


def current_texts(game: Game, of: str) -> Texts:
    return Texts(game.layout) if of == LAYOUT else Texts(game_toml(game), game.how_to_play)


def keep_replaced(game: Game, earlier: Mapping[str, Texts], renames: list[list[str]]) -> None:
    for of, texts in earlier.items():
        if texts != current_texts(game, of):
            versions = game.earlier_versions.filter(of=of)
            versions.create(game=game, of=of, renames=renames, **texts._asdict())
            oldest = versions.values_list("pk", flat=True)[settings.LIMITS.kept_versions :]
            versions.filter(pk__in=list(oldest)).delete()
