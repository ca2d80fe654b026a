"""When a print counts as printed, and how it is had again or taken back."""

import hashlib

import pytest
from django.contrib.sessions.models import Session

from cardbase.accounts.models import User
from cardbase.catalogue.models import Game, Printing
from decks.models import PrintRecord
from tests.api import answer
from tests.decks.printing.test_printing import DIALOG, change, counted, download, post, text_of


@pytest.fixture
def cards(bundled):
    return bundled("nameless").cards[:2]


@pytest.fixture
def order(cards):
    return {"cards": "\n".join(card.name for card in cards), "changed": "on"}


def printed(data, cards):
    return [card.name in text_of(data) for card in cards]


def test_a_print_is_recorded_when_its_file_is_first_fetched(client, cards, order):
    client.force_login(User.objects.create(username="printer"))
    job = answer(post(client, "print", **order))
    assert client.head(job["file"]).status_code == 200
    assert counted(client, **order) == 2
    assert client.get(f"/jobs/{job['id']}/file/").getvalue().startswith(b"%PDF")
    assert counted(client, **order) == 0
    change(cards[0].name, text="Reworded.")
    assert printed(download(client, **order).getvalue(), cards) == [True, False]
    assert client.get(job["file"]).getvalue().startswith(b"%PDF")
    assert counted(client, **order) == 0


def test_a_double_click_gets_the_file_both_times(client, cards):
    address = f"{DIALOG}download/?changed=on&cards={cards[0].name}"
    first, second = (client.post(address, {"once": "a"}).getvalue() for _ in range(2))
    assert first == second
    assert first.startswith(b"%PDF")
    assert client.post(address, {"once": "b"}).status_code == 302


def test_the_last_print_is_had_again_and_taken_back(client, cards, order):
    download(client, **order)
    Printing.objects.filter(card_id=cards[1].id).update(flavor="A new line.")
    assert printed(download(client, **order).getvalue(), cards) == [False, True]
    assert "Take it back" in client.get(DIALOG, order).text
    again = client.post(f"{DIALOG}download/", {"again": "on"}, query_params=order)
    assert printed(again.getvalue(), cards) == [False, True]
    for _ in range(2):
        client.post(f"{DIALOG}take-back/", query_params=order)
        assert counted(client, **order) == 1
    assert "Take it back" not in client.get(DIALOG, order).text


def test_the_command_repeats_and_takes_back_its_last_print(command, cards, tmp_path):
    def run(*flags):
        return command("print_cards", "nameless", "--cards", cards[0].name, *flags)

    assert run("--again", "--dry-run").status == run("--take-back").status == 2
    run("-o", tmp_path / "a.pdf")
    assert "Cards: 1." in run("--again", "--changed", "--dry-run").out
    assert "taken back" in run("--take-back").out
    assert not PrintRecord.objects.exists()


def test_a_changed_reverse_counts(client, cards):
    order = {"cards": cards[0].name, "changed": "on", "backs": "long"}
    change(cards[0].name, values={"reverse": cards[1].name})
    download(client, **order)
    assert counted(client, **order) == 0
    change(cards[1].name, text="Reworded.")
    assert counted(client, **order) == 1


def test_a_record_of_the_first_release_still_counts(client, cards, order):
    client.force_login(user := User.objects.create(username="printer"))
    card = cards[0]
    digest = hashlib.sha256(repr((card.name, sorted(card.values.items()))).encode()).hexdigest()
    held = {f"{card.id}:{card.printings[0].id}": [digest[:16], 1]}
    PrintRecord.objects.create(game=Game.objects.get(slug="nameless"), owner=user, cards=held)
    assert counted(client, **order) == 1


def test_a_get_stores_nothing_and_the_menu_does(client, cards):
    addresses = [f"{DIALOG}card/{cards[0].id}/", f"{DIALOG}search/?q={cards[1].name}"]
    for address in addresses:
        assert client.get(address).getvalue().startswith(b"%PDF")
    assert (Session.objects.count(), PrintRecord.objects.count()) == (0, 0)
    assert printed(client.post(addresses[1], {"paper": "letter"}).getvalue(), cards) == [
        False,
        True,
    ]
    assert PrintRecord.objects.count() == 1
