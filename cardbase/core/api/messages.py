"""The sentence for each code that the API reports."""

from django.utils.translation import gettext_lazy as _

MESSAGES = {
    "no_such_form": _("There is no form “%(name)s”. Choose one of: %(choices)s."),
    "request_too_large": _("This request is larger than %(limit)s bytes."),
    "unreadable_request": _("This request has too many parts, or is nested too deeply."),
}
