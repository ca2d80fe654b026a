"""`{% load terms %}`: a game's fields and terms, in the reader's language."""

from typing import Any
from urllib.parse import urlencode

from django import template
from django.urls import reverse
from django.utils.html import format_html
from django.utils.safestring import SafeString

from cardbase.catalogue.cards.icons import with_icons
from cardbase.catalogue.cards.links import term_anchor
from cardbase.catalogue.cards.text import Span
from cardbase.catalogue.games.showcase import is_color_code
from cardbase.catalogue.snapshots import Snapshot
from cardbase.catalogue.wording import labels
from cardbase.catalogue.wording.deck_rules import describe_rule
from rules import Printing, Term
from rules.query.nodes import Compare

register = template.Library()
register.filter("field_label", labels.field_label)
register.filter("zone_label", labels.zone_label)
register.filter("format_label", labels.format_label)
register.filter("check_label", labels.check_label)
register.simple_tag(labels.term_label)
register.simple_tag(describe_rule)


@register.inclusion_tag("catalogue/term_link.html")
def term_link(snapshot: Snapshot, field: str, name: str) -> dict[str, Any]:
    """A term with its colour, leading to the cards that have it."""
    game = snapshot.game
    term = game.terms[field].find(name)
    return {
        "url": term_url(snapshot, field, name),
        "label": labels.term_label(game, field, name),
        "color": term.hex if term and is_color_code(term.hex) else "",
    }


@register.simple_tag
def term_url(snapshot: Snapshot, field: str, name: str) -> str:
    query = urlencode({"q": Compare(field, ":", (name,))})
    return f"{reverse('catalogue:cards', args=[snapshot.game.slug])}?{query}"


@register.filter
def styled(span: Span, snapshot: Snapshot) -> SafeString:
    html = format_html("<i>{}</i>" if span.italic else "{}", with_icons(span.text, snapshot))
    return format_html("<b>{}</b>", html) if span.bold else html


@register.filter
def styled_lines(lines: list[list[Span]], snapshot: Snapshot) -> SafeString:
    joined = ("".join(styled(span, snapshot) for span in line) for line in lines)
    return SafeString("<br>".join(joined))


@register.simple_tag
def printing_value(snapshot: Snapshot, printing: Printing, field: str) -> str:
    value = printing.values.get(field)
    return labels.value_text(snapshot.game, field, value) if value else ""


@register.simple_tag
def keyword_url(snapshot: Snapshot, keyword: Term) -> str:
    glossary = reverse("catalogue:keywords", args=[snapshot.game.slug])
    return f"{glossary}#{term_anchor(keyword.name)}"
