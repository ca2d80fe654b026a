from concurrent.futures import ThreadPoolExecutor
from http.cookiejar import CookieJar
from threading import Barrier
from types import SimpleNamespace
from urllib.error import HTTPError
from urllib.parse import urlencode
from urllib.request import HTTPCookieProcessor, ProxyHandler, build_opener

import pytest

from cardbase.accounts.models import User
from cardbase.accounts.ownership import offer_ownership
from cardbase.hosting import desktop
from cardbase.management.commands import serve
from tests.accounts.people import PASSWORD, new_account
from tests.browsers import serious_faults


def printed_link(site):
    assert "no owner" in site.process.stdout.readline()
    return site.process.stdout.readline().strip()


def test_the_link_creates_one_owner(client, db):
    link = f"/accounts/owner/{offer_ownership()}/"
    assert client.post("/accounts/owner/guess/", new_account("bo")).status_code == 404
    assert "errorlist" in client.post(link, new_account("ada", password2="other")).text
    client.post(link, new_account("ada"))
    assert client.get("/accounts/site/").status_code == 200
    assert offer_ownership() == ""
    User.objects.all().delete()
    assert client.post(link, new_account("bo")).status_code == 404


def test_an_owner_made_another_way_ends_the_link(client, db):
    link = f"/accounts/owner/{offer_ownership()}/"
    User.objects.create_superuser("ada")
    assert client.post(link, new_account("bo")).status_code == 404


def test_of_two_simultaneous_submissions_one_wins(own_site):
    together = Barrier(2, timeout=30)

    def submit(name):
        cookies = CookieJar()
        browser = build_opener(ProxyHandler({}), HTTPCookieProcessor(cookies))
        browser.open(link).close()
        form = new_account(name, csrfmiddlewaretoken=next(iter(cookies)).value)
        together.wait()
        try:
            answer = browser.open(f"{link}?next=/accounts/site/", urlencode(form).encode())
        except HTTPError as refusal:
            answer = refusal
        with answer:
            return answer.status

    with own_site.serving(), ThreadPoolExecutor(2) as pool:
        link = printed_link(own_site)
        assert sorted(pool.map(submit, ["ada", "bo"])) == [200, 404]


@pytest.mark.parametrize(
    ("variables", "terminal", "flags", "opens"),
    [
        ({"DISPLAY": ":0"}, True, [], True),
        ({"DISPLAY": ":0"}, True, ["--no-browser"], False),
        ({"DISPLAY": ":0"}, False, [], False),
        ({"DISPLAY": ":0", "CI": "true"}, True, [], False),
        ({"DISPLAY": ":0", "SSH_TTY": "tty"}, True, [], False),
        ({"DISPLAY": ":0", "PYTEST_CURRENT_TEST": "test"}, True, [], False),
        ({}, True, [], False),
    ],
)
def test_the_link_opens_only_at_a_desktop(command, monkeypatch, variables, terminal, flags, opens):
    opened, stream = [], SimpleNamespace(isatty=lambda: terminal)
    system = SimpleNamespace(platform="linux", stdin=stream, stdout=stream)
    monkeypatch.setattr(desktop, "sys", system)
    monkeypatch.setattr(desktop, "os", SimpleNamespace(environ=variables))
    monkeypatch.setattr(desktop, "open_in_browser", opened.append)
    monkeypatch.setattr(serve, "serve", lambda listener: listener.close())
    link = command("serve", "--port", "0", *flags).out.splitlines()[2].strip()
    assert link.endswith(f"/accounts/owner/{offer_ownership()}/")
    assert opened == ([link] if opens else [])


@pytest.mark.slow
def test_from_first_start_to_a_playtester_on_a_phone(own_site, open_page):
    def create_account(page, name):
        assert serious_faults(page) == []
        page.get_by_label("Username").fill(name)
        for box in page.locator("[type=password]").all():
            box.fill(PASSWORD)
        page.get_by_role("button", name="Create").click()

    with own_site.serving():
        owner, guest = open_page(own_site, 360), open_page(own_site, 360)
        owner.goto(printed_link(own_site))
        create_account(owner, "ada")
        owner.goto("/games/nameless/rules/")
        owner.get_by_role("link", name="Manage").click()
        owner.get_by_role("link", name="People").click()
        owner.get_by_label("Private").check()
        owner.get_by_role("button", name="Save").click()
        owner.get_by_role("button", name="Make a link").click()
        invitation = owner.locator(".invitation-link").inner_text()
        assert serious_faults(owner) == []
        assert owner.evaluate("document.documentElement.scrollWidth") <= 360
        assert guest.goto("/games/nameless/").status == 404
        guest.goto(f"{invitation}?next=/games/nameless/rules/")
        create_account(guest, "bo")
        guest.locator(".game-nav").wait_for()
