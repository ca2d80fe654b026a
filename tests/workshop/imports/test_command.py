import json

import pytest

from cardbase.catalogue.models import Game, Wording
from cardbase.spreadsheets.planning.options import ImportOptions
from cardbase.spreadsheets.reading.tables import Source
from cardbase.workshop.editing import editing
from cardbase.workshop.imports import importing


def numbered(prefix):
    return "id,name\n" + "".join(f"{n},{prefix} {n}\n" for n in range(1, 7))


@pytest.mark.parametrize(
    "data",
    [
        "name;cost\r\nDragón;3\r\n".encode("cp1252"),
        "name\tcost\nDragón\t3\n".encode("utf-16"),
        "\ufeffCards,\n\n Card Name , COINS\nDragón ,3.0\n,\n",
    ],
)
def test_a_sheet_reads_the_same_however_it_was_saved(sheet, cards, data):
    assert sheet(data).status == 0
    assert {name: card.values for name, card in cards().items()} == {"Dragón": {"cost": 3}}


def test_each_kind_of_cell_is_read(sheet, cards):
    result = sheet('name,Colours,tags,foil,cost,text,x\nImp,purple/R,a - b,yes,x,"+2\n""Go""",1\n')
    assert "“x” matches no field" in result.err
    assert cards()["Imp"].values == {
        "color": ("Purple", "Red"),
        "tag": ("a", "b"),
        "foil": True,
        "cost": "X",
        "text": '+2\n"Go"',
    }


def test_bad_cells_are_all_named_and_stop_the_import_unless_skipped(sheet, cards):
    text = "name,cost,color\nImp,1,Red\nOgre,abc,\nElf,,Pruple\nOrc,02-Mar,\n,1,\nA,1,Red,9\n"
    result = sheet(text)
    assert (result.status, cards()) == (2, {})
    for part in ("row 3, column “cost”", "mean “Purple”", "a date", "no name", "last column"):
        assert part in result.err
    assert json.loads(sheet(text, "--skip-bad-rows", "--json").out)["skipped_rows"] == 5
    assert list(cards()) == ["Imp"]


def test_an_unclosed_quote_swallows_no_rows(sheet):
    result = sheet('name,text\nImp,"Go\nOgre,Stay\n')
    assert result.status == 2
    assert "line 2" in result.err


def test_a_change_keeps_the_card_and_its_earlier_wording(sheet, cards):
    sheet("name,cost,text,color,rarity\nImp,1,Go,Red,Rare\n")
    before = cards()["Imp"]
    sheet("name,cost,color,rarity\nIMP,2,,Common\n")
    after = cards()["Imp"]
    assert (after.id, after.values) == (before.id, {"cost": 2, "text": "Go"})
    assert [p.id for p in after.printings] == [before.printings[0].id]
    assert after.get("rarity") == ("Common",)
    assert Wording.objects.get().values == {"cost": 1, "color": ["Red"]}


def test_a_second_run_changes_nothing(sheet, cards):
    text = "name,cost,set,art\nAño,,A,\nAno,2,B,x.png\nAño,3,B,y.png\nAño,,A,\n"
    notes = sheet(text).err
    assert "same card as “Año”" in notes
    assert "differs from row 3" in notes
    assert (cards()["Año"].number("cost"), len(cards()["Año"].printings)) == (2, 3)
    revision = Game.objects.get(slug="harbour").revision
    assert "0 added, 0 changed, 1 unchanged" in sheet(text).out
    assert Game.objects.get(slug="harbour").revision == revision


def test_a_new_name_under_an_id_is_a_rename(sheet, cards):
    sheet("id,name\n1,Imp\n2,Ogre\n")
    imp = cards()["Imp"]
    sheet("id,name\n2,Ogre\n1,Gremlin\n")
    assert (cards()["Gremlin"].id, cards()["Gremlin"].aliases) == (imp.id, ("Imp",))
    assert "another card already" in sheet("id,name\n1,Ogre\n").err


@pytest.mark.parametrize(("flag", "count"), [("--allow-renames", 6), ("--ignore-ids", 12)])
def test_many_renames_stop_until_settled(sheet, cards, flag, count):
    sheet(numbered("Imp"))
    assert sheet(numbered("Ogre")).status == 2
    assert sheet(numbered("Ogre"), flag).status == 0
    assert len(cards()) == count


def test_ids_count_only_within_their_edition(sheet, cards):
    sheet(numbered("Imp"), "--set", "edition=A")
    sheet(numbered("Ogre"), "--set", "edition=B")
    assert len(cards()) == 12


def test_add_only_adds_printings_and_lists_differences(sheet, cards):
    sheet("name,cost,set\nImp,1,A\n")
    result = sheet("name,price,set\nImp,2,B\n", "--add-only", "--map", "price=cost")
    assert "left as it is: Imp (cost 1 → 2)" in result.out
    assert (cards()["Imp"].number("cost"), cards()["Imp"].get("edition")) == (1, ("A", "B"))


def test_a_dry_run_saves_nothing(sheet, cards):
    report = json.loads(sheet("name,tribe\nImp,Elf\n", "--dry-run", "--json").out)
    assert (report["applied"], report["new_terms"], cards()) == (False, {"tribe": ["Elf"]}, {})


def test_identity_fields_tell_cards_of_one_name_apart(sheet, command, folder, bundled):
    path = folder / "game.toml"
    path.write_text('identity = ["name", "color"]' + path.read_text("utf-8"), "utf-8")
    command("load_game", folder)
    sheet("name,color,cost\nDart,Red,1\nDart,Purple,2\n")
    sheet("name,color,cost\nDart,R,5\n")
    assert sorted(card.number("cost") for card in bundled("harbour").cards) == [2, 5]
    assert "Several cards" in sheet("name,cost\nDart,3\n").err


def test_ban_lists_keep_unmatched_names_and_the_lower_limit(sheet, bundled):
    sheet("name\nGremlin\n")
    rows = ["01,Gremlin,0", "01,Gremlin,1", "01,Gremlim,1", "02,,"]
    text = "format,from,card,max\n" + "".join(f"standard,2026-01-{row}\n" for row in rows)
    assert "mean “Gremlin”" in sheet(text, using="import_banlist").err
    assert sheet(text + "standard,soon,Imp,0\n", using="import_banlist").status == 2
    limits = [each.limits for each in bundled("harbour").banlists]
    assert limits == [{"Gremlin": 0, "Gremlim": 1}, {}]


def test_a_change_made_during_the_planning_is_kept(sheet, cards, monkeypatch):
    def interrupted(game, preview):
        monkeypatch.undo()
        other = Source("other.csv", b"name,text\nImp,Go\n")
        with editing(Game.objects.get(pk=game.pk)) as edit:
            importing.add_cards(edit, [other], ImportOptions())
        importing.store_preview(game, preview)

    monkeypatch.setattr(importing, "store_preview", interrupted)
    assert "0 added, 1 changed" in sheet("name,cost\nImp,1\n").out
    assert cards()["Imp"].values == {"text": "Go", "cost": 1}
