from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from decks.models import Change, Deck


def send_late(builder, step, waited=60_000, browser="7"):
    change = {"key": f"1-2-{browser}", "steps": [step], "waited": waited}
    return builder.client.post(f"{builder.url}changes/", change, content_type="application/json")


@pytest.mark.parametrize(
    ("newer_key", "waited", "name"),
    [
        ("5-6-8", 60_000, "Newer"),
        ("5-6-8", 10**30, "Newer"),
        ("0-6-7", 60_000, "Late"),
        ("5-6-8", 0, "Late"),
    ],
)
def test_a_change_that_waited_gives_way_only_to_newer_work_from_elsewhere(
    builder, newer_key, waited, name
):
    Change.objects.update(made_at=timezone.now() - timedelta(hours=1))
    builder.send({"op": "rename", "name": "Newer"}, key=newer_key)
    answer = send_late(builder, {"op": "rename", "name": "Late"}, waited)
    assert builder.state()["name"] == name
    assert answer.status_code == (200 if name == "Late" else 422)


def test_late_copies_merge_but_a_late_count_does_not(builder):
    card = builder.id("Candle Acolyte")
    builder.add("Candle Acolyte", 2)
    late_count = send_late(builder, {"op": "set", "card": card, "zone": "main", "count": 1})
    assert "changed elsewhere" in late_count.json()["errors"][0]
    for _retry in range(2):
        assert send_late(builder, {"op": "add", "card": card}).json()["added"] == 1
    assert builder.copies("Candle Acolyte") == 3


def test_a_missing_deck_tells_a_stranger_nothing(builder):
    address = f"{builder.url}changes/"
    before = Client().get(address)
    Deck.objects.all().delete()
    after = Client().get(address)
    assert (before.status_code, before.json()) == (404, after.json())
    assert builder.client.get(address).json() != after.json()
