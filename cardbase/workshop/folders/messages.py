"""Sentences about loading and exporting a game's folder."""

from django.utils.translation import gettext_lazy as _

MESSAGES = {
    "made_private": _("The game was public here, and is now private. Change that under People."),
    "merge_of_no_card": _("“%(name)s” is not the name of one card, so its merges are left out."),
    "zip_renames": _(
        "By their ids, %(count)s cards would be renamed (%(examples)s, …). If that is right, go "
        "back and choose “Allow renames”. If not, add the zip as a new game."
    ),
    "files_left": _(
        "These files are not in the game, and loading the folder would add them. They stay, since "
        "no export wrote them as they are (%(count)s): %(names)s."
    ),
}
