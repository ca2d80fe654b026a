"""A real browser. Without one its tests skip, except in CI."""

import os
import shutil
from contextlib import contextmanager

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import sync_playwright

BROWSER_NAMES = ("chromium", "chromium-browser", "google-chrome", "chrome", "msedge")


def need(program, reason):
    """Give the program's path, or skip the test. In CI a missing program is a failure."""
    if program is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)
    return program


@contextmanager
def launched_browser():
    found = os.environ.get("CARDBASE_BROWSER") or next(
        filter(None, map(shutil.which, BROWSER_NAMES)), None
    )
    path = need(found, "no Chromium on PATH, and CARDBASE_BROWSER is not set")
    with sync_playwright() as playwright:
        flags = ["--disable-background-networking", "--disable-gpu", "--disable-quic"]
        launched = playwright.chromium.launch(executable_path=path, args=flags)
        yield launched
        launched.close()


@pytest.fixture(scope="session")
def browser():
    with launched_browser() as launched:
        yield launched


@pytest.fixture
def open_page(browser):
    """`open_page(site, width)` gives a new visitor's tab. A script error fails the test."""
    contexts, faults = [], []

    def note_blocked(message):
        if "Content Security Policy" in message.text:
            faults.append(message.text)

    def open_(site, width=1280, **options):
        viewport = {"width": width, "height": 800}
        context = browser.new_context(base_url=site.url, viewport=viewport, **options)
        context.set_default_timeout(15_000)
        context.on("weberror", lambda fault: faults.append(str(fault.error)))
        context.on("console", note_blocked)
        contexts.append(context)
        return context.new_page()

    yield open_
    for context in contexts:
        context.close()
    assert faults == []


@pytest.fixture
def page(open_page, site):
    return open_page(site)


def sign_in_as_owner(page, site):
    script = """
from django.test import Client
from cardbase.accounts.models import User
client = Client()
client.force_login(User.objects.create(username="owner", is_superuser=True))
print(client.session.session_key, *client.cookies)
"""
    key, cookie = site.succeed("shell", "-c", script).stdout.split()[-2:]
    page.context.add_cookies([{"name": cookie, "value": key, "url": site.url}])


# The page gets a new scheme a little later, and its scripts hear of it at the frame after that.
_SCHEME_APPLIED = """async scheme => {
  const frame = () => new Promise(requestAnimationFrame);
  while (!matchMedia(`(prefers-color-scheme: ${scheme})`).matches) await frame();
  await frame();
  await frame();
}"""


def click(page, name, times=1):
    (button := page.get_by_role("button", name=name, exact=True)).wait_for()
    page.wait_for_load_state()  # A button can show before its script has come.
    button.click(click_count=times)


def serious_faults(page):
    """What axe-core finds serious or critical on the page, in light and in dark."""
    page.evaluate(Axe().axe_script)
    faults = []
    for scheme, only in (("light", {}), ("dark", {"runOnly": ["color-contrast"]})):
        page.emulate_media(color_scheme=scheme, reduced_motion="reduce")
        page.evaluate(_SCHEME_APPLIED, scheme)
        options = {"resultTypes": ["violations"], "preload": False, **only}
        faults += [
            (scheme, fault["id"], fault["nodes"][0]["html"])
            for fault in page.evaluate("o => axe.run(o).then(r => r.violations)", options)
            if fault["impact"] in ("serious", "critical")
        ]
    page.emulate_media(color_scheme="light")
    return faults
