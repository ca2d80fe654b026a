"""Sentences for what can be wrong with an import's pictures, or with a sheet's address."""

from django.utils.translation import gettext_lazy as _

MESSAGES = {
    "picture_ambiguous": _(
        "“%(name)s” may be any of these pictures, so none was taken: %(choices)s. Write its path."
    ),
    "sheet_address_too_long": _("The address is longer than %(limit)s characters."),
    "bad_sheet_address": _("Give an address that starts with https://, without a password in it."),
    "google_page_address": _(
        "This address opens the sheet as a page. In Google Sheets, choose File, Share, Publish to "
        "web, pick the tab and “Comma-separated values (.csv)”, and give the address shown there."
    ),
    "cannot_watch_input": _("Standard input cannot be watched. Name a file or a folder."),
}
