"""A game's cards as a sheet, a row for each printing, which imports back unchanged."""

import csv
import io
import json
from collections.abc import Callable

from cardbase.spreadsheets.writing.cockatrice import cockatrice_cards
from cardbase.spreadsheets.writing.escaping import escape_cell, xlsx_text
from rules import Card, CardPool, Game, Printing
from rules.links import LINK_FIELDS
from rules.model.fields import Value, is_number

_Row = dict[str, Value | None]
_ONLY_IF_USED = ("image", "aliases", "retired", *LINK_FIELDS)
_WIDE_COLUMNS = {"name": 30, "text": 70, "flavor": 40}


def write_cards(pool: CardPool, form: str) -> bytes:
    """`form` is one of CARD_FORMS."""
    return CARD_FORMS[form](pool)


def _table(pool: CardPool) -> tuple[list[str], list[_Row]]:
    game = pool.game
    printings = [(card, each) for card in pool.cards for each in card.printings or (Printing(0),)]
    if game.keep_cells:
        printings.sort(key=lambda pair: pair[1].sheet_order)
    has_blocks = game.keep_cells and any(term.block for term in game.terms["edition"])
    fields = [field for field in game.fields.values() if field.name != "block" or has_blocks]
    fields.sort(key=lambda field: (field.on_printing, field.name == "text"))
    names = [field.name for field in fields]
    rows = [_row(card, printing, names) for card, printing in printings]
    used = [name for name in _ONLY_IF_USED if name not in names and any(r[name] for r in rows)]
    return ["id", *names, "art", "copies", *used], rows


def _row(card: Card, printing: Printing, names: list[str]) -> _Row:
    values = {**card.values, **printing.values, "name": card.name}
    not_fields: _Row = {
        "id": printing.key,
        "art": printing.art,
        "copies": printing.copies,
        "image": printing.image,
        "aliases": "\n".join(card.aliases),
        "retired": card.retired,
        **{name: card.values.get(name) for name in LINK_FIELDS},
    }
    return {**not_fields, **{name: values.get(name) for name in names}, **printing.written}


def _cell(game: Game, name: str, value: Value | None) -> str | int | float:
    if isinstance(value, tuple):
        return (game.fields[name].separator or ", ").join(value)
    if is_number(value):
        return value
    return "yes" if value is True else str(value or "")


def _csv(pool: CardPool) -> bytes:
    header, rows = _table(pool)
    # The mark makes Excel read the file as UTF-8.
    out = io.StringIO("\ufeff", newline="")
    out.seek(1)
    writer = csv.writer(out)
    writer.writerow(header)
    for row in rows:
        cells = (_cell(pool.game, name, row[name]) for name in header)
        writer.writerow(escape_cell(cell) if isinstance(cell, str) else cell for cell in cells)
    return out.getvalue().encode()


def _json(pool: CardPool) -> bytes:
    header, rows = _table(pool)
    objects = [{name: None if row[name] == "" else row[name] for name in header} for row in rows]
    return (json.dumps(objects, ensure_ascii=False, indent=1) + "\n").encode()


def _xlsx(pool: CardPool) -> bytes:
    from openpyxl import Workbook
    from openpyxl.cell import WriteOnlyCell
    from openpyxl.utils import get_column_letter

    header, rows = _table(pool)
    book, out = Workbook(write_only=True), io.BytesIO()
    sheet = book.create_sheet("Cards")
    sheet.freeze_panes = "A2"
    for number, name in enumerate(header, start=1):
        sheet.column_dimensions[get_column_letter(number)].width = _WIDE_COLUMNS.get(name, 14)

    def stored(value: str | int | float) -> object:
        if not isinstance(value, str) or not value:
            return None if value == "" else value
        cell = WriteOnlyCell(sheet, xlsx_text(value))
        cell.data_type, cell.number_format = "s", "@"  # Text, even if it starts with `=`.
        return cell

    sheet.append(header)
    for row in rows:
        sheet.append([stored(_cell(pool.game, name, row[name])) for name in header])
    book.save(out)
    return out.getvalue()


# By file ending.
CARD_FORMS: dict[str, Callable[[CardPool], bytes]] = {
    "csv": _csv,
    "xlsx": _xlsx,
    "json": _json,
    "xml": cockatrice_cards,
}
