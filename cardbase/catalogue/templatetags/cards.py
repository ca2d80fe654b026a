"""`{% load cards %}`: faces, links to cards, and a game's own text."""

from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString

from cardbase.catalogue.cards import links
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
    return format_html(
        '<img class="face{}" loading="lazy" decoding="async" src="{}" srcset="{}" sizes="{}" '
        'width="{}" height="{}" alt="{}">',
        " landscape" if style.width > style.height else "",
        urls[USUAL_WIDTH],
        ", ".join(f"{url} {width}w" for width, url in urls.items()),
        sizes,
        USUAL_WIDTH,
        round(USUAL_WIDTH * style.height / style.width),
        snapshot.pool.names.label(card),
    )


@register.simple_tag
def face_tile(
    snapshot: Snapshot, card: Card, printing: Printing | None = None, sizes: str = GRID_SIZES
) -> SafeString:
    """A face that shows its card's name and cost until it arrives."""
    game, field = snapshot.game, snapshot.game.cost_field
    cost = value_text(game, field.name, card.get(field.name)) if field else ""
    return format_html(
        '<span class="face-tile" data-title="{}" data-cost="{}">{}</span>',
        snapshot.pool.names.label(card),
        f"{field_label(field)} {cost}" if field and cost else "",
        face(snapshot, card, printing, sizes),
    )


@register.simple_tag
def face_url(
    snapshot: Snapshot, card: Card, printing: Printing | None = None, width: int = USUAL_WIDTH
) -> str:
    return links.face_url(snapshot, card, printing or None, int(width))


register.simple_tag(links.card_url)
register.filter("markdown", render_markdown)
