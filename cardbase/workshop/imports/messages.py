"""Sentences for what can be wrong with an import's pictures, or with a sheet's address."""

from django.utils.translation import gettext_lazy as _

MESSAGES = {
    "picture_ambiguous": _(
        "“%(name)s” may be any of these pictures, so none was taken: %(choices)s. Write its path."
    ),
}
