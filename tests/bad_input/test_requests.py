"""Every page and form, with one value at a time made bad: the answer is never a fault of ours."""

import logging
import random
import re
from dataclasses import replace
from urllib.parse import quote

import pytest

from tests.bad_input.crawling import Crawler, address_of
from tests.bad_input.damage import AWKWARD
from tests.bad_input.pages import Ask
from tests.routes import fill, parameters, routes

# Raise these for a deeper search.
VALUES_A_FIELD = 1
FIELDS_A_REQUEST = 2
LIKELIEST = ["a\0b", "x" * 600, "9" * 5000, str(2**63), "²", "nan", "-1", "0001-01-01", "", None]
FILES = [("a.csv", b""), ("a\0" + "ñ" * 300 + ".png", b"\x89PNG\r\n"), ("..zip", b"PK\3\4\0")]


def faults_in(crawler, caplog, ask, upload=None):
    """A job that breaks answers 200, so the log is read too."""
    caplog.clear()
    status = crawler.send(ask, upload).status_code
    # Django logs a request that it finds suspicious as an error, and answers it with 400.
    ours = [record for record in caplog.records if not record.name.startswith("django.security")]
    logged = [record for record in ours if record.levelno >= logging.ERROR]
    if status >= 500 or logged:
        yield f"{ask.method} {address_of(ask):.200}: {status} {caplog.text[-1500:]}"


def spoilt(visit, dice, tried):
    """The request again, each time with one value replaced, or left out."""
    ask = visit.ask
    fields = {
        (visit.response.resolver_match.route, part, re.sub(r"\d+", "", name)): (part, name)
        for part in ("query", "form")
        for name in (*getattr(ask, part), *visit.names_read[part])
        if name != "csrfmiddlewaretoken" and (part == "query" or ask.method == "POST")
    }
    fresh = [key for key in fields if (ask.button, key) not in tried]
    for key in dice.sample(fresh, min(len(fresh), FIELDS_A_REQUEST)):
        tried.add((ask.button, key))
        part, name = fields[key]
        for value in dice.sample([*LIKELIEST, *dice.sample(AWKWARD, 2)], VALUES_A_FIELD):
            values = getattr(ask, part) | {name: value}
            yield replace(ask, **{part: {k: v for k, v in values.items() if v is not None}})


@pytest.mark.slow
def test_no_bad_value_or_file_breaks_a_page(scene, caplog):
    crawler, dice, tried, faults = Crawler(scene.owner), random.Random(1), set(), []
    for visit in crawler.crawl(scene.values):
        if visit.response.status_code in (403, 404, 405):
            continue
        for ask in spoilt(visit, dice, tried):
            faults += faults_in(crawler, caplog, ask)
        if visit.ask.files:
            for upload in dice.sample(FILES, min(len(FILES), VALUES_A_FIELD)):
                faults += faults_in(crawler, caplog, visit.ask, upload)
    assert not faults, "\n".join(faults)
    assert len(tried) > 200


@pytest.mark.slow
def test_no_bad_part_of_an_address_breaks_a_page(scene, caplog):
    crawler, faults = Crawler(scene.owner), []
    sound = {name: quote(str(value), safe="") for name, value in scene.values.items()}
    for route in routes():
        for name in sorted(parameters(route) - {"slug"}):
            for value in ["9" * 30] if f"<int:{name}>" in route else ["a%00b", "x" * 300]:
                for method in ("GET", "POST"):
                    ask = Ask(method, fill(route, sound | {name: value}))
                    faults += faults_in(crawler, caplog, ask)
    assert not faults, "\n".join(faults)
