"""One of every request that the pages offer, found by opening every route and using each page."""

import copy
import re
from collections import deque
from contextlib import contextmanager
from dataclasses import dataclass
from unittest.mock import patch
from urllib.parse import quote, urlencode

from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import transaction
from django.http import QueryDict
from django.test import Client
from django.urls import Resolver404, resolve

from tests.bad_input import scene
from tests.bad_input.pages import Ask, Page
from tests.routes import fill, routes

_PASSWORD = "tide-and-harbour-7"
# By a part of the path, what a person would upload or paste there.
_UPLOADS = {
    "/art/": ("pilot.png", scene.picture()),
    "/layout/": ("pilot.png", scene.picture()),
    "/ban-lists/": ("<zq>.csv", scene.FOLDER["banlists.csv"].encode()),
    "/manage/": ("<zq>.csv", scene.SHEET.encode()),
    "/new-game/": ("<zq>.csv", scene.SHEET.encode()),
    "/": ("<zq>.txt", scene.DECKLIST.encode()),
}
_TYPED = {
    **dict.fromkeys(("password", "password1", "password2"), _PASSWORD),
    **dict.fromkeys(("name", "notes", "q"), scene.MARKUP),
    "username": "newcomer",
    "email": "newcomer@example.org",
    "since": "2026-07-01",
}


@dataclass
class Visit:
    ask: Ask
    response: object
    page: Page | None
    names_read: dict  # Of the query and of the form, all that the view looked for.


def address_of(ask):
    return f"{ask.path}?{urlencode(ask.query)}" if ask.query else ask.path


def route_of(ask):
    try:
        return resolve(ask.path).route
    except Resolver404:
        return None


class Crawler:
    def __init__(self, user, **options):
        self.client = Client(raise_request_exception=False, **options)
        if user:
            self.client.force_login(user)
        self._cookies = self.client.cookies

    def send(self, ask, upload=None, **headers):
        """Each request is rolled back, so that all meet the same site."""
        name, data = upload or next(file for part, file in _UPLOADS.items() if part in ask.path)
        files = {field: SimpleUploadedFile(name, data) for field in ask.files}
        self.client.cookies = copy.deepcopy(self._cookies)
        with transaction.atomic():
            if ask.method == "GET":
                response = self.client.get(address_of(ask), headers=headers)
            else:
                response = self.client.post(address_of(ask), ask.form | files, headers=headers)
            response.body = response.getvalue()
            transaction.set_rollback(True)
        return response

    def crawl(self, values):
        escaped = {name: quote(str(value), safe="") for name, value in values.items()}
        own = [route for route in routes() if not route.startswith("/api/")]
        starts = [fill(route, escaped) for route in own] + ["/admin/", "/api/v1/docs/"]
        waiting, seen = deque(Ask.to("GET", address) for address in starts), set()
        while waiting:
            ask = waiting.popleft()
            if _kind(ask) in seen or not _stays_in_scene(ask, values):
                continue
            seen.add(_kind(ask))
            yield (visit := self._visit(ask))
            if visit.page:
                waiting += map(_filled_in, visit.page.asks())
            if visit.response.status_code == 302 and ask.method == "GET":
                waiting.append(Ask.to("GET", visit.response["Location"]))
            if visit.response.status_code == 405 and ask.method == "GET":
                waiting.append(Ask.to("POST", ask.path))

    def _visit(self, ask):
        with _noting_names() as names:
            response = self.send(ask)
        request = response.wsgi_request
        read = {"query": names.get(id(request.GET), {}), "form": names.get(id(request.POST), {})}
        is_html = response.get("Content-Type", "").startswith("text/html")
        page = Page(address_of(ask), response.body.decode()) if is_html else None
        return Visit(ask, response, page, read)


def _kind(ask):
    if ask.path.startswith("/admin/"):
        return ask.method, route_of(ask), bool(ask.query)
    button = ask.button if ask.button.startswith("step=") else re.match(r"\w*", ask.button)[0]
    carries = (bool(ask.query), "game" in ask.query, "a" in ask.query, bool(ask.form or ask.files))
    return ask.method, route_of(ask), button, carries


def _stays_in_scene(ask, values):
    route = route_of(ask)
    slug = route and resolve(ask.path).kwargs.get("slug", ask.query.get("game") or values["slug"])
    return slug == values["slug"]


def _filled_in(ask):
    return ask.carrying({name: _TYPED[name] for name in _TYPED if ask.form.get(name) == ""})


@contextmanager
def _noting_names():
    names, look_up, look_up_all = {}, QueryDict.__getitem__, QueryDict.getlist

    def noting(method):
        def noted(self, name, *rest, **options):
            names.setdefault(id(self), {})[name] = None
            return method(self, name, *rest, **options)

        return noted

    with patch.multiple(QueryDict, __getitem__=noting(look_up), getlist=noting(look_up_all)):
        yield names
