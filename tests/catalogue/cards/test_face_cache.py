from dataclasses import replace

from cardbase.catalogue.cards.links import face_url
from cardbase.catalogue.models import Game
from cardbase.catalogue.snapshots import snapshot_of
from cardbase.core.files import storage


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
