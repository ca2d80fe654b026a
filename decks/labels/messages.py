"""Sentences for the problems of tags and labels."""

from django.utils.translation import gettext_lazy as _

MESSAGES = {
    "label_too_long": _(
        "“%(name)s…” is too long. A tag or a label has at most %(limit)s characters."
    ),
    "too_many_labels": _("A deck may have %(limit)s tags and labels in all."),
}
