"""Sentences for the guesses that a new game rests on."""

from django.utils.translation import gettext_lazy as _

MESSAGES = {
    "no_cards": _("There are no cards in it. It needs a row of headers, then a row for each card."),
    "many_columns": _("It has more than %(limit)s columns."),
    "table_left_out": _("This table seems to hold no cards, and was left out (rows: %(count)s)."),
    "table_repeats": _(
        "This table seems to be a copy or an older version of “%(name)s”, and was left out "
        "(rows: %(count)s)."
    ),
    "table_translates": _(
        "This table seems to be “%(name)s” in another language, and was left out (rows: %(count)s)."
    ),
    "tables_overlap": _(
        "This table and “%(name)s” name %(count)s of the same cards, and the box gets them from "
        "both. If one is only a copy, leave it out."
    ),
    "bad_choice": _("“%(name)s” is none of these: %(choices)s."),
    "field_twice": _("Only one column can hold “%(name)s”, not %(choices)s."),
}
