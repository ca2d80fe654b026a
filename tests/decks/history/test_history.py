import re

from django.test import Client
from django.utils.html import strip_tags

from cardbase.catalogue.models import Printing
from decks.models import Change, Deck, Entry


def words(builder, part="history/"):
    return " ".join(strip_tags(builder.client.get(builder.url + part).text).split())


def test_each_change_is_told_with_its_cards(builder):
    angel = builder.id("Vigil Angel")
    printing = Printing.objects.create(card_id=angel)
    builder.add("Pit Scrapper", 2)
    builder.send({"op": "undo"})
    builder.send({"op": "reprint", "card": angel, "zone": "main", "to": printing.pk})
    builder.send(
        {"op": "move", "card": angel, "zone": "main", "to": "legend", "printing": printing.pk}
    )
    builder.send({"op": "rename", "name": "<b>"}, {"op": "date", "on": "2020-05-01"})
    builder.send({"op": "keep_line", "line": 1, "text": "2 Imp"})
    builder.send({"op": "notes", "notes": "x"}, {"op": "share", "visibility": "unlisted"})
    told = words(builder)
    for sentence in (
        "Started the deck. Added 41 cards.",
        "Added 2 cards. +2 Pit Scrapper",
        "Undo: Removed 2 cards. -2 Pit Scrapper",
        "Changed the printing of Vigil Angel.",
        "Moved 1 card.",
        "Renamed “Clockwork Bastion” to “&lt;b&gt;”. Set the deck to be checked as of May 1, 2020.",
        "Kept 1 unknown line. + 2 Imp",
        "Changed the notes. Set the visibility to “Unlisted”.",
    ):
        assert sentence in told


def test_a_version_is_shown_as_it_was_and_nothing_is_saved(builder):
    builder.add("Pit Scrapper", 2)
    builder.send({"op": "rename", "name": "Later"})
    before = builder.state()
    shown = words(builder, "history/1/")
    assert "Clockwork Bastion Version 1" in shown
    assert "-2 Pit Scrapper" in shown
    assert "40 cards ✓ Legal" in shown
    assert builder.state() == before


def test_a_restore_is_a_new_version_and_leaves_sharing_alone(builder):
    builder.send({"op": "share", "visibility": "public"})
    builder.add("Pit Scrapper", 2)
    builder.send({"op": "share", "visibility": "private"})
    builder.client.post(f"{builder.url}history/2/restore/")
    assert builder.copies("Pit Scrapper") == 0
    assert Deck.objects.values_list("version", "visibility").get() == (5, "private")
    builder.client.post(f"{builder.url}history/3/restore/")
    assert builder.copies("Pit Scrapper") == 2


def test_a_version_that_never_was_is_not_found(builder):
    for version in (0, 2, 10**30):
        assert builder.client.get(f"{builder.url}history/{version}/").status_code == 404
        assert builder.client.post(f"{builder.url}history/{version}/restore/").status_code == 404


def test_a_long_history_is_paged_newest_first(builder, monkeypatch):
    monkeypatch.setattr("decks.history.views.CHANGES_A_PAGE", 2)
    builder.add("Pit Scrapper")
    builder.add("Pit Scrapper")
    pages = [re.findall(r"Version (\d)", words(builder, f"history/?page={n}")) for n in (1, 2)]
    assert pages == [["3", "2"], ["1"]]


def test_only_a_deck_in_the_bin_is_deleted_for_good(builder):
    client, delete = builder.client, f"{builder.url}delete/"
    builder.send({"op": "share", "visibility": "public"})
    assert client.post(delete).status_code == 404
    client.post(f"{builder.url}bin/")
    assert Client().get(builder.url).status_code == Client().post(delete).status_code == 404
    assert delete in client.get("/decks/").text
    assert "cannot be undone" in client.get(delete).text
    assert Deck.objects.exists()
    client.post(delete)
    assert [model.objects.count() for model in (Deck, Entry, Change)] == [0, 0, 0]


def test_a_deck_is_told_from_its_copy_by_owner_and_date(builder, admin_client):
    builder.send({"op": "share", "visibility": "public"})
    original = Deck.objects.get().public_id
    Deck.objects.update(changed_at="2020-05-01T12:00Z")
    copy = admin_client.get(admin_client.post(f"/decks/public/{original}/copy/").url)
    link = re.search(r'href="(/decks/compare/[^"]+)"', copy.text)[1]
    page = admin_client.get(f"{link}&b={original}")
    mine, theirs = (side.origin for side in page.context["sides"])
    assert mine.startswith("By admin · ")
    assert theirs.startswith("By a visitor · May 1, 2020")
    assert page.text.count(theirs) == 3  # In its column, and in each menu.
