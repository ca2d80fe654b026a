"""`{% deck_row row %}`. An edit draws the whole list again, but changes few of its rows."""

from weakref import WeakKeyDictionary

from django import template
from django.template.loader import render_to_string
from django.utils.translation import get_language

from cardbase.catalogue.snapshots import Snapshot
from decks.display.outline import DeckRow

register = template.Library()

_MOST_KEPT = 5_000
_drawn: WeakKeyDictionary[Snapshot, dict[object, str]] = WeakKeyDictionary()


@register.simple_tag(takes_context=True)
def deck_row(context: template.Context, row: DeckRow) -> str:
    style = {name: bool(context.get(name)) for name in ("editable", "faces")}
    faults = ((fault.label, fault.severity, fault.message) for fault in row.faults)
    key = (row.entry, get_language(), *style.values(), *faults)
    drawn = _drawn.setdefault(row.snapshot, {})
    if (html := drawn.get(key)) is None:
        if len(drawn) >= _MOST_KEPT:
            drawn.clear()
        html = drawn[key] = render_to_string("decks/builder/row.html", {"row": row, **style})
    return html
