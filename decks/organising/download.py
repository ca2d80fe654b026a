"""The table as a CSV file."""

import csv
import io
from datetime import date

from django.utils.translation import gettext as _

import rules
from cardbase.catalogue.wording.labels import format_label
from cardbase.spreadsheets.writing.escaping import escape_cell
from decks.organising.table import PlayerRow


def table_csv(rows: list[PlayerRow], format: rules.Format, on: date) -> bytes:
    text = io.StringIO()
    writer = csv.writer(text)
    about = [_("List"), _("Sent"), _("Verdict"), _("Cards"), _("Deck hash"), _("Format"), _("Date")]
    writer.writerow([*about, _("Faults"), _("Unknown lines"), _("Notes")])
    for row in rows:
        size = str(row.deck.size()) if row.hash else ""
        name = format_label(row.format or format)
        cells = [row.first.name, row.first.sent, row.label, size, row.hash, name, str(on)]
        unknown = [line.text for line in row.deck.unknown]
        notes = filter(None, [*row.left_out, *row.notes, *row.notices, row.ban_list_note])
        cells += ["\n".join(lines) for lines in (row.faults, unknown, notes)]
        writer.writerow(map(escape_cell, cells))
    # Without the byte-order mark, Excel garbles accents.
    return text.getvalue().encode("utf-8-sig")
