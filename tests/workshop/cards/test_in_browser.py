from io import BytesIO

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.browsers import serious_faults

SIGN_IN = """
from django.test import Client
from cardbase.accounts.models import User
client = Client()
client.force_login(User.objects.create(username="owner", is_superuser=True))
print(client.session.session_key, *client.cookies)
"""


@pytest.mark.slow
def test_an_editor_makes_a_card_and_gives_it_art(own_site, open_page):
    key, cookie = own_site.run("shell", "-c", SIGN_IN).stdout.split()[-2:]
    art = BytesIO()
    Image.radial_gradient("L").save(art, "PNG")
    with own_site.serving():
        page = open_page(own_site)
        page.context.add_cookies([{"name": cookie, "value": key, "url": own_site.url}])
        page.goto("/games/nameless/manage/cards/")
        page.get_by_role("link", name="New card").click()
        face = page.locator("#live-face")
        expect(face).to_be_visible(timeout=15_000)
        blank = face.get_attribute("src")
        page.get_by_label("Name", exact=True).fill("Lamplighter")
        page.get_by_label("Text", exact=True).fill("Draw a card. " * 700)
        expect(page.locator("#face-warnings")).to_contain_text("does not fit", timeout=15_000)
        assert face.get_attribute("src") != blank
        assert serious_faults(page) == []
        page.get_by_role("button", name="Save", exact=True).click()
        expect(page.get_by_role("status")).to_have_text("Saved Lamplighter.")

        page.get_by_role("link", name="Art", exact=True).click()
        files = [
            {"name": name, "mimeType": "image/png", "buffer": art.getvalue()}
            for name in ("lamplighter.png", "nobody.png")
        ]
        page.get_by_label("Pictures, or a zip").set_input_files(files)
        page.get_by_role("button", name="Upload").click()
        expect(page.locator("#report")).to_contain_text("1 picture added", timeout=15_000)
        expect(page.get_by_text("nobody.png")).to_be_visible()
        expect(page.get_by_role("link", name="With art (1)")).to_be_visible()
        assert serious_faults(page) == []
