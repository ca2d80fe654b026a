"""The sentences for printing's problem codes."""

from django.utils.translation import gettext_lazy as _

MESSAGES = {
    "card_image_too_large": _("Each image would have over %(limit)s pixels. Lower the dpi."),
    "not_a_place": _(
        "“%(name)s” is neither a web address that starts with https:// nor the full path of a "
        "folder."
    ),
    "not_an_address_line": _("“%(name)s” should be a picture's file name, and then its address."),
    "other_pictures": _("Give an address for each of these pictures, and no others: %(choices)s."),
    "too_long_to_register": _("One page holds at most %(limit)s lines. Export the list as text."),
    "layout_version": _("This layout has format_version %(found)s; only %(known)s can be read."),
    "layout_color": _("“%(name)s” is not a colour. Write a hex code, such as #b3372f."),
    "layout_turned_column": _(
        "A box in the column cannot stand on its side. Take out “turn” or “column”."
    ),
    "text_overflow": _(
        "%(name)s: “%(field)s” does not fit even at the smallest size, and is cut short. "
        "Shorten it, or give it a larger box in the layout."
    ),
    "text_tiny": _(
        "%(name)s: “%(field)s” prints at %(size)s points, and is hard to read below %(wanted)s."
    ),
    "text_near_cut": _(
        "%(name)s: “%(text)s” lies %(distance)s mm from the cut, where the shop asks for "
        "%(wanted)s. Move its box inwards in the layout."
    ),
    "layout_icon_name": _(
        "“%(name)s” cannot name an icon. Use up to 30 characters, without spaces or braces."
    ),
    "font_left_out": _(
        "%(name)s: the font %(file)s is missing or is not a usable TrueType font, so a built-in "
        "one is used."
    ),
    "font_unreadable": _("This font is damaged, or is not a TrueType, OpenType or WOFF font."),
    "font_too_large": _("As TrueType, this font takes more than %(limit)s MB. Choose another."),
    "script_unsupported": _(
        "%(name)s: its script runs right to left or joins its letters, as Arabic, Hebrew, Hindi "
        "and Thai do, and will not print correctly. Give the card a finished image."
    ),
    "font_restricted": _("This font's maker does not allow it in a PDF. Choose another."),
    "missing_glyph": _("%(name)s: no font has “%(character)s” (%(code)s), so it prints as □."),
    "art_missing": _("%(name)s: the picture %(file)s is missing, and is left out."),
    "pictures_missing": _(
        "%(count)s pictures are missing, and are left out, such as %(file)s for "
        "%(card)s. Upload the pictures on the game's Art page."
    ),
    "pictures_not_fetched": _(
        "%(count)s pictures are missing or are only addresses, and are left out, "
        "such as %(file)s for %(card)s. The command fetch_art downloads those with an address."
    ),
    "image_wrong_shape": _(
        "%(name)s: the finished image %(file)s is %(width)s × %(height)s pixels, which is not the "
        "card's shape, so it does not fill the card. If it is an illustration, give it as art."
    ),
    "art_unreadable": _("%(name)s: the picture %(file)s cannot be read, and is left out."),
    "art_low_resolution": _(
        "%(name)s: the picture prints at %(dpi)s dpi, and may look blurred below %(wanted)s."
    ),
    "image_unreadable": _(
        "This picture is damaged, or is not a JPEG, PNG, WebP, GIF, BMP or TIFF."
    ),
    "image_too_large": _("This picture has more than %(limit)s million pixels. Make it smaller."),
    "card_larger_than_paper": _(
        "A card of %(width)s × %(height)s mm does not fit %(paper)s paper."
    ),
    "not_a_size": _(
        "“%(name)s” is not a size. Choose from %(choices)s, or write WIDTHxHEIGHT in millimetres, "
        "each from %(least)s to %(most)s."
    ),
    "not_a_length": _("“%(name)s” should be a number of millimetres from %(least)s to %(most)s."),
    "nothing_to_print": _("There are no cards to print."),
}
