from django import template

from decks.lab.standing import news_of

register = template.Library()
register.simple_tag(news_of)
