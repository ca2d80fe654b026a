"""Sentences for the problems that this app reports."""

from django.utils.translation import gettext_lazy as _

MESSAGES = {
    "listed_decks_too_long": _(
        "The decks on this page have more than %(limit)s lines in all. Ask for a smaller page."
    ),
    "not_dealt": _("“%(text)s” was not read as a card, so it is left out."),
    "list_empty": _("The list has no cards. Paste one, or choose a file."),
    "list_bad_count": _("“%(name)s” is not a count. Write a whole number."),
    "list_no_counts": _("No column is called “Count”, so each row is one copy."),
    "list_no_names": _("No column holds the cards’ names. Call one “Name”."),
    "list_strange_zone": _("This game has no zone “%(name)s”, so its cards are unknown lines."),
    "list_part_skipped": _("“%(name)s” is no zone of this game, and was skipped."),
    "list_keys_skipped": _("These keys name no zone, and were passed over: %(names)s."),
    "list_notes_cut": _("Only the first %(limit)s characters of the list’s notes were kept."),
    "list_column_adds": _("The copies under “%(name)s” were read as more, on top of the count."),
    "list_column_marks": _("A 1 under “%(name)s” was read as yes, for all the copies in its row."),
    "list_not_yes_or_no": _("“%(name)s” under “%(column)s” is neither yes nor no."),
    "list_line_kept": _("%(fault)s The line was kept."),
    "list_bad_json": _("This is not valid JSON (%(cause)s)."),
    "list_too_deep": _("This JSON is nested too deeply to be a decklist."),
    "list_key_twice": _("The key “%(name)s” is given twice in one object."),
    "list_no_cards_key": _("This JSON has no “cards”, nor a key that names a zone."),
    "list_not_cards": _("Cards belong here, in a list, each with a “name” and a “count”."),
    "list_not_plain": _("This needs to be text or a number."),
    "list_newer_version": _("This list needs a newer version of Cardbase."),
    "list_bad_xml": _("This is not valid XML (%(cause)s)."),
    "list_entities": _("A decklist may not declare XML entities."),
    "list_other_xml": _(
        "This is neither a Cockatrice nor a Lackey deck, nor MTGO’s. Export the deck as text."
    ),
    "list_card_outside_zone": _("A card has to lie directly in a “%(name)s” element."),
    "repair_busy": _("The site is busy with other repairs. Try again in a few seconds."),
    "repair_lock_absent": _("“%(name)s” cannot be locked, because it is not in the deck."),
    "change_unreadable": _("The change could not be read at “%(place)s”. Reload the page."),
    "change_overtaken": _(
        "This edit was left out. While it waited to be saved, the same thing was changed elsewhere."
    ),
    "deck_undo_stale": _(
        "An undo or a redo was left out, because the change that it meant is not the deck’s latest."
    ),
    "deck_card_gone": _("This game has no card with the id %(id)s."),
    "deck_printing_gone": _("%(name)s has no such printing."),
    "deck_zone_gone": _("This game has no zone “%(name)s”."),
    "deck_name_unusable": _("A deck needs a name of 1 to %(limit)s characters."),
    "deck_notes_too_long": _("A deck’s notes can hold at most %(limit)s characters."),
    "deck_no_such_version": _("This deck has no version %(version)s."),
    "deck_step_alone": _("An undo, a redo or a restore has to be the only step of its change."),
    "too_many_to_picture": _("An image holds at most %(limit)s different cards. Export a list."),
    "deck_full": _("A deck can hold at most %(limit)s cards. Remove some first."),
    "deck_too_many_lines": _("A deck can hold at most %(limit)s lines. Remove some first."),
    "deck_too_much_text": _("A deck can keep at most %(limit)s bytes of unknown lines."),
    "deck_considering_full": _(
        "The Considering list can hold at most %(limit)s lines and %(copies)s copies. "
        "Remove some first."
    ),
    "deck_too_many_steps": _("A change can have at most %(limit)s steps. Send it in parts."),
    "deck_line_too_long": _(
        "Line %(line)s names no card, and a deck keeps such a line only up to %(limit)s "
        "characters. Shorten it or drop it."
    ),
    "deck_line_suggestions": _(
        "Line %(line)s can have at most %(limit)s suggestions, of %(length)s characters each."
    ),
    "deck_card_deleted": _("A card has been deleted from the game since then, so it is left out."),
    "too_many_decks": _(
        "You can keep at most %(limit)s decks, with those in the bin. Delete one for good first."
    ),
}
