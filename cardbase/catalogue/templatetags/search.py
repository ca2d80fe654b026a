"""`{% load search %}`: the parts that a search page repeats hundreds of times.

A template would take several times as long over them as the rest of the page does.
"""

from collections.abc import Iterable
from functools import lru_cache
from html import escape
from urllib.parse import quote

from django import template
from django.contrib.humanize.templatetags.humanize import intcomma
from django.utils.safestring import SafeString
from django.utils.translation import get_language

from cardbase.catalogue.search.facet_links import Choice
from cardbase.catalogue.search.listing import Cell

register = template.Library()

_SWATCH = (
    '<svg class="swatch" viewBox="0 0 12 12" aria-hidden="true">'
    '<circle cx="6" cy="6" r="5.5" fill="{}"/></svg> '
)


@register.filter
def facet_choices(choices: Iterable[Choice]) -> SafeString:
    language = get_language()
    items = "".join([_choice(choice, language) for choice in choices])
    return SafeString(f'<ul class="facet-choices plain-list">{items}</ul>')


@register.filter
def table_cells(cells: Iterable[Cell]) -> SafeString:
    opening = {True: '<td class="numeric">', False: "<td>"}
    return SafeString("".join([f"{opening[c.numeric]}{escape(c.text)}</td>" for c in cells]))


@register.filter
def labelled_cells(cells: Iterable[Cell]) -> SafeString:
    filled = (cell for cell in cells if cell.text)
    pairs = [f"<div><dt>{escape(c.label)}</dt><dd>{escape(c.text)}</dd></div>" for c in filled]
    return SafeString("".join(pairs))


def _choice(choice: Choice, language: str) -> str:
    anchor, shown = _named(choice.condition, choice.on, choice.color, choice.label)
    count = "" if choice.found is None else f" <small>{_grouped(choice.found, language)}</small>"
    return f'<li><a {anchor} href="{escape(choice.url)}" {shown}{count}</a></li>'


@lru_cache(maxsize=2_000)
def _named(condition: str, is_on: bool, color: str, label: str) -> tuple[str, str]:
    """The parts of a choice's link that are the same in every search."""
    current = ' aria-current="true"' if is_on else ""
    swatch = _SWATCH.format(escape(color)) if color else ""
    return f'id="choice-{quote(condition)}"', (
        f'rel="nofollow" title="{escape(condition)}"{current}>{swatch}<span>{escape(label)}</span>'
    )


@lru_cache(maxsize=10_000)
def _grouped(number: int, _language: str) -> str:
    return intcomma(number)
