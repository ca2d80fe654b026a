"""Sentences for what can be wrong with the files of an import."""

from django.utils.translation import gettext_lazy as _

MESSAGES = {
    "no_sheets": _("There is no sheet here. A sheet is a CSV, XLSX, ODS, JSON or YAML file."),
    "files_skipped": _("These files hold no table, and were skipped: %(names)s."),
    "too_many_sheet_files": _("An import takes at most %(limit)s files."),
    "too_many_tables": _("An import takes at most %(limit)s tables."),
    "sheets_too_large": _("The sheets have more than %(limit)s bytes in all."),
    "zip_damaged": _("The zip is damaged. Make it again."),
    "lfs_pointer": _(
        "This file only points to a sheet that Git LFS keeps elsewhere. Download the sheet itself."
    ),
    "sheet_bad_yaml": _(
        "The YAML is broken here. Look at the indentation, and put quotes around a text that "
        "holds a colon or starts with a sign."
    ),
    "sheet_too_deep": _("The JSON or YAML nests more than %(limit)s levels deep."),
    "no_objects": _("The file holds no card, and no list of objects with one for each card."),
    "lists_skipped": _("These lists are unlike the file's cards, and were skipped: %(names)s."),
    "ids_not_in_table": _(
        "The column “%(name)s” holds %(id)s, which is no id in the file's table of that name. Its "
        "cells were left as they are, in the column “%(kept)s”."
    ),
    "quote_joins_rows": _(
        "Quotation marks join %(count)s lines into this row. If they are separate rows, remove "
        "the mark that starts the cell."
    ),
    "rows_go_on": _(
        "These rows go on in the lines below them, as a cell has a line break without quotes: "
        "%(rows)s."
    ),
    "rows_above_header": _("These rows are above the header, and were skipped: %(rows)s."),
    "cards_above_header": _("These rows are above the header, and were read as cards: %(rows)s."),
    "sheet_turned": _("The headers are in the first column, so each other column is a card."),
    "header_rows_joined": _("These rows were read together as the header: %(rows)s."),
    "rows_of_header": _("These rows describe the columns, and were skipped: %(rows)s."),
    "rows_hidden": _("These rows are hidden, and were read like the others: %(rows)s."),
    "columns_hidden": _("These columns are hidden, and were read like the others: %(names)s."),
    "cell_error": _("The cell shows the error %(name)s. Mend its formula, or type its value."),
    "formula_unsaved": _(
        "This formula has no saved value. Open the workbook in a spreadsheet program, and save it."
    ),
}
