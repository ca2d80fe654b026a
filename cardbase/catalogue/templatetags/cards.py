"""`{% load cards %}`: faces, links to cards, and a game's own text."""

from collections.abc import Iterable
from functools import partial

from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from cardbase.catalogue.cards import links
from cardbase.catalogue.cards.tiles import GRID_SIZES, USUAL_WIDTH, Tiles, source_set
from cardbase.catalogue.fragments import fragments_of
from cardbase.catalogue.search.listing import Listed
from cardbase.catalogue.snapshots import Snapshot
from cardbase.core.markdown import render_markdown
from rules import Card, Printing

register = template.Library()


@register.simple_tag
def face(
    snapshot: Snapshot, card: Card, printing: Printing | None = None, sizes: str = GRID_SIZES
) -> SafeString:
    return SafeString(Tiles(snapshot, sizes).face(card, printing or None))


@register.simple_tag
def face_tile(
    snapshot: Snapshot, card: Card, printing: Printing | None = None, sizes: str = GRID_SIZES
) -> SafeString:
    key = ("tile", card.id, printing.id if printing else 0, sizes)
    tile = fragments_of(snapshot).get(
        key, lambda: Tiles(snapshot, sizes).tile(card, printing or None)
    )
    return SafeString(tile)


@register.simple_tag
def listed_tiles(snapshot: Snapshot, listed: Iterable[Listed]) -> SafeString:
    """The items of a grid of results."""
    fragments, language = fragments_of(snapshot), get_language()
    tiles = Tiles(snapshot)

    def item(each: Listed) -> str:
        copy = each.card, each.printing
        return f'<li><a href="{each.url}">{tiles.tile(*copy)}</a>{turn_over(snapshot, *copy)}</li>'

    items = [fragments.get(("item", each.url), partial(item, each), language) for each in listed]
    return SafeString("".join(items))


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
        source_set(urls),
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
