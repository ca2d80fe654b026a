"""`{% slot "name" %}`: a place in a page that the layers above it may fill.

An app fills it with the template `APP/slots/NAME.html`, so the page names none of its routes.
"""

from contextlib import suppress
from functools import cache

from django import template
from django.apps import apps
from django.template.base import Template
from django.utils.safestring import mark_safe

register = template.Library()


@register.simple_tag(takes_context=True)
def slot(context: template.Context, name: str) -> str:
    assert context.template is not None
    return mark_safe(
        "".join(each.render(context) for each in _fillings(context.template.engine, name))
    )


@cache
def _fillings(engine: template.Engine, name: str) -> list[Template]:
    found = []
    for app in reversed(list(apps.get_app_configs())):
        with suppress(template.TemplateDoesNotExist):
            found.append(engine.get_template(f"{app.label}/slots/{name}.html"))
    return found
