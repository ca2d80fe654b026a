import pytest

from cardbase.catalogue.models import Game
from cardbase.catalogue.snapshots import snapshot_of
from cardbase.printing.layout.reading import parse_layout
from cardbase.printing.layout.starters import STARTERS, starter_text
from cardbase.printing.layout.templates import fields_in
from cardbase.printing.press import Press
from cardbase.workshop.layouts.warnings import layout_warnings


def shown(layout, lying=False):
    boxes = (box for box in layout.boxes if box.table.landscape == lying)
    return {f.name for box in boxes for text in (*box.text, box.flavor) for f in fields_in(text)}


@pytest.mark.parametrize("slug", ["nameless", "myl", "race-battle", "mythalix"])
@pytest.mark.parametrize("name", STARTERS)
def test_a_starter_shows_every_field_and_the_longest_texts_fit(bundled, slug, name):
    pool = bundled(slug)
    cards = sorted(pool.cards, key=lambda card: -len(str(card.get("text") or "")))
    text = starter_text(name, pool.game, [str(card.get("text") or "") for card in cards])
    layout = parse_layout(text, pool.game)
    assert shown(layout, name == "landscape") == shown(parse_layout("", pool.game))
    assert layout_warnings(layout, pool) == []
    press = Press(pool.game, layout, lambda name: None)
    assert [press.face(card).problems for card in cards[:3] if press.face(card).problems] == []


def test_the_gallery_draws_five_that_differ(admin_client):
    starters = admin_client.post("/games/myl/manage/layout/starters/").json()["starters"]
    assert len({each["image"] for each in starters}) == 5


@pytest.mark.parametrize("cells", ["Name,Text\nImp,Bite.\n", "Text\nWhat is that smell?\n"])
@pytest.mark.parametrize("name", STARTERS)
def test_a_new_game_takes_a_starter(command, tmp_path, cells, name):
    (tmp_path / "cards.csv").write_text(cells)
    assert command("new_game", "new", tmp_path / "cards.csv", "--layout", name).status == 0
    snapshot = snapshot_of(game := Game.objects.get(slug="new"))
    assert bool(game.layout) == (name != "classic")
    assert not snapshot.layout_mistakes
    assert not snapshot.press.face(snapshot.pool.cards[0]).problems
