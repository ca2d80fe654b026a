"""Sentences for the problems of collections."""

from django.utils.translation import gettext_lazy as _

MESSAGES = {
    "too_many_owned": _("A collection holds at most %(limit)s copies of %(name)s."),
    "collection_change_unreadable": _("That change could not be read. Choose its cards again."),
    "one_source": _("Give exactly one of these: %(names)s."),
    "nothing_lacking": _("You own all of these cards, so there is nothing to print."),
}
