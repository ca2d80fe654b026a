"""Importing and exporting through the site's own requests."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from django.urls import reverse
from playwright.sync_api import expect

from decks.files.writing import FORMS
from decks.models import Deck
from tests.browsers import serious_faults

NEW = "/decks/import/nameless/"
NAMES = ["King's Guard", "Dragón", "Xeno", "Half-Orc's Axe", "Fire Imp", "7 Sisters", "Bone Rex"]
NAMES += ["Imp (Elder)", "Salt & Iron", "Hit // Run", "Olímpicos"]


@pytest.fixture
def cards(command, tmp_path):
    rows = ["name,edition,number", "Imp,ZED,14", "Bone,REX,1", *(f"{name},," for name in NAMES)]
    sheet = tmp_path / "cards.csv"
    sheet.write_text("\n".join(rows), encoding="utf-8")
    result = command("import_cards", "nameless", sheet)
    assert result.status == 0, result.err


def save(client, text, url=NEW, **more):
    response = client.post(url, {"text": text, "save": "", **more})
    assert response.status_code == 302, response.context["errors"]
    return response.url


def card_lines(client, url):
    lines = client.get(f"{url}export/text/").text.splitlines()
    return [line for line in lines if line[:1].isdigit()]


def test_lines_as_people_type_them(client, cards):
    cases = {
        "2 King’s Guard": "2 King's Guard",
        "1 Dragon\n1\u00a0Drago\u0301n": "2 Dragón",
        "3x Imp\r\n3 x Imp\r\n3× Imp\r\n3xImp": "12 Imp",
        "3 Xeno": "3 Xeno",
        "Half-Orc's Axe x2": "2 Half-Orc's Axe",
        "Fire Imp": "1 Fire Imp",
        "7 Sisters": "1 7 Sisters",
        "2 Imp [ZED]\n2 Imp (ZED) 14\n1x Imp (zed) 14 *F* [Ramp]": "5 Imp (ZED) 14",
        "1 Bone Rex": "1 Bone Rex",
        "1 Imp (Elder)": "1 Imp (Elder)",
    }
    assert {text: card_lines(client, save(client, text))[0] for text in cases} == cases


def test_an_upload_is_previewed_before_anything_is_stored(client, cards):
    upload = SimpleUploadedFile("a.txt", "2 Dragón\r\n".encode("utf-16"))
    page = client.post(NEW, {"file": upload, "save": ""})
    assert (page.context["text"], page.context["outline"].main_size) == ("2 Dragón\n", 2)
    assert not Deck.objects.exists()


def test_each_export_imports_as_the_same_deck(client, cards):
    url = save(client, "1 Salt & Iron\n1 Hit // Run\n2 Imp [ZED]\n1 Nonesuch", name="Sal y “más”")
    for form in FORMS:
        first = client.get(f"{url}export/{form}/")
        assert first["Content-Disposition"].endswith(f"sal-y-m%C3%A1s{FORMS[form].suffix}")
        text = client.post(NEW, {"file": SimpleUploadedFile("a", first.content)}).context["text"]
        assert client.get(f"{save(client, text)}export/{form}/").content == first.content


def test_an_unknown_line_outlives_saving_editing_and_reloading(builder, client):
    assert builder.state()["verdict"]["legal"]
    save(client, "1 Nonesuch", f"{builder.url}import/")
    builder.send({"op": "rename", "name": "Other"})
    assert "1 Nonesuch" in client.get(builder.url).text
    assert not builder.state()["verdict"]["legal"]
    assert "1 Nonesuch" in card_lines(client, builder.url)


def test_choices_in_the_preview_mend_lines(client, cards):
    text = "Olímpicos\n2 Xenno\n0 Imp\n-1 Imp\n1 Bone"
    page = client.post(NEW, {"text": text})
    title, slip, zero, _ = (each["doubt"] for each in page.context["doubts"])
    assert (page.context["outline"].main_size, "Line 4:" in page.text) == (1, True)
    choices = {title.field: "title", slip.field: next(iter(slip.cards)), zero.field: "drop"}
    exported = client.get(f"{save(client, text, **choices)}export/text/").text
    assert exported.startswith("# Name: Olímpicos\n# Format: standard\n-1 Imp\n")
    assert exported.endswith("\n1 Bone\n2 Xeno\n")
    retyped = client.post(NEW, {"text": text.replace("0 Imp", "1 Ipm"), **choices})
    assert retyped.context["doubts"][2]["doubt"].choice == ""


@pytest.mark.parametrize("mode", ["add", "replace"])
def test_importing_into_a_deck_is_one_change_however_often_it_is_sent(cards, builder, client, mode):
    save(client, "1 Nonesuch", f"{builder.url}import/")
    before, version = card_lines(client, builder.url), builder.state()["version"]
    for _ in range(2):
        save(client, "2 Imp\n1 Nowhere", f"{builder.url}import/", mode=mode, token="a")
    kept = before if mode == "add" else []
    assert sorted(card_lines(client, builder.url)) == sorted([*kept, "2 Imp", "1 Nowhere"])
    assert builder.state()["version"] == version + 1
    builder.send({"op": "undo"})
    assert card_lines(client, builder.url) == before


def test_a_double_submit_makes_one_deck(client, db):
    assert save(client, "1 Nonesuch", token="a") == save(client, "1 Nonesuch", token="a")
    save(client, "1 Nonesuch", token="b")
    assert Deck.objects.count() == 2


@pytest.mark.parametrize(
    ("text", "message"), [("1 A\n99999999999 Imp", "line 2: "), ("# Nothing", "has no cards")]
)
def test_a_refused_list_stays_in_the_form(builder, client, text, message):
    version = builder.state()["version"]
    page = client.post(f"{builder.url}import/", {"text": text, "mode": "replace", "save": ""})
    assert (page.status_code, builder.state()["version"]) == (422, version)
    assert message in page.text
    assert f"{text}</textarea>" in page.text


def test_a_stranger_exports_only_a_shared_deck_and_never_imports(builder):
    stranger = Client()
    assert stranger.get(f"{builder.url}export/text/").status_code == 404
    builder.send({"op": "share", "visibility": "unlisted"})
    assert stranger.get(f"{builder.url}export/text/").status_code == 200
    assert stranger.get(f"{builder.url}export/exe/").status_code == 404
    assert stranger.post(f"{builder.url}import/", {"text": "1 A", "save": ""}).status_code == 404


def test_an_example_exports_as_its_copy_does(builder, client):
    url = reverse("decks:export_example", args=["nameless", "clockwork-bastion", "cod"])
    assert url in client.get(reverse("decks:example", args=["nameless", "clockwork-bastion"])).text
    assert client.get(url).content == client.get(f"{builder.url}export/cod/").content


def test_picking_a_suggestion_on_a_phone_updates_the_verdict(open_page, site):
    page = open_page(site, 360)
    example = f"{site.url}/decks/examples/nameless/clockwork-bastion/export/text/"
    page.goto(site.url + NEW)
    page.get_by_label("Paste a list").fill(page.request.get(example).text().rstrip() + "q")
    page.get_by_role("button", name="Preview").click()
    expect(page.locator("[data-verdict=illegal]")).to_be_visible()
    assert serious_faults(page) == []
    page.get_by_role("radio").first.check()
    expect(page.locator("[data-verdict=legal]")).to_be_visible()
    page.get_by_role("button", name="Create the deck").click()
    page.wait_for_url(lambda url: NEW not in url)
    assert page.request.get(f"{page.url}changes/").json()["verdict"]["legal"]


def test_unknown_lines_are_explained_while_a_game_has_only_samples(client, db, request):
    def explained():
        lists = {"text": "2 Nonesuch"}
        pages = [client.post(url, lists) for url in (NEW, "/decks/organise/?game=nameless")]
        return ["only sample cards" in page.text for page in pages]

    assert explained() == [True, True]
    request.getfixturevalue("cards")
    assert explained() == [False, False]


@pytest.mark.slow
def test_kept_lines_become_the_cards_that_the_game_gains(open_page, own_site, tmp_path):
    (tmp_path / "cards.csv").write_text("name\nLira\nEros", encoding="utf-8")
    with own_site.serving():
        page = open_page(own_site)
        page.goto("/games/nameless/")
        page.get_by_role("link", name="Import a list").click()
        page.get_by_label("Paste a list").fill("1x Lira\n3x Eros\n2 Nonesuch")
        page.get_by_role("button", name="Preview").click()
        page.get_by_role("button", name="Create the deck").click()
        expect(page.locator(".stray")).to_have_count(3)
        own_site.succeed("import_cards", "nameless", tmp_path / "cards.csv")
        page.reload()
        page.get_by_role("button", name="Use all the cards").click()
        expect(page.locator(".stray")).to_have_count(1)
        assert page.request.get(f"{page.url}changes/").json()["verdict"]["unknown"][0]["line"] == 3
        expect(page.locator("#verdict")).to_have_attribute("data-size", "4")
