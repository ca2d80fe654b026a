from django import template

from decks.files.writing import FORMS, Form
from decks.printing.copies import box_size
from decks.store.verdict_news import news_of

register = template.Library()
register.simple_tag(box_size)
register.simple_tag(news_of)


@register.simple_tag
def deck_forms() -> list[tuple[str, Form]]:
    return list(FORMS.items())
