"""Sentences for why a game was not deleted."""

from django.utils.translation import gettext_lazy as _

MESSAGES = {
    "no_backup": _("Nothing was deleted, because the backup could not be written: %(cause)s"),
    "changed_during_backup": _(
        "Nothing was deleted, because the game changed while the backup was written. Try again."
    ),
}
