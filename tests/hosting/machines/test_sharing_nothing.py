"""Each request goes to another web process than the one before, and jobs run on the worker."""

import io
import re

import pytest
from PIL import Image

from tests.hosting.machines.cluster import running_cluster
from tests.hosting.machines.using import (
    COLOUR,
    MANAGE,
    after_job,
    art_address,
    colours_printed,
    ended,
    load_private_game,
    picture,
    start_print,
    upload_art,
)
from tests.sites import Site
from tests.visitors import Visitor
from tests.workshop.imports.conftest import Form
from tests.workshop.new_game.conftest import Page

pytestmark = pytest.mark.slow


def test_an_editors_whole_day(cluster, buckets):
    owner, stranger, green = cluster.visitor(owner=True), cluster.visitor(), (10, 250, 20)
    load_private_game(owner)
    after_job(owner, upload_art(owner, "Ada", picture(green)))
    assert {COLOUR, green} <= colours_printed(owner, "1 Tug\n1 Ada")
    for _process in range(2):
        assert owner.get(art_address(picture(green))).content == picture(green)
        assert stranger.get(art_address(picture(green))).status_code == 404
    face = re.search(r'src="([^"]+\.webp)"', owner.get("/games/harbour/cards/?q=Ada").text)[1]
    for _process in range(2):
        drawn = Image.open(io.BytesIO(owner.get(face).content)).convert("RGB")
        assert drawn.getpixel((drawn.width // 2, drawn.height // 3)) == pytest.approx(green, abs=9)
    key = buckets.client.list_objects_v2(Bucket=(name := cluster.variables["CARDBASE_S3_BUCKET"]))
    assert Visitor(buckets.url).get(f"/{name}/{key['Contents'][0]['Key']}").status_code == 403

    page = owner.post(f"{MANAGE}import/", files={"files": ("a.csv", b"name,cost\nFerry,3\n")})
    for _click in range(2):
        after_job(owner, owner.post(f"{page.url}apply/", data=Form(page.text).values))
    assert len(owner.card_ids("harbour")) == 3

    page = owner.post("/new-game/", files={"file": ("b.csv", b"Name,Cost\nImp,1\nOgre,2\n")})
    page = owner.post(page.url, data=Page(page.text).values | {"name": "Tide", "slug": "tide"})
    after_job(
        owner,
        owner.post(page.url.removesuffix("rules/"), data=Page(page.text).values | {"create": ""}),
    )
    assert len(owner.card_ids("tide")) == 2

    form = {"key": "a" * 32, "name": "Harbour"}
    page = after_job(owner, owner.post(f"{MANAGE}delete/", data=form))
    kept = re.search(rf"s3://{name}/(backups/[\w-]+\.zip)", page.text)[1]
    assert buckets.client.head_object(Bucket=name, Key=kept)["ContentLength"] > 1000


def test_rates_and_lockouts_count_on_all_machines_together(new_postgres, buckets, tmp_path):
    limits = {"CARDBASE_MAX_REQUESTS_PER_MINUTE": "20", "CARDBASE_MAX_SIGN_IN_ATTEMPTS": "4"}
    with running_cluster(tmp_path, new_postgres(), "ab", **buckets.new_bucket(), **limits) as site:
        visitor, wrong = site.visitor(), {"username": "owner", "password": "guess"}
        tries = [visitor.post("/accounts/sign-in/", data=wrong) for _try in range(4)]
        assert ["wrong passwords" in each.text for each in tries] == [False, False, False, True]
        statuses = [visitor.get("/api/v1/").status_code for _request in range(25)]
    assert 15 <= statuses.count(200) <= 20
    assert statuses[-1] == 429


def test_a_site_moves_to_a_bucket_and_back(own_site, new_postgres, buckets, tmp_path):
    def assert_whole(owner):
        assert owner.get(art_address(picture())).content == picture()
        assert "Ferry" in owner.get(pending).text
        assert owner.get(f"/api/v1/jobs/{job['id']}/file/").content == pdf

    own_site.env["DJANGO_SUPERUSER_PASSWORD"] = "plum-anchor-violin"
    own_site.succeed("createsuperuser", "--noinput", "--username", "owner", "--email", "")
    with own_site.serving():
        owner = Visitor(own_site.url)
        owner.post(
            "/accounts/sign-in/", data={"username": "owner", "password": "plum-anchor-violin"}
        )
        load_private_game(owner)
        page = owner.post(f"{MANAGE}import/", files={"files": ("a.csv", b"name\nFerry\n")})
        pending = page.url.removeprefix(own_site.url)
        job = ended(owner, start_print(owner, decklist=["1 Tug"]))
        pdf = owner.get(job["file"]).content
    own_site.succeed("backup", first := tmp_path / "first.zip")

    variables = {"DATABASE_URL": new_postgres(), **buckets.new_bucket()}
    restored = Site(tmp_path / "restoring", **variables, CARDBASE_SECRET_KEY="another")
    assert "is not the key" in restored.succeed("restore", first).stderr
    variables["CARDBASE_SECRET_KEY"] = (restored.folder / "secret-key").read_text()
    with Site(tmp_path / "hosted", **variables).serving() as hosted:
        owner.url = hosted.url
        assert_whole(owner)
    Site(tmp_path / "backing-up", **variables).succeed("backup", second := tmp_path / "second.zip")

    (home := Site(tmp_path / "home")).succeed("restore", second)
    with home.serving():
        owner.url = home.url
        assert_whole(owner)


def test_a_bucket_also_serves_a_site_on_sqlite(buckets, tmp_path):
    variables = buckets.new_bucket()
    with running_cluster(tmp_path, f"sqlite:///{tmp_path}/site.sqlite3", "a", **variables) as site:
        load_private_game(owner := site.visitor(owner=True))
        assert COLOUR in colours_printed(owner, "1 Tug")
    assert not list(tmp_path.glob("*/media"))


def test_each_mistake_in_the_settings_says_what_to_do(new_postgres, buckets, tmp_path):
    sound = {"DATABASE_URL": new_postgres(), "CARDBASE_SECRET_KEY": "k", **buckets.new_bucket()}
    for command, changed, said in (
        ("serve", {"CARDBASE_SECRET_KEY": ""}, "needs the same CARDBASE_SECRET_KEY"),
        ("serve", {"CARDBASE_S3_ENDPOINT": "http://127.0.0.1:1"}, "Could not connect"),
        ("serve", {"CARDBASE_S3_ENDPOINT": "not an address"}, "mend CARDBASE_S3_BUCKET"),
        ("worker", {"CARDBASE_S3_SECRET": "wrong"}, "SignatureDoesNotMatch"),
        ("worker", {"DATABASE_URL": ""}, "needs no worker"),
        ("worker", {"DATABASE_URL": "", "CARDBASE_WORKER": "1"}, "needs PostgreSQL"),
    ):
        result = Site(tmp_path / "data", **sound | changed).run(command)
        assert (result.returncode, len(result.stderr.splitlines())) == (2, 1), result.stderr
        assert said in result.stderr
