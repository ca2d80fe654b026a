"""Word lists, quizzes and playing cards, which have few of a duelling game's columns."""

import pytest

from cardbase.core.limits import SiteLimits
from cardbase.spreadsheets.proposals.columns import Shown
from cardbase.spreadsheets.proposals.sheets import MOST_COLUMNS, Sheet
from rules import Kind
from tests.spreadsheets.proposals.test_proposals import column_of, schema_of, sheet_of, workbook


@pytest.mark.parametrize("header", ["Phrase", "Name"])
@pytest.mark.parametrize("place", [0, 9, 40])
def test_a_comma_in_a_list_of_words_neither_splits_nor_heads_it(header, place):
    words = [f"thing {chr(97 + n % 26) * (n + 1)}" for n in range(45)]
    words.insert(place, "cache in, trash out")
    assert sheet_of("\n".join([header, *words])).cells == {header: words}


@pytest.mark.parametrize("others", ["Answer", "A,B,C"])
def test_an_answer_is_not_the_title_of_its_question(others):
    cells = ["Otter", "Heron", "Newt"][: others.count(",") + 1]
    rows = "".join(f"Who lives in pond {n}?,{f' {n},'.join(cells)} {n}\n" for n in range(12))
    assert "name" not in sheet_of(f"Question,{others}\n{rows}").roles


def test_the_ranks_of_a_suit_are_printed():
    assert column_of("Number", [*"A23456789JQK", "10"] * 4).shown is Shown.FACE


@pytest.mark.parametrize(
    ("cells", "shown"), [(["0.2", "0.4"], Shown.OFF), (["The Bold", "The Grey"], Shown.FACE)]
)
def test_a_version_plays_only_if_it_is_in_words(cells, shown):
    assert column_of("Version", cells).shown is shown


@pytest.mark.parametrize("cells", [["Ja", "Nein"], ["はい", "いいえ"], ["예", "아니오"]])
def test_yes_and_no_are_known_in_each_language(cells):
    assert column_of("Wild", cells).reading.kind is Kind.FLAG


def test_figures_that_share_a_cell_take_their_labels_from_its_brackets():
    schema = schema_of("Name,Bonus (Fame/Luck)\nImp,1/2\nElf,0/3\n")
    assert [each["label"] for each in schema.tables["fields"].values()] == ["Fame", "Luck"]


def test_a_tab_that_is_too_wide_does_not_have_the_cards_refused():
    wide = [",".join(f"{word} {n}" for n in range(MOST_COLUMNS + 1)) for word in ("Deal", "Car")]
    book = workbook(Words="Guess,Taboo\nCar,Ride\nBee,Hum", Deals="\n".join(wide))
    assert Sheet(book, SiteLimits()).skipped == ["Deals"]


@pytest.mark.parametrize(("count", "noted"), [(2, []), (5, [[1, 2, 3, 4, 5]])])
def test_many_lines_above_the_header_are_not_skipped_in_silence(count, noted):
    sheet = sheet_of("Some words\n" * count + "Name,Cost\nImp,1\nElf,2\n")
    assert [each.values["rows"] for each in sheet.tables[0].notices] == noted
