"""The sentence for each code that the API reports about cards."""

from django.utils.translation import gettext_lazy as _

MESSAGES = {
    "no_card_named": _("No card is named “%(name)s”."),
    "several_cards_named": _("Several cards are named “%(name)s”. Choose one of: %(choices)s."),
    "no_such_edition": _("There is no edition “%(name)s”."),
}
