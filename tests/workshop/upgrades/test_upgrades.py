import html
import shutil
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest

from cardbase.catalogue.models import Game
from cardbase.workshop.art.uploads import upload_art
from cardbase.workshop.definition.text import game_toml
from cardbase.workshop.folders import bundled as bundle
from cardbase.workshop.folders.bundled import GAMES_FOLDER, install_bundled_games
from cardbase.workshop.upgrades import offers
from cardbase.workshop.upgrades.baselines import file_marks
from decks.store.changes import apply_change, create_deck
from decks.store.steps import Add
from tests.sites import Site
from tests.workshop.conftest import GAME, png

PAGE, MANAGE = "/games/harbour/manage/update/", "/games/harbour/manage/import/"
ASKING = "See the difference, and choose"
SAMPLES = "id,name,cost,edition\nS1,Ada,1,Sample\nS2,Tug,2,Sample\nS3,Skiff,3,Sample\n"
STRICTER = GAME.replace("min = 2", "min = 3")


def harbour():
    return Game.objects.get(slug="harbour")


@pytest.fixture
def release(db, folder, monkeypatch):
    """Makes Harbour the one bundled game. `release(files)` changes its folder, and starts."""
    monkeypatch.setattr(bundle, "GAMES_FOLDER", folder.parent)
    (folder.parent / "order.txt").write_text("")
    (folder / "decks").mkdir()

    def start(files):
        for path, text in files.items():
            (folder / path).write_text(text) if text else (folder / path).unlink()
        install_bundled_games()

    start({"cards.csv": SAMPLES, "rules.md": "Sail.", "decks/old.txt": "2 Ada"})
    return start


@pytest.fixture
def edit(admin_client):
    """Save the definition page, as a browser sends it."""

    def save(old="", new="", how_to_play="Sail."):
        address = "/games/harbour/manage/definition/"
        draft = admin_client.get(address).context["draft"]
        toml = draft["toml"].replace(old, new).replace("\n", "\r\n")
        form = {"toml": toml, "how_to_play": how_to_play, "reviewed": draft["base"]}
        assert admin_client.post(address, form | {"step": "apply"}).status_code == 302

    return save


def choose(client, choice, reviewed=None):
    reviewed = reviewed or client.get(PAGE).context["reviewed"]
    return client.post(PAGE, {"choice": choice, "reviewed": reviewed}, follow=True).text


def test_an_unedited_game_follows_and_keeps_what_the_site_added(
    release, sheet, cards, edit, admin_client, admin_user, tmp_path, django_assert_num_queries
):
    edit()
    sheet("name,cost,edition,tag\nFerry,4,First,Big\nSkiff,9,Sample,\n")
    sheet("format,from,card,max\nstandard,2020-01-01,Tug,1\n", using="import_banlist")
    (tmp_path / "picture").write_bytes(png())
    upload_art(harbour(), [("Tug.png", tmp_path / "picture")], "art")
    deck = create_deck(admin_user, harbour(), "Fleet")
    apply_change(deck, [Add(card=cards()["Ada"].id)])
    ada, art = cards()["Ada"].id, cards()["Tug"].printings[0].art
    rows = (
        "S1,Ida,1,Sample\nS2,Tug,5,Sample\nS3,Skiff,6,Sample\nS4,Ferry,7,Sample\nS5,Raft,8,Sample\n"
    )
    release(
        {
            "game.toml": STRICTER.replace('tag = "terms"', ""),
            "cards.csv": f"id,name,cost,edition\n{rows}",
            "rules.md": "Row.",
            "decks/old.txt": "",
            "decks/new.txt": "3 Tug",
        }
    )
    costs = {name: card.get("cost") for name, card in cards().items()}
    assert costs == {"Ida": 1, "Tug": 5, "Skiff": 9, "Ferry": 4, "Raft": 8}
    assert (cards()["Ferry"].get("tag"), cards()["Tug"].printings[0].art) == (("Big",), art)
    assert art
    assert [entry.card_id for entry in deck.entries.all()] == [ada] == [cards()["Ida"].id]
    game = harbour()
    assert list(game.banlists.values_list("entries__name", "entries__max")) == [("Tug", 1)]
    assert (game.how_to_play, [each.slug for each in game.example_decks.all()]) == ("Row.", ["new"])
    assert "min = 3" in game_toml(game)
    assert ASKING not in admin_client.get(MANAGE).text
    with django_assert_num_queries(1):
        install_bundled_games()
    release({"game.toml": GAME, "cards.csv": SAMPLES + "S5,Raft,2,Sample\n"})
    assert [cards()[name].get("cost") for name in ("Tug", "Skiff", "Raft")] == [2, 9, 2]
    assert "min = 2" in game_toml(harbour())


def test_hidden_samples_stay_hidden_and_get_no_company(release, sheet, cards):
    sheet("name\nFerry\n", "--hide-samples")
    release({"cards.csv": SAMPLES.replace("Tug,2", "Tug,5") + "S4,Raft,8,Sample\n"})
    assert [name for name, card in cards().items() if not card.retired] == ["Ferry"]


def test_editors_see_the_difference_and_take_it(release, edit, admin_client, admin_user, cards):
    edit("Coins", "Pearls", "Our own way.")
    deck = create_deck(admin_user, harbour(), "Fleet")
    apply_change(deck, [Add(card=cards()[name].id) for name in ("Ada", "Tug")])
    revision = harbour().revision
    release({"game.toml": STRICTER})
    assert ASKING in admin_client.get(MANAGE).text
    page = admin_client.get(PAGE)
    for words in ("min = 3", "Pearls", "edited here: game.toml.", "files stay: rules.md."):
        assert words in html.unescape(page.text)
    assert "1 deck turns illegal" in admin_client.get("/games/harbour/manage/impact/update/").text
    assert harbour().revision == revision
    for _click in range(2):
        assert "No update is waiting" in choose(admin_client, "take", page.context["reviewed"])
    assert "min = 3" in game_toml(harbour())
    assert harbour().how_to_play == "Our own way."
    release({"rules.md": "Row."})
    assert "edited here: rules.md." in admin_client.get(PAGE).text


def test_editors_who_keep_theirs_are_asked_again_only_for_a_later_version(
    release, edit, admin_client
):
    edit("Coins", "Pearls")
    release({"game.toml": STRICTER})
    assert "Take the update" in choose(admin_client, "keep")
    release({})
    assert ASKING not in admin_client.get(MANAGE).text
    assert "Pearls" in game_toml(harbour())
    release({"rules.md": "Row."})
    assert ASKING in admin_client.get(MANAGE).text
    choose(admin_client, "take")
    assert ("min = 3" in game_toml(harbour()), harbour().how_to_play) == (True, "Row.")


def test_an_edit_after_the_review_is_never_replaced_unseen(release, edit, admin_client):
    edit("Coins", "Pearls")
    release({"game.toml": STRICTER})
    reviewed = admin_client.get(PAGE).context["reviewed"]
    edit("Pearls", "Shells")
    assert "Look again" in choose(admin_client, "take", reviewed)
    assert "Shells" in game_toml(harbour())


def test_nobody_is_asked_about_an_update_that_changes_nothing(release, edit, admin_client):
    edit("min = 2", "min = 3")
    release({"game.toml": f"# A comment.\n{GAME}"})
    assert ASKING not in admin_client.get(MANAGE).text
    release({"game.toml": STRICTER})
    assert ASKING not in admin_client.get(MANAGE).text
    release({"game.toml": GAME})
    assert "min = 2" in game_toml(harbour())


def test_an_update_that_does_not_fit_changes_nothing(release, admin_client, caplog):
    revision = harbour().revision
    release({"game.toml": STRICTER, "cards.csv": SAMPLES.replace("Tug,2", "Tug,many")})
    assert harbour().revision == revision
    assert "harbour was not updated" in caplog.text
    page = admin_client.get(PAGE).text
    assert ("“many” is not a number" in page, "Take the update" in page) == (True, False)
    assert "“many” is not a number" in choose(admin_client, "take")
    assert harbour().revision == revision


def test_a_fault_stops_no_start_and_the_next_one_tries_again(release, monkeypatch, caplog):
    def fail(edit, *_):
        edit.put(edit.game, how_to_play="Half.")
        raise OSError("No space left")

    with monkeypatch.context() as broken:
        broken.setattr(offers, "write_update", fail)
        release({"rules.md": "Row."})
    assert (harbour().how_to_play, "No space left" in caplog.text) == ("Sail.", True)
    release({})
    assert harbour().how_to_play == "Row."


def test_a_deleted_game_stays_gone_and_its_slug_is_the_sites(release, command, folder):
    harbour().delete()
    release({"rules.md": "Row."})
    assert not Game.objects.filter(slug="harbour")
    command("load_game", folder)
    release({"rules.md": "Paddle."})
    assert harbour().how_to_play == "Row."


def test_an_update_knows_every_bundled_file():
    for folder in (path.parent for path in GAMES_FOLDER.glob("*/game.toml")):
        paths = {path.relative_to(folder).as_posix() for path in folder.rglob("*.*")}
        assert paths == file_marks(folder).keys()


LATER_RELEASE = """
import pathlib
from cardbase.hosting.startup import prepare_site
from cardbase.workshop.folders import bundled
bundled.GAMES_FOLDER = pathlib.Path({games!r})
prepare_site()
"""


@pytest.mark.slow
def test_a_site_of_the_first_release_follows_once_however_many_start(tmp_path):
    """The zip holds the database that release 0.1.0 makes at its first start."""
    site = Site(tmp_path / "data")
    shutil.unpack_archive(Path(__file__).with_name("first-release.zip"), site.folder)
    games = shutil.copytree(GAMES_FOLDER, tmp_path / "games")
    for path in games.glob("*/rules.md"):
        path.write_text("Later rules.")
    sheet = games / "race-battle" / "cards.csv"
    sheet.write_bytes(sheet.read_bytes().replace(b"Cog Hound", b"Cog Wolf"))

    def sql(statement):
        with closing(sqlite3.connect(site.folder / "cardbase.sqlite3")) as database, database:
            return database.execute(statement).fetchall()

    sql("UPDATE catalogue_game SET description = 'Ours.' WHERE slug = 'myl'")
    start = ("shell", "--no-imports", "-c", LATER_RELEASE.format(games=str(games)))
    with ThreadPoolExecutor() as pool:
        said = "".join(pool.map(lambda _: site.succeed(*start).stderr, range(2)))
    assert (said.count("myl has an update"), "not updated" in said) == (1, False)
    updated = sql("SELECT slug FROM catalogue_game WHERE how_to_play = 'Later rules.'")
    assert sorted(updated) == [("mythalix",), ("nameless",), ("race-battle",)]
    assert sql("""SELECT count(*) FROM catalogue_wording WHERE "values" LIKE '%Cog H%'""") == [(1,)]
