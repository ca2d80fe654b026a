"""axe-core on one page of every route that a visitor can reach by following links."""

from collections import deque
from urllib.parse import urlsplit

import pytest
from django.urls import resolve

from tests.browsers import serious_faults

STARTS = ["/games/nameless/", "/", "/games/nameless/cards/?q=cots>3"]


@pytest.mark.slow
def test_no_page_has_a_serious_fault_or_scrolls_sideways(open_page, site):
    page = open_page(site, width=360)
    page.route("**/*.webp", lambda route: route.abort())
    waiting, seen, faults = deque(STARTS), set(), []
    while waiting:
        address = waiting.popleft()
        route = resolve(urlsplit(address).path).route
        if route in seen and address not in STARTS:
            continue
        seen.add(route)
        answer = page.request.get(address)
        assert answer.status < 500, address
        if "text/html" not in answer.headers["content-type"]:
            continue
        page.goto(address)
        if route == "api/v1/docs/":  # It draws itself once the schema has come.
            page.locator(".opblock").last.wait_for()
        faults += [(address, fault) for fault in serious_faults(page)]
        if page.evaluate("document.documentElement.scrollWidth > innerWidth"):
            faults.append((address, "scrolls sideways"))
        waiting += page.eval_on_selector_all("a[href^='/']", "all => all.map(a => a.href)")
    assert faults == []
    assert len(seen) > 12
