"""Sentences for the problems of events."""

from django.utils.translation import gettext_lazy as _

MESSAGES = {
    "too_many_events": _("You may keep %(limit)s events. Delete an old one first."),
    "event_closed": _("This event takes no more lists. Its organiser can reopen it for you."),
    "event_full": _("An event holds at most %(limit)s entries, with %(lines)s lines in all."),
    "entry_too_long": _("That is too long for an entry, which has at most %(limit)s lines."),
    "player_unusable": _("Give the player's name, in at most %(limit)s characters."),
    "players_share_name": _(
        "Several players are called “%(name)s”. Use Replace beside one of them."
    ),
    "deck_of_other_game": _("That deck is of another game."),
    "bad_deadline": _("“%(name)s” is not a time. Write it as 2027-03-01T18:00+01:00."),
    "bad_time_zone": _("“%(name)s” is not a time zone."),
}
