"""Sentences for what can be wrong with a sheet."""

from django.utils.translation import gettext_lazy as _

MESSAGES = {
    "not_text": _("This is not a text file. Save a sheet as CSV, and anything else as plain text."),
    "bad_workbook": _(
        "This is no workbook that can be read. Save it as XLSX, ODS or CSV, without a password."
    ),
    "sheet_too_large": _(
        "The sheet spans more than %(limit)s cells. Look for stray cells far from the table."
    ),
    "no_such_tab": _("There is no tab “%(name)s”. The tabs are: %(choices)s."),
    "tab_hidden": _("The tab “%(name)s” is hidden, and was skipped."),
    "taken_as_names": _("The column “%(name)s” has the names of known cards, and gives the names."),
    "tab_skipped": _("This table has no column of names, and was skipped."),
    "skipped_table_has_cards": _(
        "This table is skipped, although it seems to hold cards that the game lacks (rows: "
        "%(count)s). To read it from now on, tick it on the import page."
    ),
    "sheet_bad_json": _("The JSON is broken here. Look for a missing comma, quote or bracket."),
    "cells_uneven": _(
        "The table has one cell on each line, and its cells do not make rows of %(count)s. Leave "
        "an empty line for each empty cell, or paste the table into a spreadsheet first."
    ),
    "heading_sets": _("This heading sets %(field)s to “%(name)s” for the rows below it."),
    "heading_skipped": _("“%(name)s” was taken as a heading. It names no term, and sets nothing."),
    "link_unknown": _("“%(name)s” names no other card. The cell is kept, and links once one does."),
    "total_skipped": _("This row was taken as a total, and skipped."),
    "note_skipped": _("“%(name)s” was taken as a note below the cards, and skipped."),
    "parts_missing": _("“%(name)s” does not give each of %(field)s. Write - for a blank part."),
    "number_ambiguous": _(
        "The comma in “%(name)s” may mark thousands or decimals. Leave it out, or write a point."
    ),
    "rule_unmet": _("No card can meet the rule “%(name)s” of %(format)s: none matches %(query)s."),
    "guessed_encoding": _(
        "The file is not UTF-8, so it was read as %(name)s. If letters look wrong, save it as "
        "UTF-8."
    ),
    "unknown_encoding": _("There is no encoding called “%(name)s”."),
    "bad_encoding": _("The file cannot be read as %(name)s. Save it as UTF-8."),
    "empty_sheet": _("The sheet is empty."),
    "bad_quotes": _(
        "A cell that starts with a quotation mark must end with one, and double any inside it."
    ),
    "sheet_too_wide": _("This row has more than %(limit)s columns."),
    "sheet_too_much_text": _("The cells hold more than %(limit)s characters in all."),
    "workbook_entities": _("A workbook may not declare XML entities."),
    "too_many_rows": _("The sheet has more than %(limit)s rows."),
    "too_many_cells": _(
        "“%(name)s” lies past the last column. Put a cell that holds the separator in quotes."
    ),
    "cells_rejoined": _(
        "These rows had too many cells, so a comma or semicolon was read as part of a text: "
        "%(rows)s."
    ),
    "extra_cells_kept": _(
        "“%(name)s” lies past the last column, and was given a column of its own. If a cell in "
        "this row holds the separator, put it in quotes and import the sheet again."
    ),
    "cell_too_long": _("This is longer than %(limit)s characters."),
    "no_name_column": _(
        "No column holds the card's name. The columns are: %(choices)s. Call one “name”, or use "
        "%(map)s."
    ),
    "columns_moved": _(
        "This sheet has no header, and its columns have moved: “%(name)s” now holds what the cards "
        "have in “%(other)s”. Add a header row that calls the names “Name”, or use %(map)s."
    ),
    "no_such_column": _("There is no column “%(name)s” to map."),
    "missing_columns": _("The header lacks %(names)s. A ban list has the columns %(choices)s."),
    "column_skipped": _("The column “%(name)s” matches no field, and was skipped."),
    "column_absent": _(
        "The sheet has no column for “%(name)s”, so its cards keep their old values (%(count)s). "
        "To remove those, use %(erase)s."
    ),
    "cannot_erase": _("“%(name)s” cannot be erased from the cards."),
    "row_runs_on": _(
        "This row runs on far past the table, with the same few cells over and over (%(count)s, "
        "such as “%(name)s”). Those were left out."
    ),
    "column_outranked": _(
        "The column “%(name)s” was skipped, because “%(other)s” fills the same field."
    ),
    "constant_not_allowed": _("All rows cannot have the same “%(name)s”."),
    "no_name": _("The card has no name."),
    "blank_cell": _("This cell needs a value."),
    "not_a_count": _("“%(name)s” is not a whole number from 0 to %(limit)s."),
    "not_a_flag": _("%(field)s takes yes or no, not “%(name)s”."),
    "number_became_date": _(
        "%(field)s takes a number, and “%(name)s” looks like a date. Spreadsheets turn cells such"
        " as 3/2 into dates: format the column as text, and type it again."
    ),
    "ambiguous_card": _(
        "Several cards are called “%(name)s”. To tell them apart, add a column for %(fields)s."
    ),
    "name_taken": _(
        "This row would turn its card into “%(name)s”, which is another card already. If the "
        "sheet's ids are unrelated to the earlier ones, use %(ignore_ids)s."
    ),
    "two_spellings": _("“%(name)s” was taken as the same card as “%(other)s” in row %(row)s."),
    "two_names": _(
        "By its id, “%(name)s” is the same card as “%(other)s” in row %(row)s, so it did not "
        "become a card of its own."
    ),
    "id_in_two_files": _(
        "“%(name)s” has the id %(id)s, as “%(other)s” does in %(file)s. Give the sheets different"
        " editions, or use %(ignore_ids)s."
    ),
    "row_repeated": _("This repeats “%(name)s” from row %(row)s, and counts once."),
    "rows_disagree": _(
        "This differs from row %(row)s, which is also “%(name)s”. That row's value holds."
    ),
    "files_disagree": _(
        "This differs from row %(row)s of %(file)s, which is also “%(name)s”. That row's value "
        "holds."
    ),
    "too_many_renames": _(
        "By their ids, %(count)s cards would be renamed (%(examples)s, …). If that is right, use "
        "%(allow_renames)s. If the sheet only reuses those ids, use %(ignore_ids)s."
    ),
    "former_name": _("“%(name)s” is a new card. Until now that was another name for “%(other)s”."),
    "nameless_row": _("This row has no name, and was left out."),
    "nameless_rows": _("%(count)s rows have no name, and were left out: %(rows)s."),
    "counts_once": _("“%(name)s” is no number of copies, so the row counts once."),
    "taken_as_another": _(
        "“%(name)s” differs from the game's “%(other)s”, and was taken as another "
        "card. If it is that card, changed, use %(same)s."
    ),
    "overwrites_card": _(
        "Most of “%(name)s” changes. If the row is another card, give it a name of its own, or "
        "set keep_cells = true in the game's definition."
    ),
    "merged_row": _("“%(name)s” was merged into “%(other)s”, so this row changes nothing."),
    "rename_merges": _(
        "An earlier import added “%(other)s” beside “%(name)s”. They become one card, also in "
        "decks."
    ),
    "earlier_name": _(
        "“%(name)s” is an earlier name of “%(other)s”, so this row is that card, which keeps its "
        "name. To give it the sheet's name, use %(rename)s."
    ),
    "ids_shifted": _(
        "The ids have shifted, as row numbers do, so cards were matched by name and take their "
        "new ids. If the ids are right and the names have changed, use %(allow_renames)s."
    ),
    "printings_absent": _(
        "Some of these cards have printings that the sheet lacks, which stay in the box "
        "(%(count)s, such as that of “%(name)s”). If you have renamed a set, changed the ids or "
        "removed their rows, use %(replace_printings)s."
    ),
    "rename_of_no_card": _("“%(name)s” cannot be renamed: it is not the name of exactly one card."),
    "rename_to_no_row": _("No row is named “%(name)s”, so no card can be renamed to it."),
    "block_ignored": _(
        "The block “%(name)s” was not set: the row has no edition, or its edition has another "
        "block."
    ),
    "ban_matches_no_card": _("“%(name)s” matches no card. It stays on the list."),
}
