from django import template

from decks.files.writing import FORMS, Form

register = template.Library()


@register.simple_tag
def deck_forms() -> list[tuple[str, Form]]:
    return list(FORMS.items())
