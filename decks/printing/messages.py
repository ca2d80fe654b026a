"""Sentences for the problems of choosing what to print."""

from django.utils.translation import gettext_lazy as _

MESSAGES = {
    "no_deck_to_print": _("This game has no deck “%(name)s” that you can read."),
    "no_edition_to_print": _("This game has no edition “%(name)s”."),
    "too_many_decks_to_print": _("Print at most %(limit)s decks at a time."),
    "lists_too_long_to_print": _(
        "These lists are too long. Import them as decks, and print those."
    ),
    "nothing_changed": _("No card has been added or reworded, so there is nothing to print."),
    "nothing_chosen": _(
        "Say what to print: --deck, --query, --edition, --box, --cards or --reference."
    ),
    "no_output": _("Say where to write the file, with -o."),
}
