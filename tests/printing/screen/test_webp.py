"""The screen's short cuts give the picture that a print gives."""

from dataclasses import replace
from io import BytesIO

import pytest
from PIL import ImageChops

from cardbase.catalogue.cards.faces import draw_face
from cardbase.catalogue.models import Game
from cardbase.catalogue.snapshots import snapshot_of
from cardbase.printing.drawing.pdf import Document
from cardbase.printing.drawing.raster import rasterise
from cardbase.printing.drawing.steps import Rect
from cardbase.printing.screen.webp import bitmap_of

GAMES = ["nameless", "myl", "mythalix", "race-battle"]
# More than one subset of a font holds, and two kinds of space.
MANY_LETTERS = "Ñandú\xa0— Ωж " + " ".join(chr(0xAC00 + 28 * n) for n in range(300))


@pytest.mark.parametrize(
    ("slug", "text"),
    [*((slug, "") for slug in GAMES), ("nameless", MANY_LETTERS)],
    ids=[*GAMES, "ko"],
)
def test_a_face_has_the_pixels_of_its_pdf(db, slug, text):
    snapshot = snapshot_of(Game.objects.get(slug=slug))
    card, layout, out = snapshot.pool.cards[7], snapshot.layout, BytesIO()
    card = replace(card, values={**card.values, "text": text}) if text else card
    face, whole = snapshot.press.face(card), Rect(0, 0, layout.width, layout.height)
    document = Document(out, whole.width, whole.height, "")
    document.add_page([(document.store(face.steps, whole), whole)])
    document.save()

    printed, shown = rasterise(out.getvalue(), 360), bitmap_of(face, whole, 360).convert("RGB")
    assert max(most for _, most in ImageChops.difference(printed, shown).getextrema()) <= 8
    assert draw_face(snapshot, card, None, 360).data == snapshot.press.image(card, None, 360)
