"""One table, saved in every form, gives the same cards."""

import csv
import io
import json
import zipfile
from datetime import date

import pytest
from openpyxl import Workbook

from cardbase.core.limits import SiteLimits
from cardbase.spreadsheets.planning.options import ImportOptions
from cardbase.spreadsheets.planning.planner import plan_import
from cardbase.spreadsheets.reading.tables import Source
from cardbase.spreadsheets.writing.escaping import escape_cell

HEADER = ["Card Name", "Energy Cost", "Power/Prestige", "Keywords", "Tags"]
SECTIONS = {
    "Yellow": [["Ash", 3, "3/2", "Guard, Ward", "Creature"], ["Birch", 1.5, "-", "", "Spell"]],
    "Blue": [["Cedar", 2, "N/A/1", "", ""], ["Dogwood", "N/A", "", "Rush", "Mythic, Tall"]],
}
CARDS = {
    "Ash": {
        "color": ("Yellow",),
        "cost": 3,
        "power": 3,
        "prestige": 2,
        "keyword": ("Guard", "Ward"),
        "tag": ("Creature",),
    },
    "Birch": {"color": ("Yellow",), "cost": 1.5, "tag": ("Spell",)},
    "Cedar": {"color": ("Blue",), "cost": 2, "prestige": 1},
    "Dogwood": {"color": ("Blue",), "keyword": ("Rush",), "tag": ("Mythic", "Tall")},
}
ROWS = [row for color, rows in SECTIONS.items() for row in ([color], HEADER, *rows)]


def lines(separator, rows=ROWS, end="\n"):
    return "".join(separator.join(map(str, row)) + end for row in rows)


def markdown():
    text = ""
    for color, rows in SECTIONS.items():
        table = [[f"**{name}**" for name in HEADER], [":---"] * 5, *rows]
        text += f"## {color} cards\n\n" + lines(" | ", [["", *row, ""] for row in table]) + "\n"
    return text


def xlsx(tabs):
    book, out = Workbook(), io.BytesIO()
    for name, rows in tabs.items():
        tab = book.create_sheet(name)
        for row in rows:
            tab.append(row)
    book.save(out)
    return out.getvalue()


def zipped(files):
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return out.getvalue()


def ods(rows, repeats=1):
    def cell(value):
        kind = '"string"' if isinstance(value, str) else f'"float" office:value="{value}"'
        return (
            f'<table:table-cell table:number-columns-repeated="{repeats}" office:value-type={kind}>'
            f"<text:p>{value}</text:p></table:table-cell>"
        )

    start = f'<table:table-row table:number-rows-repeated="{repeats}">'
    body = "".join(f"{start}{''.join(map(cell, row))}</table:table-row>" for row in rows)
    content = (
        '<office:document-content><office:body><office:spreadsheet><table:table table:name="A">'
        f"{body}</table:table></office:spreadsheet></office:body></office:document-content>"
    )
    kind = "application/vnd.oasis.opendocument.spreadsheet"
    return zipped({"mimetype": kind, "META-INF/manifest.xml": "<m/>", "content.xml": content})


def with_ids():
    colors = [{"id": n, "name": color} for n, color in enumerate(SECTIONS)]
    cards = [
        {**dict(zip(HEADER, row, strict=True)), "color_id": n}
        for n, rows in enumerate(SECTIONS.values())
        for row in rows
    ]
    return json.dumps({"colors": colors, "data": {"cards": cards}})


TABS = {"Notes": [["Ideas"]], **{color: [HEADER, *rows] for color, rows in SECTIONS.items()}}
FORMS = {
    "tabs": lambda: lines("\t"),
    "decimal commas": lambda: lines(";").replace("1.5", "1,5"),
    "one header": lambda: lines("\t", [HEADER, *(row for row in ROWS if row != HEADER)]),
    "shouted header": lambda: lines("\t", [*ROWS[:5], [n.upper() for n in HEADER], *ROWS[6:]]),
    "moved columns": lambda: lines("\t", [*ROWS[:5], *(row[::-1] for row in ROWS[5:])]),
    "markdown": markdown,
    "a cell a line": lambda: lines("\n"),
    "indented cells": lambda: lines("\n\t"),
    "double spacing": lambda: lines("\n\n", end="\n\n"),
    "xlsx": lambda: xlsx({"Cards": ROWS}),
    "xlsx tabs": lambda: xlsx(TABS),
    "ods": lambda: ods(ROWS),
    "json": with_ids,
    "fenced json": lambda: f"```json\n// Cards\n{with_ids()}\n```\n",
    "fenced": lambda: f"```\n{lines(';')}```",
    "exponents": lambda: lines(";").replace("1.5", "1.5E+00"),
    "a total": lambda: lines(";") + "Total;6.5",
}


@pytest.fixture
def plan(bundled):
    def make(data, tab=None, **limits):
        source = Source("cards", data.encode() if isinstance(data, str) else data, tab=tab)
        return plan_import(bundled("nameless"), [source], ImportOptions(), SiteLimits(**limits))

    return make


def added(plan):
    assert plan.errors == []
    return {change.name: change.values for change in plan.added}


@pytest.mark.parametrize("form", FORMS)
def test_every_form_gives_the_same_cards(plan, form):
    assert added(plan(FORMS[form]())) == CARDS


def test_one_tab_can_be_chosen(plan):
    assert list(added(plan(xlsx(TABS), tab="blue"))) == ["Cedar", "Dogwood"]
    assert plan(xlsx(TABS), tab="Bleu").errors[0].suggestion == "Blue"


def test_a_section_under_an_unknown_title_has_no_colour(plan):
    cards = added(plan(lines("\t").replace("Blue", "Colourless")))
    assert [each.get("color") for each in cards.values()] == [("Yellow",), ("Yellow",), None, None]


def test_a_list_of_names_has_no_headings(plan):
    assert list(added(plan("name\nYellow\nAsh\n"))) == ["Yellow", "Ash"]


def test_lackey_keeps_its_quotation_marks(plan):
    (card,) = plan('Name\tSet\tImageFile\tText\nAsh\tOne\tash\t"Burn."\n').added
    assert (card.values, card.printings[0].values["image"]) == ({"text": '"Burn."'}, "ash")


def test_lackeys_file_loses_the_marks_that_a_spreadsheet_put_round_its_cells(plan):
    (card,) = plan('Name\tSet\tImageFile\tText\nAsh\tOne\tash\t"It has ""Burn.""."\n').added
    assert card.values == {"text": 'It has "Burn.".'}


def test_escaped_cells_come_back_unchanged(plan):
    texts, out = ["+2 Power", "=1", "'-1", "@all\nagain"], io.StringIO()
    rows = ([f'Bo, "the Bold" {n}', escape_cell(text)] for n, text in enumerate(texts))
    csv.writer(out).writerows([["name", "text"], *rows])
    assert [values["text"] for values in added(plan(out.getvalue())).values()] == texts


def test_a_json_list_is_not_split_again(plan):
    assert added(plan('[{"name": "Ash", "tag": ["a/b", "c"]}]')) == {"Ash": {"tag": ("a/b", "c")}}


@pytest.mark.parametrize(
    ("make", "code", "line"),
    [
        (lambda: xlsx({"A": [[], HEADER, ["Ash", 1, date(2026, 3, 2)]]}), "number_became_date", 3),
        (lambda: "name,Power/Prestige\nAsh,3/2/2026", "number_became_date", 2),
        (lambda: "name,Power/Prestige\nAsh,3", "parts_missing", 2),
        (lambda: "name;cost\nAsh;1,000", "number_ambiguous", 2),
        (lambda: lines("\n").replace("\n\n", "\n"), "cells_uneven", 12),
        (lambda: '[{"name": "Ash"},\n{"name" "Birch"}]', "sheet_bad_json", 2),
        (lambda: '[{"name": "\\ud800"}]', "not_text", None),
        (lambda: '["3", "5"]', "no_objects", None),
        (lambda: xlsx(TABS)[:900], "bad_workbook", None),
        (lambda: zipped({"notes.txt": "x"}), "bad_workbook", None),
        (lambda: zipped({"a.xml": " " * 500_000}), "zip_too_large", None),
        (lambda: ods([["x"]], repeats=16_000), "sheet_too_large", None),
        (lambda: xlsx({"A": [["name"], *[[]] * 999, {"XFD": 1}]}), "sheet_too_large", None),
    ],
)
def test_a_file_that_cannot_be_read_says_why(plan, make, code, line):
    errors = plan(make(), sheet_bytes=100_000).errors
    assert [(error.code, error.line) for error in errors] == [(code, line)]
