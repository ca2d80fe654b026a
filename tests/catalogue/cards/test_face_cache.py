from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import partial
from io import BytesIO

from PIL import Image

from cardbase.catalogue.cards.drawing_ahead import draw_ahead
from cardbase.catalogue.cards.faces import draw_face, face_image, is_drawn
from cardbase.catalogue.cards.links import face_url
from cardbase.catalogue.models import Card, Game, Printing
from cardbase.catalogue.snapshots import snapshot_of
from cardbase.core.files import storage
from cardbase.printing.screen.workers import face_workers
from cardbase.printing.sheets.options import SheetOptions


def test_the_cache_drops_its_least_used_faces_at_its_limit(client, db, settings, tmp_path):
    settings.CACHE_DIR = tmp_path
    snapshot = snapshot_of(Game.objects.get(slug="nameless"))
    urls = {
        width: face_url(snapshot, snapshot.pool.cards[0], None, width) for width in (240, 360, 560)
    }
    sizes = {width: len(client.get(urls[width]).content) for width in (560, 360, 240)}
    next(tmp_path.rglob("*-240.webp")).unlink()
    client.get(urls[560])

    settings.LIMITS = replace(settings.LIMITS, face_cache_bytes=256 * (sum(sizes.values()) - 1))
    assert len(client.get(urls[240]).content) == sizes[240]
    assert sorted(path.stem[-3:] for path in tmp_path.rglob("*.webp")) == ["240", "560"]


def test_art_is_served_only_by_its_own_game_and_to_its_readers(client, db):
    name = storage.store(b"picture", ".png")
    Game.objects.get(slug="myl").files.create(path="art/a.png", stored_name=name)
    assert client.get(f"/games/myl/art/{name}").content == b"picture"
    assert client.get(f"/games/nameless/art/{name}").status_code == 404
    Game.objects.filter(slug="myl").update(private=True)
    assert client.get(f"/games/myl/art/{name}").status_code == 404


def nameless():
    return snapshot_of(Game.objects.get(slug="nameless"))


def give_art(image):
    out = BytesIO()
    image.save(out, "PNG", compress_level=1)
    name = storage.store(out.getvalue(), ".png")
    Game.objects.get(slug="nameless").files.create(path="art/large.png", stored_name=name)
    Printing.objects.filter(card=nameless().pool.cards[0].id).update(art="large.png")
    return nameless(), nameless().pool.cards[0], storage.path_of(name)


def colour_of_art(snapshot, card, width):
    face = Image.open(BytesIO(face_image(snapshot, card, None, width).data))
    return [round(level / 50) for level in face.getpixel((width // 2, width // 2))]


def test_large_art_is_read_once_for_the_screen_and_whole_for_a_print(db, settings, tmp_path):
    settings.CACHE_DIR = tmp_path
    snapshot, card, upload = give_art(Image.new("RGB", (2000, 1500), (250, 0, 100)))
    pdf = BytesIO()
    snapshot.press.sheets([(card, None)], pdf, SheetOptions())
    assert b"/Width 2000 /Height 1500" in pdf.getvalue()
    assert colour_of_art(snapshot, card, 240) == [5, 0, 2]

    upload.unlink()
    assert colour_of_art(snapshot, card, 560) == [5, 0, 2]
    sizes = sorted(Image.open(path).size for path in tmp_path.glob("art/*/*"))
    assert sizes == [(447, 335), (1043, 782), (1600, 1200)]


def test_scaled_art_stays_transparent_and_within_its_limit(db, settings, tmp_path):
    settings.CACHE_DIR = tmp_path
    settings.LIMITS = replace(settings.LIMITS, art_cache_bytes=16)
    snapshot, card, _ = give_art(Image.new("RGBA", (800, 600), (250, 0, 100, 0)))
    assert colour_of_art(snapshot, card, 240) not in ([5, 0, 2], [0, 0, 0])
    assert not list(tmp_path.glob("art/*/*"))


def test_many_requests_for_one_face_draw_it_once(db, settings, tmp_path, monkeypatch):
    settings.CACHE_DIR, snapshot, orders, draw = tmp_path, nameless(), [], face_workers.draw
    monkeypatch.setattr(face_workers, "draw", lambda order: orders.append(order) or draw(order))
    with ThreadPoolExecutor(6) as threads:
        images = set(
            threads.map(partial(face_image, snapshot, snapshot.pool.cards[0], None), [240] * 6)
        )
    assert (len(images), len(orders)) == (1, 1)


def test_drawing_ahead_is_bounded_pauses_and_follows_changes(db, settings, tmp_path):
    settings.CACHE_DIR = tmp_path
    settings.LIMITS = replace(settings.LIMITS, faces_drawn_ahead=1)

    def drawn():
        return len(list(tmp_path.rglob("*.webp")))

    draw_ahead(lambda: drawn() < 2)
    assert drawn() == 2
    draw_ahead(lambda: True)
    assert drawn() == Game.objects.count()

    first = next(iter(nameless().pool.search()))
    Card.objects.filter(pk=first.id).update(text="Reworded.")
    draw_ahead(lambda: True)
    assert drawn() == Game.objects.count() + 1
    assert is_drawn(nameless().face_key(nameless().pool.by_id[first.id]), 360)


def test_a_layout_with_mistakes_gives_way_to_the_default_one(client, admin_client):
    game = Game.objects.filter(slug="nameless")
    game.update(layout="")
    default = client.get(url := face_url(nameless(), nameless().pool.cards[0], None, 240)).content
    game.update(layout='format_version = 1\nborder = "mauve"\n[[box]]\nkind = "blob"\n')
    assert draw_face(nameless(), nameless().pool.cards[0], None, 240).data == default

    for page in ("/games/nameless/", "/games/nameless/cards/"):
        for_visitor, for_editor = client.get(page), admin_client.get(page)
        assert (for_visitor.status_code, "mauve" in for_visitor.text) == (200, False)
        assert all(part in for_editor.text for part in ("default layout", "mauve", "blob"))
    assert [client.get(each).status_code for each in ("/", url)] == [200, 200]
