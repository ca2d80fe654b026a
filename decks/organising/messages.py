"""Sentences for the problems of checking many lists."""

from django.utils.translation import gettext_lazy as _

MESSAGES = {
    "too_many_lists": _(
        "At most %(limit)s lists can be checked at once, so none of these was added. "
        "Check them in smaller groups."
    ),
    "lists_too_large": _(
        "The lists and chats can hold at most %(limit)s bytes in all, so none of these was added. "
        "Check them in smaller groups."
    ),
    "lists_too_long": _(
        "The lists and chats can have at most %(limit)s lines in all. Check them in smaller groups."
    ),
    "lists_too_unknown": _(
        "Checking stopped, since more than %(limit)s lines name no card. "
        "See whether the game is the right one, and remove any file that is not a list."
    ),
    "too_many_messages": _(
        "The chats can have at most %(limit)s messages in all, so none of these was added. "
        "Paste only the part that has the lists."
    ),
    "lists_unreadable": _("The lists on that page could not be read back. Add them again."),
    "no_lists": _("Choose some files, or paste a list or a chat."),
    "zip_empty": _("The zip holds no files."),
    "office_document": _("This is an office document. Save it as plain text or CSV."),
    "correction_unknown": _("“%(written)s” was not corrected: “%(name)s” names no card."),
    "correction_ambiguous": _("“%(written)s” was not corrected: “%(name)s” is several cards."),
}
