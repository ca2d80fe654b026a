import csv
import io

import pytest

from cardbase.accounts.models import User
from cardbase.catalogue.models import Game
from tests.catalogue.sheets import load_kept
from tests.workshop.cards import test_form

FIELDS = """
[fields]
cost = "number"
range = "terms"
unique = "flag"
notes = { type = "text", private = true }
price = { type = "number", printing = true }
"""
SHEET = """\
name,cost,range,unique,text,notes,price
Imp,007,5/5/10 m,No,Bites.,Too weak,1.50
Imp,007,5/5/10 m,No,Bites.,Too weak,20
"""


@pytest.fixture
def save(command, tmp_path, client, monkeypatch):
    """Save the form of Imp or of a new card. `{0}` in a key stands for Imp's first printing."""
    imp = load_kept(command, tmp_path, SHEET, FIELDS).cards.get()
    client.force_login(User.objects.create(username="owner", is_superuser=True))
    monkeypatch.setattr(test_form, "CARDS", "/games/kept/manage/cards/")
    first = f"p{imp.printings.earliest('pk').pk}"
    return lambda changes, card=imp: test_form.save(
        client, card, {key.format(first): value for key, value in changes.items()}
    )


def cells(command, *names):
    rows = csv.DictReader(io.StringIO(command("export_cards", "kept").out))
    return [[row[name] for name in names] for row in rows]


def test_an_untouched_form_changes_nothing(save):
    before = Game.objects.get(slug="kept").revision
    assert save({}).status_code == 302
    assert Game.objects.get(slug="kept").revision == before


def test_untouched_cells_stay_as_typed_and_touched_ones_are_kept_as_typed(save, command):
    save({"f-range": "5/20 m", "{0}-f-price": "2.00", "f-notes": "Fine"})
    assert cells(command, "cost", "range", "unique", "notes", "price") == [
        ["007", "5/20 m", "No", "Fine", "2.00"],
        ["007", "5/20 m", "No", "Fine", "20"],
    ]


def test_an_old_way_of_typing_does_not_return_with_its_value(save, command):
    save({"f-cost": "8", "f-unique": "on"})
    save({"f-cost": "7", "f-unique": ""})
    assert cells(command, "cost", "unique") == [["7", ""]] * 2


def test_a_new_printing_takes_the_cells_of_its_card(save, command):
    save({"new-f-price": "3"})
    assert cells(command, "cost", "range", "price")[2] == ["007", "5/5/10 m", "3"]


def test_a_new_card_may_share_a_name_but_not_everything(save, bundled):
    new = {"f-name": "Imp", "f-text": "Sleeps."}
    assert save(new, None).status_code == 302
    assert "already exists" in save(new, None).text
    assert [card.aliases for card in bundled("kept").cards] == [("Imp (#1)",), ("Imp (#2)",)]
