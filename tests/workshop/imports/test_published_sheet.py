"""A kept address and Refresh. Only a mock on loopback is ever fetched."""

from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import pytest
from playwright.sync_api import expect

from cardbase.accounts.models import User
from cardbase.catalogue.models import Game
from tests.browsers import serious_faults

START = "/games/harbour/manage/import/"
PUBLISHED = "https://docs.google.com/spreadsheets/d/e/zqkey/pub?gid=0&output=csv"
OWNER = (
    "from cardbase.accounts.models import User;"
    "User.objects.create_superuser('owner', password='long-enough-words')"
)


def keep(client, address):
    return client.post(f"{START}address/", {"address": address}, follow=True)


def test_only_the_import_page_may_reach_the_kept_address(preview, client):
    policy = keep(client, PUBLISHED)["Content-Security-Policy"]
    (connect,) = (part.split() for part in policy.split(";") if "connect-src" in part)
    assert set(connect[1:]) == {
        "'self'",
        "https://docs.google.com",
        "https://*.googleusercontent.com",
    }
    shown = preview("Bird\nGull\n").choose({"column:Bird": "name"})
    assert "google" not in client.get(shown.address)["Content-Security-Policy"]
    assert "zqkey" in shown.apply()
    forgotten = keep(client, "")
    assert "zqkey" not in forgotten.text
    assert "google" not in forgotten["Content-Security-Policy"]
    assert Game.objects.get(slug="harbour").import_choices == {"columns": {"Bird": "name"}}


def test_only_editors_see_or_set_the_address(preview, client):
    keep(client, PUBLISHED)
    client.force_login(User.objects.create(username="player"))
    assert keep(client, "").status_code == 403
    for address in (START, "/games/harbour/", "/api/v1/games/harbour/"):
        assert "zqkey" not in client.get(address).text


@pytest.mark.parametrize(
    ("address", "advice"),
    [
        ("https://docs.google.com/spreadsheets/d/abc/edit#gid=0", "Publish to web, pick the tab"),
        ("https://docs.google.com/spreadsheets/d/e/abc/pubhtml", "Publish to web, pick the tab"),
        ("http://example.org/cards.csv", "starts with https://"),
        ("http://localhost.example.org/cards.csv", "starts with https://"),
        ("https://ada:secret@example.org/cards.csv", "without a password"),
        ("https://example.org; script-src */a.csv", "starts with https://"),
        ("https://example.org/" + "a" * 2000, "longer than 2000"),
    ],
    ids=range(7),
)
def test_an_address_that_cannot_work_gets_advice(preview, client, address, advice):
    assert advice in keep(client, address).text
    assert Game.objects.get(slug="harbour").import_choices == {}


class Publisher(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.requests.append(self.headers)
        status, body = self.server.answers.get(self.path, (404, ""))
        self.send_response(status)
        if self.path != "/no-cors":
            self.send_header("Access-Control-Allow-Origin", "*")
        self.send_header("Location", "/cards.csv")
        self.send_header("Cache-Control", "max-age=300")
        self.end_headers()
        self.wfile.write(body.encode())

    def log_message(self, *details):
        pass


@pytest.fixture
def publisher():
    with ThreadingHTTPServer(("127.0.0.1", 0), Publisher) as server:
        server.requests, server.answers = [], {}
        Thread(target=server.serve_forever, daemon=True).start()
        yield server
        server.shutdown()


@pytest.mark.slow
def test_refresh_previews_the_sheet_of_today_or_says_why_not(own_site, open_page, publisher):
    def refresh(path):
        page.goto("/games/nameless/manage/import/")
        page.get_by_label("Address of the CSV").fill(
            f"http://127.0.0.1:{publisher.server_port}{path}"
        )
        with page.expect_navigation():
            page.get_by_role("button", name="Keep the address").click()
        page.get_by_role("button", name="Refresh").click()

    publisher.answers |= {
        "/pub": (307, ""),
        "/page": (200, "\n<!DOCTYPE html><title>Sign in</title>"),
        "/no-cors": (200, "name\nGull\n"),
        "/large": (200, "name\n" + "Gull\n" * 20_000),
    }
    own_site.succeed("shell", "-c", OWNER)
    own_site.env["CARDBASE_MAX_SHEET_BYTES"] = "50000"
    with own_site.serving():
        page = open_page(own_site)
        page.goto("/games/nameless/manage/import/")
        page.fill("[name=username]", "owner")
        page.fill("[name=password]", "long-enough-words")
        with page.expect_navigation():
            page.press("[name=password]", "Enter")
        refusals = {
            "/page": "web page",
            "/gone": "no sheet at",
            "/no-cors": "CORS",
            "/large": "larger",
        }
        for path, words in refusals.items():
            refresh(path)
            expect(page.locator(".notice.error:visible")).to_contain_text(words)
        assert serious_faults(page) == []
        for name in ("Gull", "Ñandú"):
            publisher.answers["/cards.csv"] = 200, f"name,Wingspan\n{name},3\n"
            refresh("/pub")
            expect(page.locator(".sheet-names").first).to_have_text(name)
        with page.expect_response(lambda response: response.status == 200):
            page.get_by_label("Off the face").check()
        expect(page.get_by_text("matches no field")).to_have_count(0)
        assert serious_faults(page) == []
        page.get_by_role("button", name="Apply").dblclick()
        expect(page.get_by_text("1 added")).to_be_visible()
        page.go_back()
        expect(page.get_by_text("Nothing changes: there")).to_be_visible()
    for headers in publisher.requests:
        assert "Mozilla" in headers["User-Agent"]
        assert (headers["Cookie"], headers["Referer"]) == (None, None)
