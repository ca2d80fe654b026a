"""`{% load cards %}`: faces, links to cards, and a game's own text.

Markup that a page repeats for each card is written here, since a template takes many times as long.
"""

from collections.abc import Iterable
from functools import partial
from html import escape

from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from cardbase.catalogue.cards import links
from cardbase.catalogue.fragments import fragments_of
from cardbase.catalogue.search.listing import Listed
from cardbase.catalogue.snapshots import Snapshot
from cardbase.catalogue.wording.labels import field_label, value_text
from cardbase.core.markdown import render_markdown
from rules import Card, Printing

register = template.Library()

GRID_SIZES = "(max-width: 50rem) 48vw, 18rem"
USUAL_WIDTH = 360


@register.simple_tag
def face(
    snapshot: Snapshot, card: Card, printing: Printing | None = None, sizes: str = GRID_SIZES
) -> SafeString:
    urls = links.face_urls(snapshot, card, printing or None)
    style = snapshot.press.reading_style(card, printing or None)
    classes = "face landscape" if style.width > style.height else "face"
    sources = ", ".join([f"{url} {width}w" for width, url in urls.items()])
    height = round(USUAL_WIDTH * style.height / style.width)
    return SafeString(
        f'<img class="{classes}" loading="lazy" decoding="async" src="{urls[USUAL_WIDTH]}" '
        f'srcset="{sources}" sizes="{escape(sizes)}" width="{USUAL_WIDTH}" height="{height}" '
        f'alt="{escape(snapshot.pool.names.label(card))}">'
    )


@register.simple_tag
def face_tile(
    snapshot: Snapshot, card: Card, printing: Printing | None = None, sizes: str = GRID_SIZES
) -> SafeString:
    """A face that shows its card's name and cost until it arrives."""
    key = ("tile", card.id, printing.id if printing else 0, sizes)
    tile = fragments_of(snapshot).get(key, lambda: _tile(snapshot, card, printing, sizes))
    return SafeString(tile)


def _tile(snapshot: Snapshot, card: Card, printing: Printing | None, sizes: str) -> str:
    game, field = snapshot.game, snapshot.game.cost_field
    cost = value_text(game, field.name, card.get(field.name)) if field else ""
    label = f"{field_label(field)} {cost}" if field and cost else ""
    return (
        f'<span class="face-tile" data-title="{escape(snapshot.pool.names.label(card))}" '
        f'data-cost="{escape(label)}">{face(snapshot, card, printing, sizes)}</span>'
    )


@register.simple_tag
def listed_tiles(snapshot: Snapshot, listed: Iterable[Listed]) -> SafeString:
    """The items of a grid of results."""
    fragments, language = fragments_of(snapshot), get_language()
    items = (
        fragments.get(("item", each.url), partial(_item, snapshot, each), language)
        for each in listed
    )
    return SafeString("".join(items))


def _item(snapshot: Snapshot, listed: Listed) -> str:
    card, printing = listed.card, listed.printing
    return (
        f'<li><a href="{listed.url}">{_tile(snapshot, card, printing, GRID_SIZES)}</a>'
        f"{turn_over(snapshot, card, printing)}</li>"
    )


@register.simple_tag
def turn_over(snapshot: Snapshot, card: Card, printing: Printing | None = None) -> str:
    """A link to a card's other side, which a script makes turn the face beside it."""
    if not (reverse := snapshot.pool.links.other_side(card, printing or None)):
        return ""
    urls, style = links.face_urls(snapshot, *reverse), snapshot.press.reading_style(*reverse)
    return format_html(
        '<a class="button small turn-over" href="{}" data-src="{}" data-srcset="{}" data-alt="{}" '
        'data-class="face{}">{}<span class="visually-hidden">: {}</span></a>',
        links.card_url(snapshot, reverse[0]),
        urls[USUAL_WIDTH],
        ", ".join(f"{url} {width}w" for width, url in urls.items()),
        snapshot.pool.names.label(reverse[0]),
        " landscape" if style.width > style.height else "",
        _("Turn over"),
        snapshot.pool.names.label(card),
    )


@register.simple_tag
def face_url(
    snapshot: Snapshot, card: Card, printing: Printing | None = None, width: int = USUAL_WIDTH
) -> str:
    return links.face_url(snapshot, card, printing or None, int(width))


register.simple_tag(links.card_url)
register.filter("markdown", render_markdown)
