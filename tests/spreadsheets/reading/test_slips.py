"""What gets into a workbook by a slip of the hand, and is no part of its cards."""

import pytest

from cardbase.core.limits import SiteLimits
from cardbase.spreadsheets.proposals.sheets import Sheet
from rules import InputError
from tests.spreadsheets.proposals.test_proposals import sheet_of, workbook

BIRDS = "Name,Type,Cost\nGull,Diver,1\nTern,Diver,2{}\nAuk,Wader,3\nSkua,Wader,4"


@pytest.mark.parametrize("tail", [",2" * 900, ",Tern,Diver,2" * 300], ids=["dragged", "pasted"])
def test_a_row_that_runs_to_the_edge_is_cut_with_a_notice(tail):
    sheet = Sheet(workbook(Birds=BIRDS.format(tail)), SiteLimits())
    assert sheet.cells == sheet_of(BIRDS.format("")).cells
    (notice,) = sheet.tables[0].notices
    assert (notice.code, notice.line, notice.values["count"]) == ("row_runs_on", 3, 900)


def test_a_long_row_of_different_cells_is_not_cut():
    tail = "".join(f",{n}" for n in range(300))
    with pytest.raises(InputError, match="many_columns"):
        Sheet(workbook(Birds=BIRDS.format(tail)), SiteLimits())


@pytest.mark.parametrize("header", ["Name,Type,Cost", "Madár,Fajta,Ár"])
@pytest.mark.parametrize("gap", ["", "\n"])
def test_a_column_may_be_named_in_the_top_header_alone(header, gap):
    text = (
        f"{header},Wings\nGull,Diver,1,Long\nTern,Diver,2,Thin\n{gap}{header},\nAuk,Wader,3,Short"
    )
    sheet = Sheet(workbook(Birds=f"{text}\nSkua,Wader,4,Dark"), SiteLimits())
    assert (len(sheet.tables), sheet.cells["Wings"]) == (1, ["Long", "Thin", "Short", "Dark"])


def test_a_table_below_with_fewer_columns_in_other_places_is_its_own():
    text = "Name,Type,Cost,Text\nGull,Diver,1,Dive.\n\nName,Cost,Text\nNet,2,Catch.\nHide,3,Wait."
    assert sheet_of(text).cells["Cost"] == ["1", "2", "3"]
