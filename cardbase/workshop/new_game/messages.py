"""The sentences for what can be wrong with an upload for a new game."""

from django.utils.translation import gettext_lazy as _

MESSAGES = {
    "upload_too_large": _(
        "These files come to more than %(limit)s bytes. Leave out the pictures, and add them later."
    ),
    "folder_incomplete": _(
        "The folder did not arrive whole. Choose it again, or send it as a zip."
    ),
    "upload_gone": _("Uploads are kept for a few hours. Upload it again."),
}
