"""`{% load design_report %}`"""

from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString

from cardbase.catalogue.cards.links import card_url
from cardbase.catalogue.snapshots import Snapshot
from rules import Card

register = template.Library()


@register.simple_tag
def card_link(snapshot: Snapshot, card: Card) -> SafeString:
    label = snapshot.pool.names.label(card)
    return format_html('<a href="{}">{}</a>', card_url(snapshot, card), label)
