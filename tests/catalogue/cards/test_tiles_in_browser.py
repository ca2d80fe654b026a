import pytest

pytestmark = pytest.mark.slow

SHOWN = "(tile, part) => getComputedStyle(tile, part).content"


def test_a_tile_shows_name_and_cost_until_its_face_arrives_at_a_second_try(page, site):
    page.route("**/*.webp", lambda route: route.abort())
    page.goto(f"{site.url}/games/nameless/cards/?q=cost=7")
    tile = page.locator(".face-tile").first
    assert tile.locator("img").get_attribute("alt") in tile.evaluate(SHOWN, "::before")
    assert "Energy 7" in tile.evaluate(SHOWN, "::after")
    assert tile.bounding_box()["height"] > tile.bounding_box()["width"]

    page.unroute("**/*.webp")
    page.locator(".face-tile img:visible").first.evaluate(
        "face => face.naturalWidth || new Promise(done => face.onload = done)"
    )
    assert tile.locator("img").evaluate("face => face.naturalWidth") > 0
