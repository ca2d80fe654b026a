from django import template

from cardbase.catalogue import access
from cardbase.workshop.new_game.creating import may_create_games

register = template.Library()
register.filter("can_edit", access.can_edit)
register.filter("may_create_games", may_create_games)
