"""What the pages load and hand out: faces, colours and PDFs."""

from dataclasses import replace
from io import BytesIO

import pypdfium2
import pytest
from PIL import Image

from cardbase.catalogue.cards.links import face_url
from cardbase.catalogue.models import Card, Game
from cardbase.catalogue.snapshots import snapshot_of
from decks.printing.copies import box_faces, deck_faces
from rules import Deck, Entry, InputError

pytestmark = pytest.mark.django_db


def first_face(width=240):
    snapshot = snapshot_of(Game.objects.get(slug="nameless"))
    return face_url(snapshot, snapshot.pool.cards[0], None, width)


def pdf_of(response):
    assert response["Content-Type"] == "application/pdf"
    assert response["Content-Disposition"].startswith("attachment")
    return pypdfium2.PdfDocument(response.getvalue())


def test_a_face_is_a_webp_that_any_cache_may_keep(client):
    response = client.get(first_face(300))
    image = Image.open(BytesIO(response.content))
    assert (image.format, image.width) == ("WEBP", 360)
    assert {"public", "immutable"} <= set(response["Cache-Control"].split(", "))
    assert "Cookie" not in response.get("Vary", "")


def test_a_private_games_face_is_for_the_readers_cache_alone(admin_client):
    Game.objects.filter(slug="nameless").update(private=True)
    assert "private" in admin_client.get(first_face())["Cache-Control"]


def test_a_face_is_drawn_once(client, settings, tmp_path):
    settings.CACHE_DIR = tmp_path
    client.get(first_face())
    [kept] = tmp_path.rglob("*.webp")
    kept.write_bytes(b"from the disk")
    assert client.get(first_face()).content == b"from the disk"


def test_an_edit_gives_the_face_a_new_address(client, bundled):
    before = first_face()
    Card.objects.filter(pk=bundled("nameless").cards[0].id).update(text="Reworded.")
    assert client.get(before).url == first_face() != before


def test_faces_come_only_in_the_fixed_widths(client):
    assert client.get(first_face().replace("240.webp", "241.webp")).status_code == 404


def test_the_theme_holds_the_games_colours(client, bundled):
    css = client.get("/games/nameless/theme.css").text
    assert all(term.hex in css for term in bundled("nameless").game.terms["color"])


@pytest.mark.parametrize(("paper", "points"), [("a4", (595, 842)), ("letter", (612, 792))])
def test_a_search_prints_on_the_chosen_paper(client, paper, points):
    query = {"q": "t:legend c:red", "paper": paper}
    [page] = pdf_of(client.get("/games/nameless/print/search/", query))
    assert tuple(map(round, page.get_size())) == points


def test_one_card_prints_alone(client, bundled):
    card = next(card for card in bundled("nameless").cards if len(card.name) < 14)
    [page] = pdf = pdf_of(client.get(f"/games/nameless/print/card/{card.id}/"))
    assert card.name in page.get_textpage().get_text_range()
    pdf.close()


def test_the_box_prints_every_copy(client):
    assert len(pdf_of(client.get("/games/mythalix/print/box/"))) == 108 / 9


def test_the_box_leaves_out_retired_cards(bundled):
    card = bundled("mythalix").cards[0]
    Card.objects.filter(pk=card.id).update(retired=True)
    assert len(box_faces(bundled("mythalix"))) == 108 - card.printings[0].copies


@pytest.mark.parametrize(
    ("query", "reason"),
    [({"q": "zzyzx"}, "to print"), ({"q": "powr>1"}, "powr"), ({"paper": "a9"}, "letter")],
)
def test_a_refused_print_says_why(client, query, reason):
    response = client.get("/games/nameless/print/search/", query)
    assert response.status_code == 400
    assert reason in response.text.partition('class="notice error"')[2].partition("</p>")[0]


@pytest.mark.parametrize(("limit", "refused"), [(107, True), (108, False)])
def test_the_limit_counts_copies(bundled, settings, limit, refused):
    settings.LIMITS = replace(settings.LIMITS, print_cards=limit)
    if refused:
        with pytest.raises(InputError, match="too_many_to_print"):
            box_faces(bundled("mythalix"))
    else:
        assert len(box_faces(bundled("mythalix"))) == limit


def test_a_huge_count_is_refused_before_it_is_expanded(bundled):
    deck = Deck((Entry("main", bundled("nameless").cards[0], 10**12),))
    with pytest.raises(InputError, match="too_many_to_print"):
        deck_faces(deck)
