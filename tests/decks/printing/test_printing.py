"""The dialog, the command and the API print the same order in the same way."""

import re
import zipfile
from dataclasses import fields
from html import unescape
from io import BytesIO

import pypdfium2
import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from django.utils.http import urlencode
from PIL import Image

from cardbase.accounts.models import User
from cardbase.accounts.tokens import issue_token
from cardbase.catalogue.models import Card, Edition, Game, Printing
from cardbase.printing.drawing.raster import rasterise, to_webp
from cardbase.printing.sheets.options import SheetOptions
from decks.models import DuplexOffset, PrintRecord
from decks.printing.options import OPTIONS
from tests.api import answer, error

DIALOG, API = "/games/nameless/print/", "/api/v1/games/nameless/"


@pytest.fixture
def names(bundled):
    return [card.name for card in bundled("nameless").cards[:3]]


@pytest.fixture
def api(db):
    token = issue_token(User.objects.create(username="printer"), "test")
    return Client(enforce_csrf_checks=True, headers={"Authorization": f"Bearer {token}"})


def change(name, **values):
    Card.objects.filter(game__slug="nameless", name=name).update(**values)


def download(client, **options):
    return client.post(f"{DIALOG}download/?{urlencode(options, doseq=True)}")


def counted(client, **options):
    found = re.search(r'print-counts">\s*(\d+) card', client.get(DIALOG, options).text)
    return int(found[1]) if found else 0


def post(api, route, **options):
    return api.post(f"{API}{route}/", options, "application/json")


@pytest.fixture(params=["dialog", "command", "api"])
def make(request, client, command, api, tmp_path):
    """The file for some options, or None, by each way of asking."""

    def by_dialog(**options):
        response = download(client, **options)
        return response.getvalue() if response.status_code == 200 else None

    def by_command(**options):
        out = tmp_path / "out"
        out.unlink(missing_ok=True)
        flags = [f"--{k.replace('_', '-')}={v}".removesuffix("=True") for k, v in options.items()]
        command("print_cards", "nameless", "-o", out, *flags)
        return out.read_bytes() if out.exists() else None

    def by_api(**options):
        response = post(api, "print", **options)
        file = answer(response)["file"] if response.status_code == 200 else None
        return file and api.get(file).getvalue()

    return {"dialog": by_dialog, "command": by_command, "api": by_api}[request.param]


def text_of(data):
    return " ".join(page.get_textpage().get_text_range() for page in pypdfium2.PdfDocument(data))


def test_every_option_is_offered_everywhere(client, db):
    assert {field.name for field in fields(SheetOptions)} <= set(OPTIONS)
    page = client.get(DIALOG).text
    assert [name for name in OPTIONS if f'name="{name}"' not in page] == []


def test_paper_and_backs_reach_the_pdf(make, names):
    options = {"paper": "100x150", "orientation": "portrait", "backs": "long", "low_ink": True}
    pdf = pypdfium2.PdfDocument(make(cards=f"2 {names[0]}", card="tarot", **options))
    assert [tuple(map(round, page.get_size())) for page in pdf] == [(283, 425)] * 4


def test_images_come_at_the_shops_size(make, names):
    archive = zipfile.ZipFile(BytesIO(make(cards=names[0], form="images", shop="tgc")))
    assert Image.open(archive.open(archive.namelist()[0])).size == (825, 1125)


def test_a_tabletop_deck_names_its_host(api, names):
    job = answer(post(api, "print", cards=names[0], form="tabletop", base_url="https://a.example/"))
    archive = zipfile.ZipFile(BytesIO(api.get(job["file"]).getvalue()))
    [saved] = [name for name in archive.namelist() if name.endswith(".json")]
    assert b"https://a.example/" in archive.read(saved)


def test_only_what_changed_is_printed_again(make, names):
    cards = f"1 {names[0]}\n1 {names[1]}"
    assert make(cards=cards, changed=True)
    assert make(cards=cards, changed=True) is None
    change(names[1], text="Reworded.")
    text = text_of(make(cards=f"{cards}\n1 {names[2]}", changed=True))
    assert [name in text for name in names] == [False, True, True]


def test_strict_makes_no_file_and_no_record(make, names):
    change(names[0], text="word " * 900)
    assert make(cards=names[0], strict=True) is None
    assert not PrintRecord.objects.exists()
    assert make(cards=names[0])


def test_the_offset_is_remembered(make, names):
    def backs(**options):
        page = pypdfium2.PdfDocument(make(cards=names[0], backs="long", **options))[1]
        return page.render(0.5).to_pil().tobytes()

    unmoved, moved = backs(), backs(offset_x=3, offset_y=-2)
    assert unmoved != moved == backs()
    assert make(form="calibration").startswith(b"%PDF")
    assert list(DuplexOffset.objects.values_list("x", "y")) == [(3, -2)]


def test_a_deck_prints_its_extra_copies_and_previews_do_not_count(client, builder, names):
    deck = builder.url.split("/")[2]
    size = counted(client, deck=deck, changed="on")
    assert client.get(f"{DIALOG}page/", {"deck": deck})["Content-Type"] == "image/webp"
    assert counted(client, deck=deck, changed="on") == size > 0
    assert client.post(f"{builder.url}print/").getvalue().startswith(b"%PDF")
    assert counted(client, deck=deck, changed="on") == 0
    builder.send({"op": "add", "card": int(next(iter(builder.state()["counts"]))), "count": 2})
    assert counted(client, deck=deck, changed="on") == 2
    client.force_login(User.objects.create(username="later"))
    assert counted(client, deck=deck, changed="on") == 2
    assert "no deck" in Client().get(DIALOG, {"deck": deck}).text


def test_a_date_keeps_the_cards_changed_since(client, names):
    Card.objects.update(changed_at="2020-01-01T12:00Z")
    change(names[0], changed_at="2021-06-01T12:00Z")
    assert counted(client, every="on", since="2021-06-01") == 1
    assert counted(client, every="on", since="2021-06-02") == 0


def test_all_three_name_the_same_problems(client, command, api, names):
    change(names[0], text="word " * 900)
    cards = f"10 {names[0]}\n2 Zzyzx"
    report = answer(post(api, "preflight", cards=cards, backs="long"))["report"]
    assert (report["cards"], report["pages"], report["sheets"]) == (10, 4, 2)
    found = {(each["code"], each["card"]) for each in report["problems"]}
    assert {("unknown_line", None), ("text_overflow", names[0])} <= found
    page = unescape(client.get(DIALOG, {"cards": cards}).text)
    run = command("print_cards", "nameless", "--cards", cards, "--dry-run", "--strict")
    assert run.status == 1
    for problem in report["problems"]:
        assert problem["message"] in page
        assert problem["message"] in run.err
    assert not PrintRecord.objects.exists()


def test_several_decks_add_up(client, command, api, bundled, names, tmp_path):
    (tmp_path / "a.txt").write_text(f"3 {names[0]}", encoding="utf-8")
    size = counted(client, deck="old-growth") + 3
    decks = ("--deck", "old-growth", "--deck", tmp_path / "a.txt")
    assert f"Cards: {size}." in command("print_cards", "nameless", *decks, "--dry-run").out
    job = answer(post(api, "preflight", deck=["old-growth"], decklist=[f"3 {names[0]}"]))
    assert job["report"]["cards"] == size
    file = SimpleUploadedFile("a.csv", f"Count,Name\n3,{names[0]}".encode("utf-16"))
    page = client.post(f"{DIALOG}files/?deck=old-growth", {"files": file}, follow=True)
    assert f"{size} cards" in page.text


def test_an_edition_and_reference_cards_are_counted(client, bundled):
    pool = bundled("nameless")
    edition = next(iter(pool.index.terms("edition"))).name
    size = sum(each.edition == edition for card in pool.cards for each in card.printings)
    assert counted(client, edition=edition) == size
    assert counted(client, edition=edition, reference="on") > size


def test_more_options_carries_the_choice_to_the_dialog(client, bundled):
    card = bundled("nameless").cards[0]
    page = client.get(f"{DIALOG}card/{card.id}/", {"more": 1, "paper": "letter"}, follow=True)
    assert "1 card" in page.text
    assert 'value="letter" selected' in page.text


@pytest.mark.parametrize(
    ("name", "value"),
    [("gap", 99), ("paper", "a9"), ("since", "soon"), ("edition", "Zzyzx"), ("query", "cots>1")],
)
def test_a_bad_option_is_named(client, command, api, name, value):
    fault = error(post(api, "print", reference=True, **{name: value}), 400)
    assert fault["parameter"] == name
    assert fault["message"] in unescape(client.get(DIALOG, {name: value}).text)
    run = command("print_cards", "nameless", "--reference", "--dry-run", f"--{name}={value}")
    assert run.status == 2
    assert f"--{name}" in run.err


def test_a_misspelt_option_is_refused(api):
    assert error(post(api, "print", box=True, papre="a3"), 400)["parameter"] == "papre"


def test_a_refused_print_leaves_the_old_file(command, tmp_path):
    out = tmp_path / "old.pdf"
    out.write_bytes(b"old")
    assert (
        command(
            "print_cards", "nameless", "--cards=Zzyzx", "--reference", "--strict", "-o", out
        ).status
        == 1
    )
    assert [(path.name, path.read_bytes()) for path in tmp_path.iterdir()] == [("old.pdf", b"old")]


def test_a_job_is_only_for_whoever_may_see_it(api, client, names):
    job = answer(post(api, "print", cards=names[0]))
    assert answer(api.get(job["url"])) == job
    assert [client.get(job[key]).status_code for key in ("url", "file")] == [404, 404]
    Game.objects.filter(slug="nameless").update(private=True)
    assert api.get(job["file"]).status_code == post(api, "preflight", box=True).status_code == 404


def test_only_the_options_of_the_chosen_form_count(make, names):
    assert make(cards=names[0], dpi=2400).startswith(b"%PDF")
    assert make(cards=names[0], form="images", dpi=40, paper="a9", gap=99).startswith(b"PK")
    assert make(cards=names[0], form="images", dpi=2400) is None


def test_reminders_are_printed_only_when_asked_for(make, bundled):
    pool = bundled("nameless")
    keywords = pool.game.terms["keyword"]
    card = next(card for card in pool.cards if card.terms("keyword"))
    opening = f"({keywords.find(card.terms('keyword')[0]).name}:"
    assert opening not in text_of(make(cards=card.name))
    assert opening in text_of(make(cards=card.name, reminders=True))


def test_a_spanish_card_gets_no_english_reminder(client, db):
    address = "/games/myl/print/download/?query=keyword:Fury&reminders=on"
    assert "(Fury:" in text_of(client.post(address).getvalue())
    real = Edition.objects.create(game=Game.objects.get(slug="myl"), name="Espada")
    Printing.objects.filter(card__game=real.game).update(edition=real)
    text = text_of(client.post(address).getvalue())
    assert ("Fury" in text, "(Furia:" in text, "(Fury:" in text) == (True, False, False)


def test_a_search_prints_the_printing_that_it_shows(client, names):
    card = Card.objects.get(game__slug="nameless", name=names[0])
    promo = Edition.objects.create(game=card.game, name="Promo")
    card.printings.create(edition=promo, flavor="Only at the fair.")
    assert "at the fair" in text_of(client.get(f"{DIALOG}search/?q=edition:Promo").getvalue())
    assert "at the fair" not in text_of(client.get(f"{DIALOG}search/", {"q": card.name}).getvalue())


@pytest.mark.parametrize(
    "options", [{}, {"backs": "short", "bleed": 2, "reminders": "on", "low_ink": "on"}]
)
def test_the_preview_and_the_download_are_the_same_drawing(client, names, options):
    change(names[0], values={"reverse": names[1]})
    options = {"cards": f"8 {names[0]}\n{names[2]}", **options}
    pdf = download(client, **options).getvalue()
    pages = range(len(pypdfium2.PdfDocument(pdf)))
    shown = [client.get(f"{DIALOG}page/", {**options, "page": n + 1}).content for n in pages]
    assert len(set(shown)) > 1
    assert shown == [to_webp(rasterise(pdf, 900, n)) for n in pages]
