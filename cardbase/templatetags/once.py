"""`{% once_field %}`: a random value by which a form that arrives twice is recognised."""

import secrets

from django import template
from django.utils.html import format_html

register = template.Library()


@register.simple_tag
def once_field() -> str:
    return format_html('<input type="hidden" name="once" value="{}">', secrets.token_urlsafe(12))
