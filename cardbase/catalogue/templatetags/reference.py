"""`{% load reference %}`: the way to a game's reference pages."""

from django import template

from cardbase.catalogue.models import Game
from cardbase.catalogue.reference.contents import Section, sections
from cardbase.catalogue.snapshots import snapshot_of
from rules import InputError

register = template.Library()


@register.simple_tag
def reference_sections(game: Game) -> list[Section]:
    try:
        return sections(snapshot_of(game).game)
    except InputError:  # The pages that mend a broken game need their navigation too.
        return []
