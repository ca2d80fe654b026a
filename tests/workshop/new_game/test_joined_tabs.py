"""Files and tabs whose columns are the same in all but their spelling."""

import csv
import io

import pytest

BIRDS = "Name,Type,Effect 1\nWren,Bird,Sings a song.\nRook,Bird,Steals a coin.\n"


@pytest.fixture
def exported(command, tmp_path):
    """Makes a game of these files, imports them again, and gives the rows of its export."""

    def make(*texts):
        files = [tmp_path / f"set {letter}.csv" for letter in "abc"[: len(texts)]]
        for file, text in zip(files, texts, strict=True):
            file.write_text(text)
        assert command("new_game", "made", *files).status == 0
        assert "0 added, 0 changed" in command("import_cards", "made", *files).out
        rows = csv.DictReader(io.StringIO(command("export_cards", "made").out.lstrip("\ufeff")))
        return {row["name"]: row for row in rows}

    return make


@pytest.mark.parametrize("header", ["Effect1", "effect_1"])
def test_a_header_with_other_spacing_is_the_same_column(exported, header):
    rows = exported(BIRDS, f"Name,Type,{header}\nPike,Fish,Bites a toe.\n")
    assert [rows[name]["effect_1"] for name in ("Wren", "Pike")] == [
        "Sings a song.",
        "Bites a toe.",
    ]


def test_two_spellings_in_one_file_stay_two_columns(exported):
    rows = exported(BIRDS, "Name,Type,Effect 1,Effect1\nPike,Fish,Bites a toe.,Hides in weed.\n")
    assert {"Bites a toe.", "Hides in weed."} <= {*rows["Pike"].values()}


def test_a_column_that_most_files_use_for_copies_gives_them_in_all(exported):
    rows = exported(
        "Name,Number,Text\nWren,5,Sings.\nRook,3,Steals.\nCrow,3,Caws.\n",
        "Name,Number,Text\nPike,2,Bites.\nCarp,2,Hides.\nEel,6,Slips.\n",
        "Name,Number,Text\nFind,4,Take wood.\nFind,4,Take rock.\nFind,4,Take food.\n",
    )
    assert [rows[name]["copies"] for name in ("Wren", "Eel", "Find")] == ["5", "6", "4"]
