"""Sentences for the problems of choosing what to print."""

from django.utils.translation import gettext_lazy as _

MESSAGES = {
    "no_deck_to_print": _("This game has no deck “%(name)s” that you can read."),
    "no_edition_to_print": _("This game has no edition “%(name)s”."),
    "too_many_decks_to_print": _("Print at most %(limit)s decks at a time."),
    "lists_too_long_to_print": _(
        "These lists are too long. Import them as decks, and print those."
    ),
    "card_gone_before_print": _(
        "A card of this print was deleted or merged while it waited. Start it again."
    ),
    "too_many_pixels_to_print": _(
        "These images would have %(count)s million pixels, and one print may have %(limit)s "
        "million. Choose fewer cards, or fewer dots per inch."
    ),
    "print_too_large": _(
        "The file grew past %(limit)s bytes, the most for one print. Print fewer cards at a time."
    ),
    "linked_card_missing": _("%(name)s: “%(other)s” names no card, and is not printed."),
    "no_last_print": _("No last print of these cards is known."),
    "nothing_changed": _("No card has been added or reworded, so there is nothing to print."),
    "nothing_chosen": _(
        "Say what to print: --deck, --query, --edition, --box, --cards or --reference."
    ),
    "no_output": _("Say where to write the file, with -o."),
}
