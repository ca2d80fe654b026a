from django.utils.translation import gettext_lazy as _

MESSAGES = {
    "null_character": _("This holds a null character, which cannot be stored. Take it out."),
}
