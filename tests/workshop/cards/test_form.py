import base64
from io import BytesIO

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image

from cardbase.accounts.models import User
from cardbase.catalogue.models import Game, Printing, Wording
from decks.store.changes import apply_change, create_deck
from decks.store.checking import contents_of
from decks.store.steps import Add

CARDS = "/games/harbour/manage/cards/"
SHEET = """name,type,color,cost,text,edition,id,tag
Tug,Ship,"Purple, Red",2,"Pull.
Push.",First,1,small
Tugboat,Ship,Red,3,Pull.,Second,1,
Ada,Pilot,Red,1,,First,2,
"""


@pytest.fixture(autouse=True)
def owner(sheet, client):
    assert sheet(SHEET).status == 0
    user = User.objects.create(username="owner", is_superuser=True)
    client.force_login(user)
    return user


def opened(client, card=None):
    """The address of a card's form, and what a browser would send from it untouched."""
    address = f"{CARDS}{card.id if card else 'new'}/"
    draft = client.get(address).context["draft"]
    data = {"version": draft.version}
    for form in (draft.form, *draft.printing_forms):
        for field in form:
            if (value := field.value()) not in (None, False):
                data[field.html_name] = (
                    value.replace("\n", "\r\n") if isinstance(value, str) else value
                )
    return address, data


def save(client, card, changes):
    address, data = opened(client, card)
    return client.post(address, data | changes)


def revision():
    return Game.objects.get(slug="harbour").revision


def test_a_new_card_is_read_as_a_sheets_row_is(client, cards):
    fields = {"f-name": " Ferry  Boat", "f-cost": "x", "f-tribe": "Civil; Slow", "f-foil": "on"}
    printing = {"new-f-edition": "first", "new-f-rarity": ["Rare"], "new-f-copies": "3"}
    assert save(client, None, fields | printing | {"aliases": "Ferry"}).status_code == 302
    card = cards()["Ferry Boat"]
    assert card.values == {"cost": "X", "tribe": ("Civil", "Slow"), "foil": True}
    assert [(p.edition, p.values["rarity"], p.copies) for p in card.printings] == [
        ("First", ("Rare",), 3)
    ]
    assert card.aliases == ("Ferry",)


def test_an_untouched_form_changes_nothing(client, cards):
    before = revision()
    assert save(client, cards()["Tug"], {"f-color": ["Red", "Purple"]}).status_code == 302
    assert revision() == before


def test_errata_and_former_names_are_kept(client, cards):
    tug = cards()["Tug"]
    save(client, tug, {"f-name": "Towboat", "f-cost": "", "aliases": "Tow"})
    card = cards()["Towboat"]
    assert (card.id, card.aliases, card.get("cost")) == (tug.id, ("Tow", "Tug"), None)
    assert Wording.objects.get(card_id=tug.id).values == {"name": "Tug", "cost": 2}


@pytest.mark.parametrize(
    ("changes", "sentence"),
    [
        ({"f-cost": "two"}, "“two”"),
        ({"f-name": " "}, "Give the card a name"),
        ({"f-name": "ADÁ"}, "Ada already exists"),
        ({"aliases": "ada"}, "already names the card Ada"),
        ({"new-f-edition": "First", "new-f-id": "2"}, "A printing of Ada has this id"),
        ({"new-f-copies": "-1"}, "“-1”"),
    ],
)
def test_a_mistake_is_shown_in_place_and_nothing_is_saved(client, cards, changes, sentence):
    before = revision()
    page = save(client, cards()["Tug"], {"f-text": "Still typed.", **changes}).text
    assert sentence in page
    assert "Still typed." in page
    assert 'aria-invalid="true"' in page
    assert revision() == before


def test_printings_are_added_changed_and_removed_but_for_the_last(client, cards):
    first = f"p{cards()['Tug'].printings[0].id}"
    assert "needs a printing" in save(client, cards()["Tug"], {f"{first}-remove": "on"}).text
    save(client, cards()["Tug"], {f"{first}-f-number": "7", "new-f-edition": "Third"})
    assert [(p.edition, p.number) for p in cards()["Tug"].printings] == [
        ("First", "7"),
        ("Third", ""),
    ]
    save(client, cards()["Tug"], {f"{first}-remove": "on"})
    assert [p.edition for p in cards()["Tug"].printings] == ["Third"]


def test_changing_a_printing_keeps_its_finished_image(client, cards):
    Printing.objects.filter(card_id=cards()["Ada"].id).update(image="finished/ada.png")
    save(client, cards()["Ada"], {f"p{cards()['Ada'].printings[0].id}-f-number": "7"})
    assert [(p.number, p.image) for p in cards()["Ada"].printings] == [("7", "finished/ada.png")]


def test_a_retired_card_is_found_and_brought_back(client, cards):
    save(client, cards()["Ada"], {"retired": "on"})
    assert ">Ada<" not in client.get(CARDS).text
    assert ">Ada<" in client.get(CARDS, {"q": "is:retired"}).text
    save(client, cards()["Ada"], {"retired": ""})
    assert not cards()["Ada"].retired


def test_an_old_form_overwrites_only_after_a_warning(client, cards, sheet):
    address, data = opened(client, cards()["Tug"])
    sheet("name,cost,edition\nTug,9,First\nTug,9,Third\n")
    refusal = client.post(address, data | {"f-text": "Mine."})
    assert "has changed since" in refusal.text
    assert ("Coins", "9", "2") in [(c.label, c.one, c.other) for c in refusal.context["contrasts"]]
    assert cards()["Tug"].get("cost") == 9
    client.post(address, data | {"f-text": "Mine.", "version": refusal.context["draft"].version})
    assert (cards()["Tug"].get("text"), len(cards()["Tug"].printings)) == ("Mine.", 2)


def test_the_live_face_shows_unsaved_values_and_their_faults(client, cards):
    before, (address, data) = revision(), opened(client, cards()["Tug"])
    plain = client.post(f"{address}face/", data).json()
    typed = {"f-text": "𓀀 " + "word " * 1900, "f-cost": "two", "f-tribe": "Unheard"}
    drawn = client.post(f"{address}face/", data | typed).json()
    assert Image.open(BytesIO(base64.b64decode(drawn["image"].split(",")[1]))).format == "WEBP"
    assert drawn["image"] != plain["image"]
    assert plain["warnings"] == []
    assert all(part in str(drawn["warnings"]) for part in ("does not fit", "no font", "“two”"))
    assert revision() == before


def test_merging_moves_printings_names_links_and_decks(client, cards, owner, bundled):
    gone, kept = cards()["Tugboat"], cards()["Tug"]
    deck = create_deck(owner, Game.objects.get(slug="harbour"), "Fleet")
    apply_change(deck, [Add(card=gone.id)])
    assert f"?into={kept.id}" in client.get(f"{CARDS}{gone.id}/merge/", {"q": "tu"}).text
    address = f"{CARDS}{gone.id}/merge/?into={kept.id}"
    shown = client.get(address).context
    assert ("Coins", "3", "2") in [(c.label, c.one, c.other) for c in shown["contrasts"]]

    save(client, kept, {"f-cost": "4"})
    client.post(address, {"version": shown["version"]})
    assert "Tugboat" in cards()

    client.post(address, {"version": client.get(address).context["version"]})
    assert "Tugboat" not in cards()
    assert cards()["Tug"].aliases == ("Tugboat",)
    assert [p.edition for p in cards()["Tug"].printings] == ["First", "Second"]
    assert client.get(f"/games/harbour/cards/{gone.id}/").url.endswith(f"/{kept.id}/tug/")
    assert [entry.card.id for entry in contents_of(deck, bundled("harbour")).entries] == [kept.id]


def test_only_editors_see_the_link_to_the_form(client, cards):
    address = f"/games/harbour/cards/{cards()['Ada'].id}/"
    assert CARDS in client.get(address).text
    client.logout()
    assert CARDS not in client.get(address).text


def test_art_is_panned_and_zoomed_and_that_travels(client, cards, command, tmp_path):
    halves = Image.new("RGB", (900, 300), "red")
    halves.paste("blue", (450, 0, 900, 300))
    halves.save(out := BytesIO(), "PNG")
    printing = cards()["Ada"].printings[0].id
    sent = {"file": SimpleUploadedFile("ada.png", out.getvalue())}
    client.post(f"{CARDS}{cards()['Ada'].id}/art/{printing}/", sent)

    def middle(x):
        address, data = opened(client, cards()["Ada"])
        data |= {f"p{printing}-framing-x": x, f"p{printing}-framing-zoom": 200}
        drawn = client.post(f"{address}face/", data).json()["image"].partition(",")[2]
        client.post(address, data)
        red, _green, blue = Image.open(BytesIO(base64.b64decode(drawn))).getpixel((360, 250))[:3]
        return "red" if red > blue else "blue"

    assert [middle(0), middle(100)] == ["red", "blue"]
    assert command("export_game", "harbour", tmp_path / "out").status == 0
    Printing.objects.update(framing={})
    assert command("load_game", tmp_path / "out").status == 0
    assert cards()["Ada"].printings[0].framing == (100, 50, 200)
