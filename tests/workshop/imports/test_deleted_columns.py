"""A column that leaves the sheet: its values stay until somebody says otherwise, and is told."""

import pytest

from tests.workshop.imports.test_changed_workbooks import CARDS, HEADER, ROWS, text, with_column
from tests.workshop.imports.test_file_forms import xlsx as book

SPEEDS = ["007", *range(1, 8), "", ""]


@pytest.mark.parametrize(
    ("header", "cells"), [("Speed", SPEEDS), ("Artist", ["Ada"] * 8 + ["", ""])]
)
def test_the_command_says_so_and_erases_when_asked(game, command, header, cells):
    tide, field = game(with_column(header, cells)), header.lower()
    told = tide.run(text(CARDS))
    assert f"no column for “{header}”, so its cards keep their old values (8)" in told.err
    assert (f"--erase {field}." in told.err, tide.shown(field)["Gull"]) == (True, cells[0])
    assert tide.report(text(CARDS))["absent_columns"] == [field]

    assert "0 added, 8 changed" in tide.run(text(CARDS), "--erase", header).out
    assert cells[0] not in command("export_cards", "tide").out
    assert "no column" not in tide.run(text(CARDS)).err
    assert "0 added, 8 changed" in tide.run(with_column(header, cells)).out


def test_the_preview_asks_and_does_not_remember(game):
    tide = game(with_column("Speed", SPEEDS))
    preview = tide.preview(text(CARDS))
    assert "Cards have values for “Speed”" in preview.text
    assert (preview.form.values["erase:speed"], "--erase" in preview.text) == ("", False)
    assert preview.choose({"erase:speed": "yes"}).form.values["erase:speed"] == "yes"
    preview.apply()
    assert set(tide.shown("speed").values()) == {""}
    tide.run(with_column("Speed", SPEEDS))
    assert tide.preview(text(CARDS)).form.values["erase:speed"] == ""


def test_erasing_spares_the_tab_that_still_has_the_column(game):
    coast, marsh = ([[*HEADER, "Speed"], *([*r, 5] for r in part)] for part in (ROWS[:5], ROWS[5:]))
    tide = game(book({"Coast": coast, "Marsh": marsh}))
    later = book({"Coast": coast, "Marsh": [HEADER, *ROWS[5:]]})
    assert "old values (5)" in tide.run(later).err
    tide.run(later, "--erase", "speed")
    assert (tide.shown("speed")["Gull"], tide.shown("speed")["Rail"]) == ("5", "")


@pytest.mark.parametrize(
    ("sheet", "flags"),
    [
        (text([["Name", "Cost"], ["Gull", 4]]), []),
        (with_column("Speed", SPEEDS), ["--map", "Speed="]),
        (with_column("Pace", SPEEDS), ["--extend"]),
        (text(CARDS), ["--add-only"]),
    ],
    ids=["corrections", "skipped", "renamed", "add only"],
)
def test_nothing_is_said_where_no_column_was_deleted(game, sheet, flags):
    result = game(with_column("Speed", SPEEDS)).run(sheet, *flags)
    assert (result.status, "no column for" in result.err) == (0, False)


@pytest.mark.parametrize(
    ("field", "said"),
    [("name", "cannot be erased"), ("art", "cannot be erased"), ("sped", "speed")],
)
def test_what_cannot_be_erased_is_refused(game, field, said):
    result = game(with_column("Speed", SPEEDS)).run(text(CARDS), "--erase", field)
    assert (result.status, said in result.err) == (2, True)


def test_a_level_that_was_erased_comes_back_to_the_same_cards(game):
    rows = [*ROWS, [*ROWS[0][:3], "Dive twice."]]
    levelled = text([[*HEADER, "Level"], *([*row, n % 3 + 1] for n, row in enumerate(rows))])
    tide = game(levelled)
    assert tide.pool.game.identity == ("name", "level")
    assert "0 added, 11 changed" in tide.run(text([HEADER, *rows]), "--erase", "level").out
    assert "0 added, 11 changed" in tide.run(levelled).out
