from io import BytesIO

import pypdfium2
from django.test import Client
from PIL import Image

import rules
from decks.store.hashing import deck_hash


def test_the_hash_follows_cards_and_zones_but_not_order_or_spelling(bundled):
    pool = bundled("myl")
    one, two = (card.name for card in pool.cards[:2])

    def code(*lines):
        return deck_hash(pool, rules.read_decklist(pool, "\n".join(lines)))

    same = code(f"2 {one}", f"1 {two}")
    assert same == code(f"1x {two.upper()}", f"1 {one} [SMP]", f"1 {one}")
    others = [code(f"1 {one}", f"2 {two}"), code(f"2 {one}", f"Sideboard: 1 {two}")]
    assert len({same, *others, code(f"2 {one}", f"1 {two}", "1 Nonesuch")}) == 4


def test_the_registration_sheet_is_one_page_with_every_card_and_the_verdict(builder):
    builder.send({"op": "date", "on": "2026-05-01"}, {"op": "rename", "name": "<b>불꽃</b>"})
    builder.send(*({"op": "add", "card": card.id} for card in builder.pool.cards))
    pdf = builder.client.get(f"{builder.url}registration/?paper=letter").getvalue()
    (page,) = pypdfium2.PdfDocument(pdf)
    text = page.get_textpage().get_text_range()
    assert "Illegal in Standard on 2026-05-01" in text
    assert "<b>불꽃</b>" in text
    held = [builder.pool.by_id[int(card_id)].name for card_id in builder.state()["counts"]]
    assert [name for name in held if name not in text] == []
    assert round(page.get_width()) == 612


def test_the_image_is_for_those_who_may_read_the_deck(builder):
    image = Image.open(BytesIO(builder.client.get(f"{builder.url}image/").getvalue()))
    assert (image.format, image.width >= 1500) == ("JPEG", True)
    assert Client().get(f"{builder.url}image/").status_code == 404
