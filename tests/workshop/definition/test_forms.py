"""What the forms rest on: comments that are kept, renames that carry, and removals that warn."""

import json

import pytest

from cardbase.catalogue.models import Game
from cardbase.workshop.definition.text import game_toml
from rules.definition import schema
from rules.definition.tables import Table
from tests.workshop.conftest import keys_in

MANAGE = "/games/harbour/manage/"
PAGE = f"{MANAGE}definition/"
LAYOUT = """format_version = 1
[[box]]
kind = "shape"
when = "rarity:Rare"  # gilded
x = 1
y = 1
width = 5
height = 5
"""


@pytest.fixture(autouse=True)
def _cards(sheet):
    assert sheet("name,type,rarity,cost\nAda,Pilot,Rare,1\nTug,Ship,Common,2\n").status == 0


def game():
    return Game.objects.get(slug="harbour")


def save(client, toml, page=PAGE):
    draft = client.get(page).context["draft"] | {"toml": toml, "step": "review"}
    reviewed = client.post(page, draft).context["draft"]
    return client.post(page, reviewed | {"step": "apply"}, follow=True)


def edited(client, *edits, route="edit"):
    values = {"toml": game_toml(game()), "edits": json.dumps(edits)}
    return client.post(f"{PAGE}{route}/", values).json()


def setting(value, *path):
    return {"op": "set", "path": path, "value": value}


def test_the_forms_set_every_key_of_a_definition(admin_client):
    tables = [each for each in vars(schema).values() if isinstance(each, type)]
    fields = (each.model_fields.items() for each in tables if issubclass(each, Table))
    wanted = {field.alias or name for each in fields for name, field in each}
    in_sentence = {"max", "exactly", "sum", "distinct", "span", "per", "share", "highest", "value"}
    found = keys_in(admin_client.get(PAGE).context["opening"]["sections"])
    assert wanted - found - in_sentence == {"format_version", "slug"}


def test_comments_outlast_forms_imports_and_an_export(admin_client, sheet, command, tmp_path):
    text = "# Ours\n" + game_toml(game()).replace("min = 2 }", "min = 2 }  # for now")
    assert "Saved." in save(admin_client, text).text
    assert game_toml(game()) == text
    save(
        admin_client,
        edited(admin_client, setting(3, "formats", "standard", "rules", "size", "min"))["text"],
    )
    assert sheet("name,color,speed\nSkiff,Green,3\n", "--extend").status == 0
    command("export_game", "harbour", tmp_path / "out")
    written = (tmp_path / "out" / "game.toml").read_text()
    assert all(part in written for part in ("# Ours", "min = 3 }  # for now", "Green", "speed"))


def test_a_renamed_term_carries_cards_rules_and_layout_and_comes_back(admin_client, cards):
    Game.objects.filter(slug="harbour").update(layout=LAYOUT)
    rule = {"allow": ["2 of rarity:rare", "type:Ship   cost>1"], "when": {"cards": "-rarity:Rare"}}
    save(
        admin_client,
        edited(admin_client, setting(rule, "formats", "standard", "rules", "a"))["text"],
    )
    before = game_toml(game())
    renamed = setting({"name": "Very rare", "aliases": ["Rare"]}, "rarities", 1)
    save(admin_client, edited(admin_client, renamed)["text"])
    rule = edited(admin_client)["tables"]["formats"]["standard"]["rules"]["a"]
    assert rule["allow"] == ['2 of rarity:"Very rare"', "type:Ship   cost>1"]
    assert rule["when"] == {"cards": '-rarity:"Very rare"'}
    assert 'when = "rarity:\\"Very rare\\""  # gilded' in game().layout
    assert cards()["Ada"].terms("rarity") == ("Very rare",)

    version = game().earlier_versions.get(of="definition", text=before)
    save(admin_client, admin_client.get(f"{MANAGE}versions/{version.pk}/").context["toml"])
    assert (cards()["Ada"].terms("rarity"), game().layout) == (("Rare",), LAYOUT)


def test_a_removal_says_what_it_affects_and_saves_nothing(admin_client):
    removal, revision = {"op": "remove", "path": ["fields", "cost"]}, game().revision
    assert "Cards that have one: 2" in edited(admin_client, removal, route="removal")["effects"][0]
    rule = setting({"sum": "cost", "max": 9}, "formats", "standard", "rules", "price")
    assert "price" in edited(admin_client, rule, removal, route="removal")["broken"][0]
    assert game().revision == revision


def test_a_wrong_value_comes_back_under_its_key(admin_client):
    (problem,) = edited(admin_client, setting("#12", "colors", 0, "hex"))["problems"]
    assert problem["key"] == "colors[1].hex"


@pytest.mark.parametrize("slug", ["nameless", "myl", "race-battle", "mythalix"])
def test_opening_and_saving_a_bundled_game_changes_nothing(admin_client, slug):
    page, before = f"/games/{slug}/manage/definition/", Game.objects.get(slug=slug)
    assert "nothing to change" in save(admin_client, game_toml(before), page).text
    assert Game.objects.get(slug=slug).revision == before.revision
