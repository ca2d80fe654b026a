import errno
import re

import pytest

from cardbase.accounts.models import User
from cardbase.backups import writing
from cardbase.catalogue import snapshots
from cardbase.catalogue.models import Game
from cardbase.workshop.folders.bundled import install_bundled_games
from decks.models import Deck
from decks.store.changes import create_deck

PAGE = "/games/race-battle/manage/delete/"


@pytest.fixture
def game(db, own_cache, monkeypatch, settings, tmp_path):
    """A real backup cannot be made inside a test's transaction. The slow test makes one."""
    settings.DATA_DIR = tmp_path
    monkeypatch.setattr(writing, "write_backup", lambda path, temporary: path.touch())
    game = Game.objects.get(slug="race-battle")
    example = next(iter(snapshots.snapshot_of(game).examples.values()))
    for keeper in (User.objects.create(username="player"), "visitor"):
        create_deck(keeper, game, "Mine", "", example.deck)
    return game


def confirm(client, name):
    form = {"key": client.get(PAGE).context["key"], "name": name}
    return lambda: client.post(PAGE, form, follow=True)


def test_a_game_goes_with_its_decks_and_stays_gone(admin_client, game, command, tmp_path):
    assert "2 decks are deleted" in admin_client.get(PAGE).text
    click = confirm(admin_client, game.name.upper())
    first, second = click(), click()
    zipped, site = sorted((tmp_path / "backups").iterdir())
    assert all(str(path) in page.text for path in (zipped, site) for page in (first, second))
    install_bundled_games()
    assert not Game.objects.filter(slug=game.slug)
    assert not Deck.objects.exists()
    assert snapshots.last_reading(game) is None
    assert admin_client.get(PAGE).status_code == 404
    assert "Added" in command("load_game", zipped).out


def test_only_the_owner_deletes_and_only_by_name(client, admin_client, game):
    game.editors.add(editor := User.objects.create(username="editor"))
    client.force_login(editor)
    assert client.post(PAGE, {"key": "a" * 32, "name": game.name}).status_code == 403
    assert PAGE not in client.get("/games/race-battle/manage/people/").text
    assert PAGE in admin_client.get("/games/race-battle/manage/people/").text
    assert confirm(admin_client, "yes")().status_code == 400
    assert Deck.objects.count() == 2


def fill_disk(path, temporary):
    raise OSError(errno.ENOSPC, "No space left on device", str(path))


def edit_meanwhile(path, temporary):
    Game.objects.update(description="Newer than the backup.")


@pytest.mark.parametrize(
    ("backup", "cause"), [(fill_disk, "No space left"), (edit_meanwhile, "the game changed")]
)
def test_no_backup_no_deletion(admin_client, game, monkeypatch, backup, cause):
    monkeypatch.setattr(writing, "write_backup", backup)
    assert re.search(f"Nothing was deleted.*{cause}", confirm(admin_client, game.name)().text)
    assert Deck.objects.filter(game=game).count() == 2


@pytest.mark.slow
def test_a_deleted_game_comes_back_from_either_backup(own_site, open_page):
    script = (
        "from cardbase.accounts.models import User; from cardbase.catalogue.models import Game;"
        "from decks.store.changes import create_deck;"
        "user = User.objects.create_superuser('ada', password='harbour-lights');"
        "Game.objects.filter(slug='myl').update(name='Myl', private=True);"
        "create_deck(user, Game.objects.get(slug='myl'), 'Mine')"
    )
    own_site.succeed("shell", "--no-imports", "-c", script)
    with own_site.serving():
        page = open_page(own_site)
        page.goto("/accounts/sign-in/?next=/games/myl/manage/delete/")
        page.fill("[name=username]", "ada")
        page.fill("[name=password]", "harbour-lights")
        page.keyboard.press("Enter")
        page.get_by_label("to confirm").fill("Myl")
        page.get_by_role("button", name="Back up and delete").dblclick()
        page.get_by_text("Myl is deleted.").wait_for()
        zipped, site = sorted((own_site.folder / "backups").iterdir())
        assert own_site.run("export_cards", "myl").returncode == 2
        page.goto("/load-game/")
        page.set_input_files("#file", zipped)
        page.get_by_role("button", name="Read the zip").click()
        page.get_by_role("button", name="Load the game").dblclick()
        page.get_by_role("link", name="Open the game").click()
        assert open_page(own_site).goto("/games/myl/").status == 404
    own_site.succeed("restore", site, "--force")
    script = "from decks.models import Deck; print(Deck.objects.get().game.slug)"
    assert own_site.succeed("shell", "--no-imports", "-c", script).stdout == "myl\n"
