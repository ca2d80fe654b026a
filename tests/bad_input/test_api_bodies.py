"""Sound JSON bodies with one value made bad, in ways that Schemathesis seldom or never tries."""

import copy
import json
import logging
import random

import pytest
from django.db import transaction
from django.test import Client

from tests.bad_input import samples
from tests.bad_input.damage import SURROGATE, json_values, places_in

VALUES_A_PLACE = 1  # Beside a NUL and a lone surrogate. Raise it for a deeper search.


def sound_requests(values):
    game, deck = f"/api/v1/games/{values['slug']}", f"/api/v1/decks/{values['public_id']}"
    listed = {"decklist": samples.DECKLIST, "format": "standard"}
    card = {"card": values["card_id"], "zone": "main", "printing": values["printing_id"]}
    question = {"q": "type:Ship", "at_least": 1, "turn": 1, "mulligans": 0}
    order = {"query": "Smuggler", "paper": "a4", "gap": 1, "dpi": 300, "since": "2020-01-01"}
    yield "POST", f"{game}/check/", listed | {"on": "2026-01-01"}
    yield "POST", f"{game}/repair/", listed | {"lock": ["Smuggler"], "only": "cost<9"}
    yield "POST", f"{game}/odds/", listed | question
    yield "POST", f"{game}/hand/", listed | {"seed": "a", "mulligans": 0}
    yield "POST", f"{game}/impact/", {"definition": samples.GAME}
    yield "POST", f"{game}/preflight/", order
    yield "POST", f"{game}/print/", {"deck": [values["public_id"]]}
    yield "POST", "/api/v1/decks/", listed | {"game": values["slug"], "name": "A"}
    yield "PATCH", f"{deck}/", {"name": "A", "notes": "B", "as_of": None, "format": "small"}
    for step in (
        {"op": "add", "count": 1, **card},
        {"op": "move", "to": "side", **card, "printing": None},
        {"op": "keep_line", "line": 50, "text": "A", "suggestions": ["B"], "zone": "", "count": 1},
        {"op": "restore", "version": 1},
    ):
        yield "POST", f"{deck}/changes/", {"key": "a", "steps": [step]}
    rename = {"key": "a", "steps": [{"op": "rename", "name": "A"}]}
    yield "POST", f"/decks/{values['public_id']}/changes/", rename


def spoilt(body, dice):
    for at, _place in enumerate(places_in(body)):
        for value in ("a\0b", SURROGATE, *dice.sample(json_values(), VALUES_A_PLACE)):
            holder, key = list(places_in(copied := copy.deepcopy(body)))[at]
            holder[key] = value
            yield copied
    yield from (body | {SURROGATE: 1}, body | {"\0": 1}, [body], "text", 1, None)


@pytest.mark.slow
def test_no_bad_value_in_a_body_breaks_the_api(scene, caplog):
    client, dice, faults = Client(raise_request_exception=False), random.Random(1), []
    client.force_login(scene.owner)

    def send(method, path, body):
        caplog.clear()
        with transaction.atomic():
            response = client.generic(method, path, json.dumps(body), "application/json")
            transaction.set_rollback(True)
        if response.status_code >= 500 or any(r.levelno >= logging.ERROR for r in caplog.records):
            faults.append(f"{method} {path} {body!a:.300} {caplog.text[-600:]!a}")
        return response

    for method, path, body in sound_requests(scene.values):
        response = send(method, path, body)
        assert response.status_code < 300, (path, response.text)
        for bad in spoilt(body, dice):
            send(method, path, bad)
    assert not faults, "\n".join(faults)
