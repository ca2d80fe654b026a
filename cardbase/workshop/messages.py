"""Sentences for what can be wrong with a game folder or an import's options."""

from django.utils.translation import gettext_lazy as _

MESSAGES = {
    "no_such_banlist": _("The sheet has no list of the format “%(name)s” from %(date)s."),
    "folder_in_use": _("This folder holds other files. Choose a new or an empty one."),
    "upload_missing": _("The site's copy of this file is gone. Upload it again, or remove it."),
    "layout_file_used": _("The layout uses this file. Take it out of the layout and save first."),
    "card_file_used": _("A card uses this picture. Remove it on that card's art page."),
    "no_layout_file": _("Choose a picture or a font."),
    "layout_file_twice": _("Two of the files would be kept as %(name)s. Rename one."),
    "term_unused": _(
        "No list and no card has “%(name)s” under “%(field)s”, so it matches nothing."
    ),
    "box_off_card": _("This box lies outside the card, which is %(width)s × %(height)s mm."),
    "box_over_edge": _("This text runs over the edge of the card (%(width)s × %(height)s mm)."),
    "box_never_landscape": _(
        "This box never shows. Say which cards lie on their side at the top of the layout, "
        'as in landscape = "type:Location".'
    ),
    "unreadable_edits": _("The changes could not be read. Reload the page, and try again."),
    "too_many_edits": _("At most %(limit)s changes can be sent at once."),
    "impossible_edit": _("This change no longer fits the text. Reload the page, and try again."),
    "no_sample_card": _("No card matches that search."),
    "not_a_game_folder": _("This is neither a folder nor a zip that can be read."),
    "no_game_file": _("There is no game.toml in it."),
    "several_games": _("The zip holds several games: %(names)s. Load one at a time."),
    "zip_too_many": _("The zip holds more than %(limit)s files."),
    "zip_too_large": _("Unpacked, the zip is larger than %(limit)s bytes."),
    "zip_leaves_folder": _("The path “%(name)s” leads out of the zip. Make the zip again."),
    "zip_method": _("The zip is compressed in an unusual way. Make it again, with Deflate."),
    "path_too_long": _("The file's name is longer than %(limit)s characters."),
    "unreadable_file": _("The file cannot be read: %(detail)s"),
    "link_leaves_folder": _("This links to a file outside the folder. Copy the file in instead."),
    "file_skipped": _("Skipped: the files here end in %(choices)s."),
    "folder_art_missing": _("Images that are not in art/ (%(count)s): %(names)s."),
    "example_line_unknown": _("“%(name)s” matches no card, so this deck is not legal."),
    "slug_taken": _("There is already a game at “%(name)s”. Choose another slug."),
    "bad_pair": _("Write this option as %(shape)s, not “%(name)s”."),
}
