"""A game, a deck and users whose every text holds markup, on every page and in every file."""

import csv
import io
import re
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from urllib.parse import quote, unquote
from xml.etree import ElementTree

import openpyxl
import pypdfium2
import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client

from cardbase.catalogue.models import Game
from cardbase.catalogue.snapshots import snapshot_of
from rules import InputError
from tests.bad_input import samples
from tests.bad_input.crawling import Crawler, route_of
from tests.bad_input.damage import unzipped
from tests.bad_input.pages import Ask
from tests.bad_input.scene import marked, picture
from tests.routes import fill, routes

SVG = b'<svg xmlns="http://www.w3.org/2000/svg"><script>zq()</script></svg>'
STRICT = {
    "default-src": "'self'",
    "base-uri": "'none'",
    "form-action": "'self'",
    "frame-ancestors": "'none'",
    "object-src": "'none'",
}


def markup_in(page):
    for tag, attrs in page.elements:
        if tag == "zq" or "zq" in attrs or any(name.startswith("on") for name in attrs):
            yield f"let markup through, in <{tag}>"
        if tag == "script" and "src" not in attrs and attrs.get("type") != "application/json":
            yield "has an inline script"
        if tag == "style" or "style" in attrs:
            yield f"has an inline style, in <{tag}>"
        if attrs.get("href", attrs.get("src", "")).startswith(("javascript:", "data:text")):
            yield f"has a link that runs, in <{tag}>"
    if "zq49" in page.text:
        yield "ran text as a template"
    if "&lt;zq" in page.text:
        yield "escaped text twice"


def faults_in_headers(response):
    policy = response.get("Content-Security-Policy", "")
    directives = dict(part.strip().split(" ", 1) for part in policy.split(";") if part)
    if not STRICT.items() <= directives.items() or re.search("unsafe|script-src", policy):
        yield f"has a lax policy: {policy!r}"
    if response.get("X-Content-Type-Options") != "nosniff":
        yield "lets the browser guess its type"
    if re.match(r"/[/\\]|\w+:", response.get("Location", "")):
        yield "leads off the site"
    disposition = response.get("Content-Disposition", "")
    if disposition and not re.fullmatch(r'attachment; filename="\w[\w.-]*"', disposition):
        yield f"has an odd file name: {disposition}"


def formulas_in(response):
    if response.get("Content-Type", "").startswith("text/csv"):
        rows = csv.reader(io.StringIO(response.body.decode("utf-8-sig")))
        yield from (f"has the formula {c}" for row in rows for c in row if c.startswith("="))


@pytest.mark.slow
def test_every_page_shows_markup_as_text_under_a_strict_policy(scene):
    faults, showing = [], set()
    for visit in Crawler(scene.owner).crawl(scene.values):
        found = [*faults_in_headers(visit.response), *formulas_in(visit.response)]
        if visit.page:
            found += markup_in(visit.page)
            showing |= {route_of(visit.ask)} if "<zq>" in visit.page.text else set()
        faults += [f"{visit.ask.method} {visit.ask.path} {fault}" for fault in found]
    assert not faults, "\n".join(dict.fromkeys(faults))
    assert len(showing) > 80


def addresses(values):
    escaped = {name: quote(str(value), safe="") for name, value in values.items()}
    return [fill(route, escaped) for route in routes()]


@pytest.mark.slow
def test_the_policy_blocks_nothing_on_any_page_in_a_browser(staged, open_page):
    """`open_page` fails on a blocked style or script, and on a script's error."""
    page, values = open_page(staged.site), staged.values
    page.context.add_cookies(
        [{"name": "sessionid", "value": staged.session, "url": staged.site.url}]
    )
    page.route("**/*.webp", lambda route: route.abort())
    card = f"/admin/catalogue/card/{values['card_id']}"
    admin = ["/admin/", "/admin/catalogue/card/", f"{card}/change/", f"{card}/delete/"]
    opened = 0
    for address in [*addresses(values), *admin, "/nowhere/"]:
        if re.search(r"/(print|export|image|registration)/.|/print/$", address) and (
            address != f"/games/{values['slug']}/print/"
        ):
            continue  # Files, which are slow to make.
        answer = page.request.get(address)
        if answer.headers.get("content-type", "").startswith("text/html") and (
            b"<html" in answer.body() and "/jobs/" not in address
        ):
            page.goto(address)
            assert page.locator("zq, [zq]").count() == 0, address
            opened += 1
    assert opened > 55


@pytest.mark.slow
def test_no_route_takes_a_post_without_its_csrf_token(scene):
    crawler = Crawler(scene.owner, enforce_csrf_checks=True)
    query = f"?game={scene.values['slug']}"
    for address in [*addresses(scene.values), "/admin/catalogue/game/add/"]:
        response = crawler.send(Ask.to("POST", address + query))
        assert response.status_code in (403, 404, 405), address


@pytest.mark.parametrize("wanted", ["//example.org", "/\\example.org", "javascript:zq()"])
def test_next_never_leaves_the_site(scene, wanted):
    crawler, invitation = Crawler(scene.owner), f"/invitations/{scene.values['invitation_key']}/"
    for path in ("/accounts/sign-out/", invitation):
        response = crawler.send(Ask("POST", path, {"next": wanted}, {"next": wanted}))
        assert unquote(response["Location"]) in ("/", "/games/harbour/")


def download(scene, path):
    response = Crawler(scene.owner).send(Ask.to("GET", fill(path, scene.values)))
    assert response.status_code == 200
    assert not list(faults_in_headers(response))
    return response.body


@pytest.mark.slow
def test_files_hold_markup_as_text(scene):
    for form in ("cod", "dek"):
        tree = ElementTree.fromstring(download(scene, f"/decks/<public_id>/export/{form}/"))
        texts = {text for each in tree.iter() for text in (each.text, *each.attrib.values())}
        assert {marked("card"), marked("deck")} <= texts
    data = download(scene, "/games/<slug>/manage/export/cards.xlsx")
    cells = [cell for row in openpyxl.load_workbook(io.BytesIO(data)).active for cell in row]
    assert {cell.data_type for cell in cells if cell.value == marked("card")} == {"s"}
    assert not [cell for cell in cells if cell.data_type == "f" or cell.hyperlink]
    for path in ("/decks/<public_id>/registration/", "/games/<slug>/print/card/<card_id>/"):
        text = pypdfium2.PdfDocument(download(scene, path))[0].get_textpage().get_text_range()
        assert "<zq>" in text
    names = unzipped(download(scene, "/games/<slug>/manage/export/game.zip"))
    assert not [name for name in names if ".." in name or name.startswith("/")]


def test_a_colour_cannot_add_to_the_stylesheet(load):
    game = samples.GAME.replace("#b3372f", "#b3372f; } a { color: red")
    with pytest.raises(InputError) as refused:
        load({"game.toml": game})
    assert [problem.key.split(".")[-1] for problem in refused.value.problems] == ["hex"]


@pytest.mark.parametrize("name", ["a.svg", "a.html", "a.png"])
def test_an_upload_is_served_as_a_picture_or_not_at_all(scene, name):
    client, game = Client(), Game.objects.get(slug="harbour")
    client.force_login(scene.owner)
    path = fill("/games/<slug>/manage/cards/<card_id>/art/<printing_id>/", scene.values)
    client.post(path, {"file": SimpleUploadedFile(name, SVG, "image/svg+xml")})
    assert game.files.count() == 1
    client.post(path, {"file": SimpleUploadedFile(name, picture() + SVG, "text/html")})
    for row in game.files.all():
        assert client.get(f"/games/harbour/art/{row.stored_name}")["Content-Type"] == "image/png"


def test_a_file_beside_the_fonts_is_never_served(load, client):
    game = load({"game.toml": samples.GAME, "fonts/licence.html": SVG})
    assert client.get(f"/games/harbour/art/{game.files.get().stored_name}").status_code == 404


@pytest.fixture
def listener():
    """A server on loopback, and the paths that it was asked for."""
    asked = []

    class Noting(BaseHTTPRequestHandler):
        def do_GET(self):
            asked.append(self.path)
            self.send_error(404)

    with HTTPServer(("127.0.0.1", 0), Noting) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}", asked
        server.shutdown()


@pytest.mark.slow
def test_the_server_fetches_no_address_that_it_is_given(load, client, listener):
    url, asked = listener
    game = load(
        {
            "game.toml": samples.GAME,
            "cards.csv": f"name,cost,art,image\nSloop,2,{url}/art.png,\nBrig,2,,{url}/image.png\n",
            "layout.toml": samples.LAYOUT.replace('"a.png"', f'"{url}/frame.png"'),
            "rules.md": f"![a]({url}/rules.png)",
        }
    )
    snapshot = snapshot_of(game)
    assert all(snapshot.press.image(card, None, 240) for card in snapshot.pool.cards)
    for path in ("rules/", "cards/", "print/box/"):
        assert client.get(f"/games/harbour/{path}").status_code == 200
    client.get("/decks/compare/", {"a": f"{url}/decks/a/", "b": f"{url}/decks/b/"})
    doctype = f'<!DOCTYPE deck SYSTEM "{url}/deck.dtd"><cockatrice_deck/>'
    for text in (f"{url}/deck.txt", doctype):
        assert client.post("/decks/import/harbour/", {"text": text}).status_code < 500
    assert asked == []
