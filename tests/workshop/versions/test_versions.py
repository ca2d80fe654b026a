from dataclasses import replace

import pytest

from cardbase.catalogue.models import Game
from cardbase.workshop.definition import drafts as definitions
from cardbase.workshop.definition.text import game_toml
from cardbase.workshop.layouts import drafts as layouts
from tests.workshop.conftest import GAME

MANAGE = "/games/harbour/manage/"
LAYOUT = 'format_version = 1\n[[box]]\nkind = "text"\nx = 5\ny = 5\nwidth = 50\nheight = 9\n'
LAYOUT += 'text = "{cost}"\n'


@pytest.fixture
def game(sheet):
    assert sheet("name,type,color,cost\nSkiff,Ship,Purple,3\n").status == 0
    return Game.objects.get(slug="harbour")


def define(game, text):
    definitions.apply_draft(game, text, "", definitions.fingerprint(game))


def lay_out(game, text):
    layouts.save_draft(game, text, layouts.fingerprint(game))


def open_version(client, of, number=0):
    version, _parts = client.get(f"{MANAGE}versions/?of={of}").context["rows"][number]
    return client.get(f"{MANAGE}versions/{version.pk}/")


def test_making_a_game_and_importing_its_cards_leave_no_version(game):
    assert not game.earlier_versions.exists()


def test_each_save_keeps_what_it_replaced_and_says_what_changed(game, admin_client):
    define(game, game_toml(game).replace("min = 2", "min = 3"))
    define(game, game_toml(game).replace("Coins", "Gold"))
    rows = admin_client.get(MANAGE + "versions/").context["rows"]
    assert [parts for _version, parts in rows] == [["Fields"], ["Formats and deck rules"]]


def test_loading_the_folder_again_keeps_what_the_site_had(game, command, folder):
    define(game, GAME.replace("Coins", "Gold"))
    assert command("load_game", folder).status == 0
    assert "Gold" in game.earlier_versions.first().text


def test_a_definition_is_restored_through_its_review(game, admin_client):
    before = game_toml(game)
    define(game, GAME.replace("min = 2", "min = 3"))
    shown = open_version(admin_client, "definition").context
    form = {"toml": shown["toml"], "base": shown["base"]}
    review = admin_client.post(MANAGE + "definition/", form | {"step": "review"})
    admin_client.post(MANAGE + "definition/", review.context["draft"] | {"step": "apply"})
    game.refresh_from_db()
    assert game_toml(game) == before
    assert "min = 3" in game.earlier_versions.first().text


def test_a_double_click_restores_a_layout_once(game, admin_client):
    lay_out(game, LAYOUT)
    page = open_version(admin_client, "layout")
    assert len(set(page.context["faces"])) == 2
    for _ in range(2):
        answer = admin_client.post(page.request["PATH_INFO"], {"base": page.context["base"]})
        assert answer.status_code == 302
    game.refresh_from_db()
    assert game.layout == ""
    assert [each.text for each in game.earlier_versions.all()] == [LAYOUT, ""]


def test_restoring_never_replaces_a_layout_that_was_not_shown(game, admin_client):
    lay_out(game, LAYOUT)
    page = open_version(admin_client, "layout")
    lay_out(game, theirs := LAYOUT.replace("x = 5", "x = 6"))
    answer = admin_client.post(page.request["PATH_INFO"], {"base": page.context["base"]})
    game.refresh_from_db()
    assert (answer.status_code, game.layout) == (409, theirs)


def test_a_layout_that_names_a_removed_field_says_so(game, admin_client):
    lay_out(game, LAYOUT)
    lay_out(game, "")
    define(game, GAME.replace("cost =", "price ="))
    page = open_version(admin_client, "layout")
    assert "cost" in page.context["mistakes"][0]
    assert admin_client.post(page.request["PATH_INFO"]).status_code == 400


def test_the_oldest_versions_go_first(game, settings):
    settings.LIMITS = replace(settings.LIMITS, kept_versions=2)
    for size in (3, 4, 5, 6):
        define(game, GAME.replace("min = 2", f"min = {size}"))
    assert [each.text.split("min = ")[1][0] for each in game.earlier_versions.all()] == ["5", "4"]
