"""What the canvas asks of the server."""

import json

import pytest

from cardbase.catalogue.models import Game
from cardbase.workshop.layouts import overflows
from tests.workshop.layouts.test_editor import (  # noqa: F401
    BOX,
    PAGE,
    SMALL,
    _editor,
    face,
    post,
    saved,
)

MOVE = json.dumps([{"op": "set", "path": ["box", 0, "x"], "value": 7.5}])


def test_edits_are_written_into_the_text_drawn_and_saved(client):
    answer = face(client, edits=MOVE)
    assert answer["text"] == SMALL.replace("x = 5", "x = 7.5")
    assert answer["tables"]["box"][0]["x"] == answer["boxes"][0]["rect"][0] == 7.5
    post(client, step="save", toml=SMALL, edits=MOVE)
    assert saved().layout == answer["text"]


def test_an_impossible_edit_changes_nothing(client):
    edits = MOVE.replace("0", "9")
    answer = face(client, edits=edits)
    assert (answer["text"], len(answer["refused"])) == (SMALL, 1)
    assert post(client, step="save", toml=SMALL, edits=edits).status_code == 400
    assert saved().layout == ""


def test_a_wrong_value_names_its_key_and_reaches_the_page_as_json(client):
    answer = face(client, SMALL + "turn = nan\nfill = 1979-05-27\n")
    assert {each["key"] for each in answer["problems"]} == {"box.1.turn", "box.1.fill"}
    json.dumps(answer, allow_nan=False)
    assert face(client, "[half")["tables"] is None


def test_a_save_that_is_sent_twice_is_no_conflict(client):
    draft = client.get(PAGE).context["draft"] | {"step": "save", "toml": SMALL}
    answers = [client.post(PAGE, draft, headers={"Accept": "application/json"}) for _ in range(2)]
    assert [each.json()["message"] for each in answers] == [
        "Saved.",
        "There was nothing to change.",
    ]


def test_stepping_goes_round_the_cards_that_a_search_finds(client):
    skiff = face(client)["sample"]
    assert (skiff["label"], skiff["place"], skiff["among"]) == ("Skiff", 2, 2)
    assert face(client, sample=skiff["id"], move=1)["sample"]["label"] == "Ada"
    assert face(client, sample=skiff["id"], move=1, query="t:ship")["sample"]["label"] == "Skiff"


def test_a_hidden_box_is_not_drawn_and_bleed_is(client):
    two = SMALL + BOX.replace("y = 4", 'y = 40\nfill = "card"')
    assert (
        face(client, two, hidden="1")["image"]
        == face(client)["image"]
        != face(client, two)["image"]
    )
    assert face(client, bleed="on")["image"] != face(client)["image"]


def test_overflows_are_found_batch_by_batch_longest_first(client, monkeypatch):
    monkeypatch.setattr(overflows, "BATCH_SECONDS", 0)
    batches = [client.post(PAGE + "overflows/", {"toml": SMALL, "start": n}).json() for n in (0, 1)]
    assert [[card["label"] for card in each["found"]] for each in batches] == [["Skiff"], []]
    assert [(each["tried"], each["total"]) for each in batches] == [(1, 2), (2, 2)]


@pytest.mark.slow
@pytest.mark.parametrize("slug", ["nameless", "myl", "race-battle", "mythalix"])
def test_opening_and_saving_a_bundled_layout_changes_nothing(admin_client, slug):
    stored = Game.objects.filter(slug=slug).values_list("layout", "revision")
    before, page = stored.get(), f"/games/{slug}/manage/layout/"
    draft = admin_client.get(page).context["draft"]
    text = admin_client.post(page + "face/", draft | {"edits": "[]"}).json()["text"]
    assert admin_client.post(page, draft | {"toml": text, "step": "save"}).status_code == 302
    assert stored.get() == before
