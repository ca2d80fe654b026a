"""Each guess at a header's shape can be overruled, and stays so."""

import pytest

MISREAD = {
    "joined": (
        "Name,Text,,Cost\n,Draw a card,rare,\nImp,Bites a foe,old,1\nElf,Sings a song,new,2\n",
        "cost",
        ["", "1", "2"],
    ),
    "described": (
        "Name,Cost,Attack,Health\nMimic,as copied,its attack,its health\n"
        "Imp,1,1,1\nElf,2,1,2\nOrc,3,3,2\n",
        "cost",
        ["1", "2", "3", "as copied"],
    ),
    "turned": (
        "Name,Red,Blue,Green\nType,Sing,Hop,Clap\nCost,1,2,3\nText,Nod,Wink,Wave\n",
        "red",
        ["1", "Nod", "Sing"],
    ),
}
each_sheet = pytest.mark.parametrize(("sheet", "field", "cells"), MISREAD.values(), ids=MISREAD)


@each_sheet
def test_the_command_names_the_option_and_the_game_remembers_it(
    game, command, tmp_path, sheet, field, cells
):
    (path := tmp_path / "first.csv").write_text(sheet)
    assert "use --plain" in command("new_game", "tide", path, "--dry-run").out
    tide = game(sheet, "--plain")
    assert sorted(tide.shown(field).values()) == cells
    again = tide.report(sheet)
    assert (again["unchanged"], again["remembered"]) == (len(cells), ["--plain"])
    assert "use --plain" not in tide.run(sheet).out
    exported = command("export_cards", "tide").out
    assert tide.report(exported, "--ignore-remembered")["unchanged"] == len(cells)


def test_a_later_sheet_can_be_called_plain(game):
    sheet = MISREAD["described"][0]
    tide = game("Name,Cost,Attack,Health\nImp,1,1,1\nElf,2,1,2\nOrc,3,3,2\n")
    assert "use --plain" in tide.run(sheet).out
    assert "Mimic" not in tide.cards
    assert tide.report(sheet, "--plain", "--extend", "--dry-run")["added"] == 1
    preview = tide.preview(sheet).choose({"header": "plain"})
    assert preview.form.values["header"] == "plain"
    preview.apply()
    assert tide.shown("cost")["Mimic"] == "as copied"
    assert tide.report(sheet)["unchanged"] == 4
