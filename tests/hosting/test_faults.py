import copy
import json
import os
import secrets
import shutil
import signal
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from urllib.parse import urlsplit

import psycopg
import pytest
import requests
from PIL import Image

from tests.hosting.test_face_workers import wait_until
from tests.sites import Site
from tests.visitors import Visitor

pytestmark = [pytest.mark.slow, pytest.mark.skipif(sys.platform != "linux", reason="needs Linux")]

SHEET = "name,type,cost\n" + "".join(f"Newcomer {n},Creature,{n % 7}\n" for n in range(3000))
GAMES = ("nameless", "myl", "race-battle", "mythalix")


def dying(site, nth, text):
    doomed = copy.copy(site)
    doomed.entry = [sys.executable, str(Path(__file__).with_name("dying.py")), str(nth), text]
    return doomed


def count(site, game, query=""):
    return json.loads(site.succeed("search", game, query, "--json", "--limit", "1").stdout)["count"]


def sizes(site):
    with site.serving():
        visitor = Visitor(site.url)
        return [visitor.get(f"/api/v1/games/{game}/cards/").json()["count"] for game in GAMES]


@pytest.fixture(scope="module")
def whole_sizes(site):
    return [Visitor(site.url).get(f"/api/v1/games/{g}/cards/").json()["count"] for g in GAMES]


def test_a_first_start_that_is_killed_is_finished_by_the_next(empty_site, whole_sizes):
    for moment in (
        (1, 'CREATE TABLE "catalogue_card"'),
        (14, 'INSERT INTO "django_migrations"'),
        (2, 'INTO "catalogue_printing"'),
    ):
        assert dying(empty_site, *moment).run("search", "myl", "").returncode == -signal.SIGKILL
    assert sizes(empty_site) == whole_sizes


def test_two_first_starts_at_once_make_one_site(empty_site, whole_sizes):
    with ThreadPoolExecutor() as pool:
        assert list(pool.map(count, [empty_site] * 2, GAMES)) == whole_sizes[:2]
    assert sizes(empty_site) == whole_sizes


def test_a_kill_leaves_no_half_of_an_import_or_an_edit(empty_site, tmp_path):
    site, sheet = empty_site, tmp_path / "new.csv"
    sheet.write_text(SHEET)
    before = count(site, "nameless")
    killed = dying(site, 1, 'INTO "catalogue_printing"').run("import_cards", "nameless", sheet)
    assert (killed.returncode, count(site, "nameless")) == (-signal.SIGKILL, before)
    site.succeed("import_cards", "nameless", sheet)
    assert count(site, "nameless") == before + 3000

    with dying(site, 3, 'INSERT INTO "decks_change"').serving() as doomed:
        player = Visitor(doomed.url)
        deck, (saved, cut_off, *_) = player.start_deck(), player.card_ids()
        assert player.add(deck, saved).ok
        with pytest.raises(requests.ConnectionError):
            player.add(deck, cut_off, "again")
    with site.serving():
        player.url = site.url
        assert player.counts(deck) == {saved: 1}
        assert all(player.add(deck, cut_off, "again").ok for _ in range(2))
        assert player.counts(deck) == {saved: 1, cut_off: 1}


def test_a_full_disk_refuses_writes_serves_reads_and_recovers(own_site):
    import resource

    def let_files_grow_to(size):
        resource.prlimit(own_site.process.pid, resource.RLIMIT_FSIZE, (size, unlimited))

    unlimited = resource.RLIM_INFINITY
    with own_site.serving():
        player = Visitor(own_site.url)
        deck, (first, second, *_) = player.start_deck(), player.card_ids()
        assert player.add(deck, first).ok
        card = player.get(f"/api/v1/games/nameless/cards/{first}/").json()
        let_files_grow_to(4096)
        refused = player.add(deck, second, "retried")
        assert (refused.status_code, "was not saved" in refused.text) == (503, True)
        printed = player.get("/games/nameless/print/box/")
        assert "cannot write to its disk" in printed.text
        assert player.counts(deck) == {first: 1}
        assert player.get(card["page_url"]).ok
        assert player.get(card["printings"][0]["face_urls"]["240"]).content[8:12] == b"WEBP"
        let_files_grow_to(unlimited)
        assert player.add(deck, second, "retried").ok
        assert player.counts(deck) == {first: 1, second: 1}
    assert "Free some space" in own_site.log.read_text()
    assert "Traceback" not in own_site.log.read_text()


def test_a_command_on_a_full_disk_says_so_and_changes_nothing(own_site, tmp_path):
    (sheet := tmp_path / "new.csv").write_text(SHEET)
    many = "name,text\n" + "".join(f"Card {n},{secrets.token_hex(30)}\n" for n in range(2000))
    (tmp_path / "many.csv").write_text(many)
    own_site.succeed("import_cards", "myl", tmp_path / "many.csv")
    before, cramped = count(own_site, "nameless"), copy.copy(own_site)
    cramped.entry = ["prlimit", "--fsize=40000", *own_site.entry]
    (earlier := tmp_path / "out").mkdir()
    for name in ("site.zip", "box.pdf", "game.zip"):
        (earlier / name).write_text("an earlier file")
    for command in (
        ("import_cards", "nameless", sheet),
        ("backup", earlier / "site.zip"),
        ("print_cards", "nameless", "--box", "-o", earlier / "box.pdf"),
        ("export_game", "myl", earlier / "game.zip"),
    ):
        result = cramped.run(*command)
        assert (result.returncode, "Free some space" in result.stderr) == (2, True), result.stderr
    assert count(own_site, "nameless") == before
    assert [path.read_text() for path in earlier.iterdir()] == ["an earlier file"] * 3


def test_a_print_that_fills_the_disk_says_so_and_leaves_no_file(own_site):
    own_site.entry = ["prlimit", "--fsize=1000000", *own_site.entry]
    with own_site.serving():
        order = {"box": True, "form": "images"}
        job = requests.post(f"{own_site.url}/api/v1/games/myl/print/", order, timeout=60).json()
        wait_until(lambda: requests.get(job["url"], timeout=60).json()["state"] == "failed")
        assert "cannot write to its disk" in requests.get(job["url"], timeout=60).text
    assert [path.name for path in own_site.folder.glob("cache/jobs/*/*")] == ["state.json"]
    assert "Free some space" in own_site.log.read_text()


def test_a_stopped_backup_leaves_no_partial_file(own_site, tmp_path):
    (folder := tmp_path / "out").mkdir()
    doomed = dying(own_site, 1, 'FROM "catalogue_printing"')
    assert doomed.run("backup", folder / "site.zip").returncode == -signal.SIGKILL
    [partial] = folder.iterdir()
    os.utime(partial, (0, 0))
    doomed.env = doomed.env | {"DYING_SIGNAL": "SIGTERM"}
    assert doomed.run("backup", folder / "site.zip").returncode == 128 + signal.SIGTERM
    assert not list(folder.iterdir())


@pytest.mark.parametrize("locked", [".", "cardbase.sqlite3"])
def test_a_read_only_disk_is_explained(own_site, tmp_path, locked):
    (sheet := tmp_path / "new.csv").write_text(SHEET)
    if os.geteuid() == 0:  # Root would write regardless.
        own_site.entry[:0] = ["setpriv", "--bounding-set=-dac_override"]
    (own_site.folder / locked).chmod(0o500)
    result = own_site.run("import_cards", "nameless", sheet)
    assert (result.returncode, "Mend its permissions" in result.stderr) == (2, True), result.stderr


@pytest.mark.parametrize("spoil", [Path.unlink, lambda path: path.write_bytes(b"\xff\xd8 no more")])
def test_lost_art_is_named_and_the_card_still_shows_and_prints(own_site, tmp_path, spoil):
    (game := tmp_path / "game" / "art").mkdir(parents=True)
    Image.new("RGB", (750, 550), "teal").save(game / "imp.jpg")
    (game.parent / "cards.csv").write_text("name,art\nImp,imp.jpg\n")
    (game.parent / "game.toml").write_text('format_version = 1\nslug = "tiny"\nname = "Tiny"\n')
    own_site.succeed("load_game", game.parent)
    (stored,) = (own_site.folder / "media").rglob("*.jpg")
    spoil(stored)
    printed = own_site.succeed("print_cards", "tiny", "--box", "-o", tmp_path / "box.pdf")
    assert "imp.jpg" in printed.stderr
    with own_site.serving():
        visitor = Visitor(own_site.url)
        (card,) = visitor.get("/api/v1/games/tiny/cards/").json()["results"]
        face = card["printings"][0]["face_urls"]["240"]
        without_art = visitor.get(face)
        assert without_art.content[8:12] == b"WEBP"
        assert "immutable" not in without_art.headers["Cache-Control"]
        own_site.succeed("load_game", game.parent)
        assert visitor.get(face).content != without_art.content


def test_the_site_outlives_its_database_going_away(new_postgres, tmp_path):
    url = new_postgres()
    name = urlsplit(url).path[1:]
    with (
        Site(tmp_path / "data", DATABASE_URL=url).serving() as site,
        psycopg.connect(os.environ["DATABASE_URL"], autocommit=True) as server,
    ):
        player = Visitor(site.url)
        deck, (first, second, *_) = player.start_deck(), player.card_ids()
        assert player.add(deck, first).ok
        server.execute(f"ALTER DATABASE {name} ALLOW_CONNECTIONS false")
        ending = "SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity WHERE datname = %s"
        server.execute(ending, [name])
        answers = [player.get(path) for path in ("/", "/decks/", "/api/v1/games/", "/healthz")]
        answers.append(player.add(deck, second, "retried"))
        assert [answer.status_code for answer in answers] == [503] * 5
        assert "Try again in a minute" in answers[0].text
        assert answers[2].json()["errors"][0]["code"] == "unavailable"
        assert player.get("/no/such/page/").status_code in (404, 503)
        command = site.run("search", "myl", "")
        assert (command.returncode, "Start its server" in command.stderr) == (2, True)

        server.execute(f"ALTER DATABASE {name} ALLOW_CONNECTIONS true")
        assert player.add(deck, second, "retried").ok
        assert player.counts(deck) == {first: 1, second: 1}
    assert "mend DATABASE_URL" in site.log.read_text()
    assert "Traceback" not in site.log.read_text()


def test_a_damaged_cache_is_made_again(own_site):
    shutil.rmtree(own_site.folder / "cache", ignore_errors=True)
    (own_site.folder / "cache").mkdir()
    (own_site.folder / "cache" / "rates.sqlite3").write_bytes(b"scribbled over" * 1000)
    own_site.env["CARDBASE_MAX_REQUESTS_PER_MINUTE"] = "2"
    with own_site.serving():
        statuses = [Visitor(own_site.url).get("/healthz").status_code for _ in range(4)]
    assert statuses == [200, 200, 200, 429]
