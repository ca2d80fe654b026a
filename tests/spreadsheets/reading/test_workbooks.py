"""Workbooks read as their cells show."""

import io
import shutil
import subprocess
from datetime import date

import pytest
from openpyxl import Workbook
from openpyxl.comments import Comment

from cardbase.core.limits import SiteLimits
from cardbase.spreadsheets.banlists import read_banlists
from cardbase.spreadsheets.reading.grids import unformatted
from cardbase.spreadsheets.reading.tables import Source
from tests.bad_input.damage import zipped
from tests.spreadsheets.reading.reading import cards, refusal, rows, tables

DAY = 46_083  # 2 March 2026
SHOWN = [
    (0.25, "0%", "25%"),
    (0.1234, "0.0%", "12.3%"),
    (31 / 6, "0.0", "5.2"),
    (2.5, "0", "3"),
    (1.005, "0.00", "1.01"),
    (7, "000", "007"),
    (1.5, "General", "1.5"),
    (-3, "General", "-3"),
    (3, 'General" gold"', "3 gold"),
    (0.5, "#.##", ".5"),
    (2, "0.##", "2"),
    (-0.04, "0.0", "0.0"),
    (1234567.891, "#,##0.00", "1,234,567.89"),
    (12, "#,##0", "12"),
    (12_500, '0.0,"k"', "12.5k"),
    (-1234.5, '"$"#,##0.00', "-$1,234.50"),
    (4, "#,##0.00\\ [$€-409]", "4.00 €"),
    (-5, "0_);[Red]\\(0\\)", "(5)"),
    (0, '_("$"* #,##0_);_("$"* \\(#,##0\\);_("$"* "-"_);_(@_)', "$-"),
    (2, "+0;-0;0", "+2"),
    (-2, "+0;-0;0", "-2"),
    (0, '0;-0;"free"', "free"),
    (1, '[=1]0" turn";0" turns"', "1 turn"),
    (3, '[=1]0" turn";0" turns"', "3 turns"),
    (1016, '"AB"00\\-000', "AB01-016"),
    (1.5, "# ?/?", "1 1/2"),
    (1 / 3, "# ?/?", "1/3"),
    (2, "# ?/?", "2"),
    (1.25, "?/8", "10/8"),
    (12_345, "0.00E+00", "1.23E+04"),
    (0.00999, "0.0E+00", "1.0E-02"),
    (12, "@", "12"),
    (DAY, "yyyy-mm-dd", "2026-03-02"),
    (DAY, "d/m", "2/3"),
    (DAY, "dddd, mmmm d, yy", "Monday, March 2, 26"),
    (DAY + 0.5625, "dd.mm.yyyy hh:mm", "02.03.2026 13:30"),
    (0.5625, "h:mm AM/PM", "1:30 PM"),
    (90 / 86_400, "mm:ss", "01:30"),
    (1.5, "[h]:mm", "36:00"),
    (True, "General", "TRUE"),
    ("Two  spaces\nand a line", "General", "Two  spaces\nand a line"),
]


def book_of(rows):
    book = Workbook()
    book.active.title = "Cards"
    for row in rows:
        book.active.append(row)
    return book


def saved(book):
    book.save(out := io.BytesIO())
    return out.getvalue()


def formats_book():
    book = book_of([["name", "value"], *([code, value] for value, code, _ in SHOWN)])
    for row, (_, code, _) in enumerate(SHOWN, start=2):
        book.active.cell(row, 1).data_type = "s"
        book.active.cell(row, 2).number_format = code
    return book


def awkward_book():
    book = book_of(
        [
            ["name", "type", "cost", "text"],
            ["Imp", "Ally", "=1+1", '=""'],
            ["Elf", None, "=1/0", "Hidden."],
        ]
    )
    book.active.merge_cells("B2:B3")
    book.active.row_dimensions[3].hidden = True
    book.active.column_dimensions["D"].hidden = True
    book.active["A2"].comment = Comment("A remark", "")
    book.create_sheet("Old").sheet_state = "hidden"
    return book


def faults(table):
    return [(each.code, each.line, each.column) for each in table.cell_errors]


def test_a_number_is_read_as_its_format_shows_it():
    found = [(each["name"], each["value"]) for each in cards(saved(formats_book()))]
    assert found == [(code, shown) for _, code, shown in SHOWN]
    assert unformatted(found[0][1]) == "0.25"


@pytest.mark.parametrize(
    ("value", "code"), [(5, ";;;"), (-1, "yyyy"), (1e300, "d"), (5, "0[[h]"), (0, "s[[h]")]
)
def test_a_format_never_loses_a_number(value, code):
    book = book_of([["name"], [value]])
    book.active["A2"].number_format = code
    assert float(cards(saved(book))[0]["name"]) == value


def test_a_ban_list_has_its_dates_in_any_format(bundled):
    pool = bundled("nameless")
    format_id = next(iter(pool.game.formats))
    book = book_of([["format", "from", "card", "max"], [format_id, date(2026, 3, 2), "Imp", 0]])
    book.active["B2"].number_format = "d/m/yy"
    (found,), _ = read_banlists(pool, Source("bans", saved(book)), SiteLimits())
    assert found.since == date(2026, 3, 2)


def test_formulas_without_values_are_errors_of_their_cells():
    (table,) = tables(saved(book_of([["name", "cost", "text"], ["Imp", "=1+1", "#REF!"]])))
    assert faults(table) == [("formula_unsaved", 2, "cost"), ("cell_error", 2, "text")]


def test_what_is_hidden_is_read_with_a_notice():
    (table,) = tables(saved(awkward_book()))
    assert rows(table)[1] == {"name": "Elf", "type": "Ally", "text": "Hidden."}
    assert {each.code: each.values for each in table.notices} == {
        "rows_hidden": {"rows": [3]},
        "columns_hidden": {"names": ["text"]},
        "tab_hidden": {"name": "Old"},
    }


def ods(body):
    table = f'<table:table table:name="A">{body}</table:table>'
    return zipped({"content.xml": f"<office:spreadsheet>{table}</office:spreadsheet>"})


def ods_row(*texts, row="", cell=""):
    cells = (f"<table:table-cell {cell}><text:p>{t}</text:p></table:table-cell>" for t in texts)
    return f"<table:table-row {row}>{''.join(cells)}</table:table-row>"


def test_ods_padding_costs_nothing():
    padding = ods_row(
        "", row='table:number-rows-repeated="1048574"', cell='table:number-columns-repeated="1024"'
    )
    assert cards(ods(ods_row("name") + ods_row("Imp") + padding)) == [{"name": "Imp"}]


@pytest.mark.parametrize(
    ("row", "code"),
    [
        (ods_row("x", row='table:number-rows-repeated="300000"'), "too_many_rows"),
        (ods_row("x", cell='table:number-columns-repeated="20000"'), "sheet_too_wide"),
        (ods_row("x" * 9000, row='table:number-rows-repeated="20000"'), "sheet_too_much_text"),
        (ods_row('x<text:s text:c="9999999999"/>x'), "cell_too_long"),
        (ods_row("x", row='table:number-rows-repeated="many"'), "bad_workbook"),
    ],
    ids=range(5),
)
def test_a_small_workbook_cannot_describe_a_huge_one(row, code):
    assert refusal(ods(row))[0] == code


MAIN = [["name", "rarity", "cost"], *([f"Imp {n}", "Rare", n] for n in range(8))]
TALLY = [["rarity", "count"], ["Rare", 8], ["Common", 0]]


def beside(side):
    return [[*row, None, *(side[at] if side[at:] else ())] for at, row in enumerate(MAIN)]


@pytest.mark.parametrize("grid", [beside(TALLY), beside([[], [], *TALLY]), [*MAIN, [], *TALLY]])
def test_a_table_beside_or_below_the_cards_is_one_of_its_own(grid):
    data = saved(book_of(grid))
    main, side = tables(data)
    assert (main.file, main.header[:3], len(main.rows)) == ("cards [Cards]", MAIN[0], 8)
    assert (side.file, side.aside) == ("cards [Cards, 2]", True)
    assert cards(data, tab="cards, 2") == rows(side)
    assert rows(side) == [{"rarity": "Rare", "count": "8"}, {"rarity": "Common", "count": "0"}]


@pytest.mark.parametrize("side", [TALLY, [[], [], *TALLY], [["wood", "iron"], *[[1, 2]] * 8]])
def test_a_tab_that_is_saved_as_csv_has_the_same_tables(side):
    grid = [[*row, None, None][:6] for row in beside(side)]
    text = "".join(",".join("" if c is None else str(c) for c in row) + "\n" for row in grid)
    assert [*map(rows, tables(text.encode()))] == [*map(rows, tables(saved(book_of(grid))))]


def test_figures_far_beside_the_cards_are_no_part_of_them():
    main, side = tables(saved(book_of(beside([[*[None] * 12, f"Orc {n}", n] for n in range(9)]))))
    assert (main.header[:4], len(main.rows), side.aside) == ([*MAIN[0], ""], 8, True)


@pytest.mark.parametrize(
    "side",
    [
        [["wood", "iron"], *[[1, 2]] * 8],
        [["artist", "text"], ["A studio", "Flies."]],
        [["wood", "iron"], [], [], [1, 2], [], [], [3, 4]],
        [["notes"], ["Too strong"]],
        [[], ["Too strong"]],
    ],
)
def test_a_spacer_column_leaves_a_sheet_whole(side):
    (table,) = tables(saved(book_of([*beside(side), [], ["Ogre", "Common", "X"]])))
    kept = {cell for row in rows(table) for cell in row.values()}
    assert len(table.rows) == 9
    assert {str(cell) for row in side[1:] for cell in row} <= kept


@pytest.fixture(scope="module")
def resaved(tmp_path_factory):
    """A folder of two workbooks, as LibreOffice saves them in each form."""
    if not shutil.which("soffice"):
        pytest.skip("needs LibreOffice")
    folder = tmp_path_factory.mktemp("workbooks")
    formats_book().save(folder / "formats.xlsx")
    awkward_book().save(folder / "awkward.xlsx")
    profile = f"-env:UserInstallation={(folder / 'profile').as_uri()}"
    for form in ("xlsx", "ods", "xls", "csv:Text - txt - csv (StarCalc):44,34,76"):
        command = ["soffice", profile, "--headless", "--convert-to", form, "--outdir", "saved"]
        subprocess.run([*command, "formats.xlsx", "awkward.xlsx"], cwd=folder, check=True)
    return folder / "saved"


@pytest.mark.slow
def test_what_libreoffice_saves_reads_as_its_csv(resaved):
    def table(name):
        (found,) = tables((resaved / name).read_bytes())
        return found

    merged = rows(table("awkward.csv"))
    merged[1]["type"] = "Ally"
    for form in ("xlsx", "ods", "xls"):
        assert rows(table(f"formats.{form}")) == rows(table("formats.csv"))
        awkward = table(f"awkward.{form}")
        assert (rows(awkward), faults(awkward)) == (merged, [("cell_error", 3, "cost")])
        assert [n.code for n in awkward.notices] == ["rows_hidden", "columns_hidden", "tab_hidden"]


@pytest.mark.slow
def test_an_old_workbook_that_is_cut_short_or_too_large_is_refused(resaved):
    data = (resaved / "formats.xls").read_bytes()
    assert {refusal(data[:size])[0] for size in (8, 600, len(data) // 2)} == {"bad_workbook"}
    assert refusal(data, sheet_cells=20)[0] == "sheet_too_large"


@pytest.mark.parametrize(
    ("text", "excels"),
    [
        ('name,cost,text\nImp,1.5,"Flies, then; rests."\n\nElf,2,"Runs.\nHides."', ";"),
        ('name;cost;text\nImp;1,5;Flies, then rests.\n\nElf;2;"Runs.\nHides."', ","),
        ("name\tcost\nImp, the Bold\t1\nElf\t2", ","),
    ],
)
def test_a_csv_that_opened_as_one_column_and_was_saved_reads_as_the_csv(text, excels):
    (table,) = tables(saved(book_of(line.split(excels) for line in text.split("\n"))))
    (clean,) = tables(text)
    assert (table.header, table.rows) == (clean.header, clean.rows)


def test_such_lines_are_found_below_a_title_and_a_title_like_them_splits_nothing():
    lines = [[None, "My game"], [], [None, "name;cost"], [None, "Imp;1"]]
    assert cards(saved(book_of(lines))) == [{"name": "Imp", "cost": "1"}]
    titled = [["name, cost"], ["name", "cost"], ["Imp, the Bold", 1]]
    assert cards(saved(book_of(titled))) == [{"name": "Imp, the Bold", "cost": "1"}]


def test_notes_that_list_the_columns_are_not_split():
    notes = [["Fill in these"], ["name,type,cost"], ["Ask first, then print."], ["Keep it short."]]
    (table,) = tables(saved(book_of(notes)))
    assert len(table.header) == 1


def test_a_list_of_one_column_keeps_its_commas():
    assert cards(saved(book_of([["name"], ["Imp, the Bold"]]))) == [{"name": "Imp, the Bold"}]
