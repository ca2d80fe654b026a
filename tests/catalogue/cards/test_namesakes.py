"""Cards that share a name, and that the game's identity does not tell apart."""

from datetime import date

import pytest

import rules
from cardbase.catalogue.models import Game
from cardbase.workshop.art.matching import ArtMatcher
from decks.builder.quick_add import read_typed
from decks.files.reading import read_deck_file
from decks.files.writing import FORMS, write_deck_file
from decks.store.changes import create_deck
from decks.store.checking import check_stored
from tests.catalogue.sheets import HEAD, load_kept

ORDINALS = "name,text\nAmbush,One.\nAmbush,Two.\nAmbush,Three.\nCoin,Pays.\n"
MARKED = """\
name,text,edition,number,id
Ambush,One.,Core,14,
Ambush,Two.,Core,,A-7
Ambush,Three.,Promo,,
Ambush,Four.,Core,,
Ambush,Five.,Core,,
"""


def labels(pool):
    return {card.values["text"]: pool.names.label(card) for card in pool.cards}


def test_a_label_has_the_first_mark_that_no_namesake_shares(command, tmp_path, bundled):
    load_kept(command, tmp_path, MARKED)
    assert list(labels(bundled("kept")).values()) == [
        *("Ambush (Core 14)", "Ambush (A-7)", "Ambush (Promo)", "Ambush (#1)", "Ambush (#2)")
    ]


def test_identity_comes_first_and_a_real_name_is_no_label(command, tmp_path, bundled):
    sheet = "name,text,level,id\nVey,a,1,\nVey,b,2,x\nVey,c,2,y\nVey (1),d,,\n"
    load_kept(command, tmp_path, sheet, 'identity = ["level"]\n[fields]\nlevel = "number"')
    wanted = {"a": "Vey (#1)", "b": "Vey (2, x)", "c": "Vey (2, y)", "d": "Vey (1)"}
    assert labels(bundled("kept")) == wanted


def test_an_older_game_keeps_its_labels():
    game = rules.parse_game(HEAD.replace("keep_cells = true\n", ""))
    pool = rules.CardPool(game, [rules.Card(1, "Imp"), rules.Card(2, "Imp", retired=True)])
    assert [pool.names.label(card) for card in pool.cards] == ["Imp", "Imp"]


@pytest.mark.parametrize("sheet", [ORDINALS, MARKED])
def test_every_form_of_list_reads_back_as_the_same_cards(command, tmp_path, bundled, sheet):
    load_kept(command, tmp_path, sheet)
    pool = bundled("kept")
    for chosen in (False, True):
        entries = [
            rules.Entry("main", card, count, card.printings[0] if chosen else None)
            for count, card in enumerate(pool.cards, start=1)
        ]
        for form in FORMS:
            deck = read_deck_file(pool, write_deck_file(pool, rules.Deck(tuple(entries)), form))[0]
            read = {entry.card: entry.count for entry in deck.entries}
            assert read == {entry.card: entry.count for entry in entries}, form


def test_the_bare_name_asks_and_a_label_answers(command, tmp_path, bundled, client):
    game = load_kept(command, tmp_path, ORDINALS)
    pool, deck = bundled("kept"), check_stored(create_deck("visitor", game, "Mine"))
    three = ["Ambush (#1)", "Ambush (#2)", "Ambush (#3)"]
    assert [option.label[3:] for option in read_typed(deck, "2 ambush").options] == three
    assert read_typed(deck, "2 ambush").doubt
    assert not read_typed(deck, "2 ambush (#2)").doubt
    named = "/api/v1/games/kept/cards/named/"
    assert client.get(named, {"name": "Ambush"}).status_code == 409
    second = client.get(named, {"name": "Ambush (#2)"}).json()
    assert second["text"] == "Two."
    assert "<h1>Ambush (#2)</h1>" in client.get(second["page_url"]).text
    matcher = ArtMatcher(pool, finished=False)
    assert matcher.match("ambush.png").ambiguous
    assert [card.id for card in matcher.match("ambush_2.png").cards] == [second["id"]]


def test_a_ban_stays_on_its_card_through_new_rows_renames_and_a_move(command, tmp_path, bundled):
    game = load_kept(command, tmp_path, ORDINALS)
    (bans := tmp_path / "bans.csv").write_text(
        "format,from,card,max\nopen,2020-01-01,Ambush (#2),0\n"
    )
    assert command("import_banlist", "kept", bans).status == 0
    load_kept(command, tmp_path, ORDINALS.replace("text\n", "text\nAmbush,A new one on top.\n"))
    first = game.cards.get(text="One.")
    first.name = "Trap"
    first.save()
    before = labels(bundled("kept"))
    assert before["A new one on top."] == "Ambush (#4)"
    command("export_game", "kept", tmp_path / "out.zip")
    game.cards.all().delete()
    Game.objects.filter(pk=game.pk).delete()
    assert command("load_game", tmp_path / "out.zip").status == 0
    pool = bundled("kept")
    assert labels(pool) == before
    assert [c.values["text"] for c in pool.bans("open", date.today()).restrictions] == ["Two."]


def test_a_label_still_finds_its_card_once_its_namesakes_are_gone(command, tmp_path, bundled):
    game = load_kept(command, tmp_path, MARKED)
    game.cards.exclude(text="One.").update(name="Trap")
    assert [c.values["text"] for c in bundled("kept").names.find("Ambush (Core 14)")] == ["One."]
