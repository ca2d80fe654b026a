from importlib.resources import files

import pytest

AXE = files("axe_playwright_python") / "axe.min.js"


@pytest.mark.parametrize(("width", "scheme"), [(1280, "light"), (360, "dark")])
@pytest.mark.slow
def test_the_docs_page_runs_a_request_offline_and_is_accessible(open_page, site, width, scheme):
    page, requested = open_page(site, width, color_scheme=scheme), []
    page.on("request", lambda request: requested.append(request.url))
    page.goto("/api/v1/docs/")
    check = page.locator("#operations-Decks-check_decklist")
    check.locator(".opblock-summary-control").click()
    check.get_by_placeholder("slug").fill("nameless")
    page.wait_for_timeout(500)  # Swagger UI takes in what is typed only after a pause.
    check.get_by_role("button", name="Execute").click()
    assert '"legal": false' in check.locator(".live-responses-table").inner_text()
    check.get_by_role("tab", name="Schema").last.click()

    page.evaluate(AXE.read_text(encoding="utf-8") + ";0")
    found = page.evaluate("axe.run({preload: false, resultTypes: ['violations']})")["violations"]
    serious = [each for each in found if each["impact"] in ("serious", "critical")]
    assert [(each["id"], node["html"]) for each in serious for node in each["nodes"]] == []
    assert all(url.startswith((site.url, "blob:", "data:")) for url in requested)
    assert page.evaluate("document.documentElement.scrollWidth") == width
