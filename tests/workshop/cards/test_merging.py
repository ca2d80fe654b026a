import html
import re

import pytest

from cardbase.catalogue.models import Game
from cardbase.workshop.art.uploads import upload_art
from decks.printing.copies import box_faces
from decks.store.changes import apply_change, create_deck
from decks.store.checking import contents_of
from decks.store.steps import Add
from tests.workshop.conftest import GAME, png

SHEET = """name,cost,edition,rarity,art,copies
Tugboat,3,First,Rare,boat.png,3
Tugboat,3,Promo,Rare,promo.png,1
Ada,1,First,Common,,1
Tug,2,First,Common,tug.png,2
Skiff,1,First,Common,,1
"""
BANS = "format,from,card,max\nstandard,2020-01-01,{},1\n"


def harbour():
    return Game.objects.get(slug="harbour")


@pytest.fixture(params=["true", "false"], ids=["keeping cells", "older"])
def either_game(request, sheet, command, folder):
    (folder / "game.toml").write_text(f"keep_cells = {request.param}\n{GAME}")
    command("load_game", folder)
    assert sheet(SHEET).status == 0


@pytest.fixture
def merge(admin_client):
    """Open the page, and confirm it twice. Gives what the page said."""

    def run(gone, kept, **chosen):
        address = f"/games/harbour/manage/cards/{gone.id}/merge/?into={kept.id}"
        page = admin_client.get(address)
        ticked = re.findall(r'name="move" value="(\d+)" checked', page.text)
        form = {"version": page.context["version"], "chosen": "on", "move": ticked} | chosen
        for _click in range(2):
            assert admin_client.post(address, form).url.endswith(f"/cards/{kept.id}/")
        return html.unescape(page.text)

    return run


def test_the_card_that_stays_keeps_its_own(either_game, merge, cards, bundled, sheet, admin_user):
    gone, kept = cards()["Tugboat"], cards()["Tug"]
    sheet(BANS.format("Tugboat"), using="import_banlist")
    deck = create_deck(admin_user, harbour(), "Fleet")
    apply_change(deck, [Add(card=gone.id, printing=each.id) for each in gone.printings])
    said = merge(gone, kept)
    for words in ("1 deck with Tugboat", "names: Tugboat", "limits it to 1", "boat.png · 3 copies"):
        assert words in said
    pool, tug = bundled("harbour"), cards()["Tug"]
    assert [(p.edition, p.art, p.values["rarity"]) for p in tug.printings] == [
        ("First", "tug.png", ("Common",)),
        ("Promo", "promo.png", ("Rare",)),
    ]
    assert [p.edition for card, p in box_faces(pool) if card is tug] == ["First", "First", "Promo"]
    entries = {(e.card, e.printing, e.count) for e in contents_of(deck, pool).entries}
    assert entries == {(tug, None, 1), (tug, tug.printings[1], 1)}
    assert list(pool.search("legal:standard")) == list(pool.search(""))
    assert pool.bans("standard", pool.banlists[0].since).limit(tug) == 1
    revision = harbour().revision
    assert sheet(SHEET).status == 0
    assert harbour().revision == revision


def test_the_editor_chooses_the_printings(either_game, merge, cards):
    gone = cards()["Tugboat"]
    merge(gone, cards()["Tug"], move=[gone.printings[0].id, cards()["Ada"].printings[0].id])
    assert [each.art for each in cards()["Tug"].printings] == ["tug.png", "boat.png"]
    assert len(cards()["Ada"].printings) == 1


@pytest.mark.parametrize("banned", [1, 2, 3])
def test_a_ban_stays_with_its_namesake(sheet, command, folder, merge, bundled, banned):
    (folder / "game.toml").write_text(f"keep_cells = true\n{GAME}")
    command("load_game", folder)
    sheet("name,cost\nAmbush,1\nAmbush,2\nAmbush,3\n")
    pool = bundled("harbour")
    by_cost = {card.get("cost"): card for card in pool.cards}
    sheet(BANS.format(pool.names.label(by_cost[banned])), using="import_banlist")
    merge(by_cost[1], by_cost[2])
    pool = bundled("harbour")
    bans = pool.bans("standard", pool.banlists[0].since)
    assert ([card.get("cost") for card in bans.restrictions], bans.unmatched) == (
        [max(banned, 2)],
        (),
    )


@pytest.mark.parametrize("head", ["keep_cells = true", 'identity = ["name", "cost"]'])
def test_the_same_sheet_undoes_no_merge_of_namesakes(sheet, command, folder, merge, bundled, head):
    def costs():
        return sorted(card.get("cost") for card in bundled("harbour").cards)

    (folder / "game.toml").write_text(f"{head}\n{GAME}")
    command("load_game", folder)
    sheet(rows := "name,cost\nAmbush,1\nAmbush,2\nTug,5\n")
    merge(*sorted(bundled("harbour").cards, key=lambda card: card.get("cost"))[:2])
    revision, again = harbour().revision, sheet(rows)
    assert (harbour().revision, costs()) == (revision, [2, 5])
    assert "was merged into" in again.err
    assert "--distinct Ambush" in again.out
    assert "2 added" in sheet(f"{rows}Ambush,3\n", "--dry-run").out
    sheet(rows, "--distinct", "Ambush")
    assert costs() == [1, 2, 5]


def test_a_rename_can_follow_the_import_that_suggested_it(
    either_game, sheet, cards, bundled, admin_user, tmp_path
):
    (tmp_path / "picture").write_bytes(png())
    upload_art(harbour(), [("Skiff.png", tmp_path / "picture")], "art")
    sheet(BANS.format("Skiff"), using="import_banlist")
    deck, skiff = create_deck(admin_user, harbour(), "Fleet"), cards()["Skiff"]
    apply_change(deck, [Add(card=skiff.id)])
    renamed = SHEET.replace("Skiff", "Dinghy")
    assert "--rename Skiff=Dinghy" in sheet(renamed).out
    assert "become one card" in sheet(renamed, "--rename", "Skiff=Dinghy", "--retire-absent").err
    pool, dinghy = bundled("harbour"), cards()["Dinghy"]
    assert sorted(card.name for card in pool.cards) == ["Ada", "Dinghy", "Tug", "Tugboat"]
    assert [each.art for each in dinghy.printings] == [skiff.printings[0].art] != [""]
    assert [entry.card for entry in contents_of(deck, pool).entries] == [dinghy]
    assert pool.bans("standard", pool.banlists[0].since).limit(dinghy) == 1
    revision = harbour().revision
    assert sheet(renamed, "--rename", "Skiff=Dinghy").status == 0
    assert harbour().revision == revision
