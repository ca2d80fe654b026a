"""Sentences for why a picture could not be fetched."""

from django.utils.translation import gettext_lazy as _

MESSAGES = {
    "fetch_bad_address": _("This is not a valid address."),
    "fetch_private_host": _(
        "%(name)s is this computer or on a private network. If you trust the sheet, add "
        "--allow-private-hosts."
    ),
    "fetch_failed": _("The connection failed: %(cause)s"),
    "fetch_timed_out": _("The picture did not arrive within %(limit)s seconds."),
    "fetch_broken": _("The server's answer was cut short, or cannot be read."),
    "fetch_refused": _("The server answered with the status %(status)s."),
    "fetch_throttled": _("The server asks for fewer requests. Try later, with a longer --pause."),
    "fetch_redirects": _("It redirects more than %(limit)s times."),
    "fetch_bad_redirect": _("It redirects to an address that is neither http nor https."),
    "fetch_web_page": _("This is a web page. Give the address of the picture itself."),
}
