import html
import zipfile
from dataclasses import replace
from io import BytesIO

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from cardbase.accounts.models import User
from cardbase.catalogue.models import Game
from tests.workshop.conftest import GAME, png

PAGE = "/load-game/"
FILES = {"game.toml": GAME, "cards.csv": "name,art\nTug,a.png\nAda,\n", "art/a.png": png()}


@pytest.fixture(autouse=True)
def editor(db, client, own_cache):
    user = User.objects.create(username="editor")
    Game.objects.get(slug="myl").editors.add(user)
    client.force_login(user)
    return user


def upload(client, files=FILES):
    with zipfile.ZipFile(out := BytesIO(), "w") as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return client.post(PAGE, {"file": SimpleUploadedFile("h.zip", out.getvalue())}, follow=True)


def choose(page, **values):
    return page.client.post(page.request["PATH_INFO"], values, follow=True)


def names(slug="harbour"):
    return sorted(Game.objects.get(slug=slug).cards.values_list("name", flat=True))


def test_a_zip_is_shown_and_then_loaded_once(client, editor):
    assert PAGE in client.get("/").text
    page = upload(client, FILES | {"site.toml": "private = true", "decks/a.txt": "2 Tugg"})
    assert all(
        text in page.text for text in ("Harbour", "Cards: 2", "Pictures: 1", "stays private")
    )
    assert not Game.objects.filter(slug="harbour")
    for done in (choose(page, slug="harbour"), choose(page, slug="twice")):
        assert all(text in done.text for text in ("Harbour is loaded", "Tugg", "/games/harbour/"))
    assert "Harbour is loaded" in client.get(page.request["PATH_INFO"]).text
    game = Game.objects.get(name="Harbour")
    assert (game.private, list(game.editors.all()), names()) == (True, [editor], ["Ada", "Tug"])


def test_somebody_elses_game_is_never_replaced(client, sheet):
    theirs = Game.objects.get(slug="harbour")
    page = upload(client)
    assert 'value="harbour-2"' in page.text
    assert 'name="replace"' not in page.text
    assert "already a game" in choose(page, slug="harbour").text
    assert "is loaded" not in choose(page, replace=theirs.pk).text
    assert "is loaded" not in choose(page, slug="No good").text
    choose(page, slug="harbour-2", private="on")
    assert Game.objects.get(slug="harbour").revision == theirs.revision
    assert (Game.objects.get(slug="harbour-2").private, names("harbour-2")) == (
        True,
        ["Ada", "Tug"],
    )


def test_ones_own_game_is_replaced_only_on_request(client, sheet, editor):
    Game.objects.filter(slug="harbour").update(private=True)
    (own := Game.objects.get(slug="harbour")).editors.add(editor)
    page = upload(client)
    choose(page, slug="harbour")
    assert names() == []
    choose(page, replace=own.pk)
    assert (Game.objects.get(pk=own.pk).private, names()) == (True, ["Ada", "Tug"])


def test_many_renames_need_the_checkbox(client, sheet, editor):
    sheet("id,name\n" + "".join(f"{n},Old {n}\n" for n in range(6)))
    (own := Game.objects.get(slug="harbour")).editors.add(editor)
    rows = "id,name\n" + "".join(f"{n},New {n}\n" for n in range(6))
    page = upload(client, FILES | {"cards.csv": rows})
    assert "choose “Allow renames”" in choose(page, replace=own.pk).text
    choose(page, replace=own.pk, allow_renames="on")
    assert names() == [f"New {n}" for n in range(6)]


@pytest.mark.parametrize(
    ("files", "error"),
    [
        ({"cards.csv": "name"}, "h.zip: There is no game.toml"),
        (FILES | {"../x": ""}, "h.zip: The path"),
        (FILES | {"game.toml": "["}, "game.toml"),
        (FILES | {"cards.csv": "name,cost\nTug,abc"}, "cards.csv, row 2, column “cost”"),
        (FILES | {"banlists.csv": "format,from,card,max\nx,y,,"}, "banlists.csv, row 2"),
        (FILES | {"art/big.png": bytes(5_000)}, "h.zip: "),
    ],
)
def test_a_faulty_zip_is_refused_with_the_place(client, settings, files, error):
    settings.LIMITS = replace(settings.LIMITS, zip_bytes=5_000)
    page = upload(client, files)
    assert page.status_code == 400
    assert error in html.unescape(page.text)
    assert not list(settings.CACHE_DIR.rglob("*.zip"))


def test_a_bad_picture_loads_nothing(client):
    assert "art/a.png: " in choose(upload(client, FILES | {"art/a.png": "?"}), slug="harbour").text
    assert not Game.objects.filter(slug="harbour")


def test_the_pages_are_for_editors_and_an_upload_is_ones_own(client, admin_client):
    address = upload(client).request["PATH_INFO"]
    assert admin_client.get(address).status_code == 404
    assert client.post(PAGE, {"file": SimpleUploadedFile("a.zip", b"no")}).status_code == 400
    Game.objects.get(slug="myl").editors.clear()
    assert (client.get(PAGE).status_code, client.get(address).status_code) == (403, 403)
