from django import template

from decks.store.verdict_news import news_of

register = template.Library()
register.simple_tag(news_of)
