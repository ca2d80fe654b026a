from django import template

from cardbase.catalogue import access

register = template.Library()
register.filter("can_edit", access.can_edit)
