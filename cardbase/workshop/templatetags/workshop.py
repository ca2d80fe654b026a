"""`{% load workshop %}`"""

from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString

from cardbase.catalogue import access
from cardbase.catalogue.cards.links import card_url
from cardbase.catalogue.snapshots import Snapshot
from cardbase.core.problems import describe_problem
from cardbase.workshop.models import pending_update
from cardbase.workshop.new_game.creating import may_create_games
from rules import Card

register = template.Library()
register.filter(access.can_edit)
register.filter(may_create_games)
register.filter(pending_update)
register.filter(describe_problem)


@register.simple_tag
def card_link(snapshot: Snapshot, card: Card) -> SafeString:
    label = snapshot.pool.names.label(card)
    return format_html('<a href="{}">{}</a>', card_url(snapshot, card), label)
