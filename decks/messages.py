"""Sentences for the problems that this app reports."""

from django.utils.translation import gettext_lazy as _

MESSAGES = {
    "change_unreadable": _("The change could not be read at “%(place)s”. Reload the page."),
    "deck_card_gone": _("This game has no card with the id %(id)s. Reload the page."),
    "deck_printing_gone": _("%(name)s has no such printing. Reload the page."),
    "deck_zone_gone": _("This game has no zone “%(name)s”. Reload the page."),
    "deck_name_unusable": _("A deck needs a name of 1 to %(limit)s characters."),
    "deck_notes_too_long": _("A deck’s notes can hold at most %(limit)s characters."),
    "deck_no_such_version": _("This deck has no version %(version)s."),
    "deck_step_alone": _("An undo, a redo or a restore has to be the only step of its change."),
    "too_many_to_picture": _("An image holds at most %(limit)s different cards. Export a list."),
    "deck_full": _("A deck can hold at most %(limit)s cards. Remove some first."),
    "deck_too_many_lines": _("A deck can hold at most %(limit)s lines. Remove some first."),
    "deck_too_much_text": _("A deck can keep at most %(limit)s bytes of unknown lines."),
    "too_many_decks": _("You can keep at most %(limit)s decks. Put one in the bin first."),
}
