"""The command uses the choices that a game remembers."""

from cardbase.catalogue.models import Game

TABLE = "Bird,Price,Fee,color\nGull,1,5,Violet\n"


def remember(**choices):
    Game.objects.filter(slug="harbour").update(import_choices=choices)


def test_the_command_uses_the_choices_of_the_preview_and_says_so(preview, sheet, cards):
    shown = preview(TABLE).choose({"column:Bird": "name", "column:Price": "cost"})
    shown.choose({"term:color:Violet": "Purple"}).apply()
    result = sheet(TABLE.replace("Gull", "Tern"))
    assert "--map Bird=name; --map Price=cost; --map-term color:Violet=Purple" in result.err
    assert cards()["Tern"].values == {"cost": 1, "color": ("Purple",)}
    assert "No column holds the card's name" in sheet(TABLE, "--ignore-remembered").err


def test_flags_win_and_only_their_columns_must_exist(sheet, cards):
    columns = {"Bird": "name", "Price": "cost", "Gone": "text"}
    remember(columns=columns, constants={"edition": "One"}, terms={"color": {"Violet": "Purple"}})
    flags = ("--map", "Fee=Coins", "--set", "Set=Two", "--map-term", "Colour:violet=Red")
    assert sheet(TABLE, *flags).status == 0
    gull = cards()["Gull"]
    assert (gull.values, gull.get("edition")) == ({"cost": 5, "color": ("Red",)}, ("Two",))
    assert "no column “Gone”" in sheet(TABLE, "--map", "Gone=text").err


def test_a_sheet_without_a_header_is_read_so_again(sheet, cards, preview):
    remember(headerless=True, columns={"Column 1": "name", "Column 2": "text"})
    assert "2 added" in sheet("Title,Effect\nGull,Fly\n").out
    assert cards()["Title"].get("text") == "Effect"
    shown = preview("name,text\nTern,Dive\n")
    assert "1 added" in shown.choose({"header": ""}).apply()


def test_misshapen_choices_are_dropped(sheet, preview):
    remember(columns=["name"], terms={"color": 3}, apart="x", blocks={"A": None}, address=7)
    assert sheet("name\nGull\n").status == 0
    assert "1 added" in preview("name\nTern\n").apply()


def test_a_column_of_two_fields_stays_mapped_on_the_preview(game):
    tide = game("Name,Attack,Health\nGull,1,2\n")
    Game.objects.filter(slug="tide").update(import_choices={"columns": {"AH": "attack/health"}})
    assert "1 changed" in tide.preview("Name,AH\nGull,3/2\n").apply()
    assert tide.cards["Gull"].values == {"attack": 3, "health": 2}
