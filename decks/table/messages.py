"""Sentences for the problems of tables and dice."""

from django.utils.translation import gettext_lazy as _

MESSAGES = {
    "one_step": _("A step does exactly one of these: %(choices)s."),
    "bad_dice": _("“%(name)s” is not a roll of dice. Write it as 2d6 or 1d8+1d12+4."),
    "too_many_dice": _(
        "A roll has at most %(limit)s dice of up to %(sides)s sides, and %(faces)s sides in all."
    ),
    "no_such_place": _("The table has no such place."),
    "no_such_piece": _("That card is no longer on the table."),
    "cannot_attach": _("A card can only be attached to another card that is in play."),
    "only_tokens_vanish": _("Only a token or a copy can leave the table."),
    "too_many_markers": _("A card holds at most %(limit)s kinds of marker."),
    "pile_empty": _("There are no cards there."),
    "no_free_seat": _("This game has %(limit)s seats."),
    "table_full": _("A table holds at most %(limit)s cards."),
    "log_full": _("A table keeps %(limit)s moves. Restart it, which also forgets them."),
    "too_many_kept_tables": _("You may keep %(limit)s tables. Clear one away first."),
    "too_many_conditions": _("Odds take at most %(limit)s conditions."),
}
