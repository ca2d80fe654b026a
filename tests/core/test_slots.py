"""Pages of the lower layers link to decks through slots alone."""

from tests.sites import ROOT


def test_only_the_templates_of_decks_name_its_routes():
    naming = {
        path.relative_to(ROOT / "templates").parts[0]
        for path in (ROOT / "templates").rglob("*.html")
        if "decks:" in path.read_text(encoding="utf-8")
    }
    assert naming == {"decks"}


def test_a_slot_is_filled_by_the_layer_above(admin_client, bundled):
    page = admin_client.get("/games/nameless/manage/export/").text
    assert "/games/nameless/print/?box=on&amp;form=tabletop" in page
