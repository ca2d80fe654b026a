"""Which reference pages a game has, under the game's own labels."""

from dataclasses import dataclass

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from cardbase.catalogue.wording.labels import field_label
from rules import Game
from rules.model.fields import BUILT_IN_FIELDS

# By field: its page's route, and its title unless the game relabels the field.
_TERM_PAGES = {
    "edition": ("catalogue:editions", gettext_lazy("Editions")),
    "color": ("catalogue:colors", gettext_lazy("Colours")),
    "tribe": ("catalogue:tribes", gettext_lazy("Tribes")),
    "keyword": ("catalogue:keywords", gettext_lazy("Keywords")),
}


@dataclass(frozen=True)
class Section:
    route: str
    title: str
    size: int | None = None


def title_for(game: Game, name: str) -> str:
    """A game's own label stays as it is: there is no telling its plural."""
    label = field_label(game.fields[name])
    return str(_TERM_PAGES[name][1]) if label == field_label(BUILT_IN_FIELDS[name]) else label


def sections(game: Game) -> list[Section]:
    return [
        Section("catalogue:formats", _("Formats"), len(game.formats)),
        *(
            Section(route, title_for(game, name), len(game.terms[name]))
            for name, (route, _title) in _TERM_PAGES.items()
            if game.terms[name]
        ),
        Section("catalogue:search_help", _("Search help")),
    ]
