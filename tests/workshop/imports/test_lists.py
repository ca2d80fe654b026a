"""A party game keeps its decks side by side, with a card in each cell."""

from dataclasses import replace
from itertools import zip_longest

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from tests.workshop.imports.test_changed_workbooks import CARDS, NAMES, text
from tests.workshop.imports.test_file_forms import xlsx as book

ASKED = [f"Who woke the {name} at dawn?" for name in NAMES[:4]]
SAID = [f"A {name} in a hat" for name in NAMES]


def lists(**columns):
    return [list(columns), *map(list, zip_longest(*columns.values(), fillvalue=""))]


def decks(target):
    found = {}
    for card in sorted(target.pool.cards, key=lambda card: card.id):
        found.setdefault(card.terms("type")[0], []).append(card.get("text"))
    return found


@pytest.mark.parametrize("headers", [("Black", "White"), ("Questions", "Answers")])
@pytest.mark.parametrize("form", [text, lambda rows: book({"Decks": rows})])
def test_each_cell_is_a_card_of_its_headers_type(game, command, headers, form):
    wanted = dict(zip(headers, (ASKED, SAID), strict=True))
    tide = game(form(lists(**wanted)))
    assert decks(tide) == wanted
    assert not tide.pool.game.fields["name"].face
    for again in form(lists(**wanted)), command("export_cards", "tide").out:
        assert "0 added, 0 changed, 14 unchanged" in tide.run(again).out


@pytest.mark.parametrize("on_page", [False, True])
def test_lists_may_grow_move_and_gain_another(game, on_page):
    tide = game(text(lists(Black=ASKED, White=SAID)))
    wanted = {"Red": ["Sing", "Dance"], "White": SAID[::-1], "Black": [*ASKED, "Why me?"]}
    later = text(lists(**wanted))
    assert "3 added" in (tide.preview(later).apply() if on_page else tide.run(later).out)
    assert decks(tide) == wanted | {"White": SAID}


def test_lists_of_one_length_need_the_option_that_the_report_names(game, command):
    even = text(lists(Future=NAMES, Thing=SAID))
    tide = game(even, "--lists")
    assert decks(tide) == {"Future": NAMES, "Thing": SAID}
    assert "0 added, 0 changed, 20 unchanged" in tide.run(even).out
    plain = command("new_game", "plain", tide.path).out
    assert ("use --lists" in plain, "10 added" in plain) == (True, True)


def test_the_guess_can_be_turned_down(game):
    tide = game(text(lists(Black=ASKED, White=SAID)), "--no-lists")
    assert "lists" not in tide.row.import_choices
    assert not any(card.terms("type") for card in tide.pool.cards)


@pytest.mark.parametrize(
    "rows",
    [
        CARDS,
        lists(Word=[*NAMES[:9], ""], Meaning=SAID),
        lists(Word=["", "", "", *NAMES[3:]], Meaning=SAID),
        lists(Name=NAMES[:4], Text=SAID),
    ],
)
def test_rows_that_lack_a_cell_are_no_lists(game, rows):
    assert "lists" not in game(text(rows)).row.import_choices


def test_a_tab_with_names_keeps_its_rows(game):
    both = book({"Birds": CARDS, "Party": lists(Black=ASKED, White=SAID)})
    tide = game(both, "--lists", "--tab", "Birds", "--tab", "Party")
    assert (len(tide.cards), tide.cards["Tern"].get("cost")) == (24, 1)
    assert "0 added, 0 changed, 24 unchanged" in tide.run(both).out


def test_a_tab_of_rows_may_share_a_header_with_the_lists(game):
    birds = [["Title", "Text"], *zip(NAMES, (f"Peck {n} times." for n in range(10)), strict=True)]
    both = book({"Birds": birds, "Party": lists(Text=ASKED, White=SAID)})
    tide = game(both, "--tab", "Birds", "--tab", "Party")
    assert "0 added, 0 changed, 24 unchanged" in tide.run(both).out


def test_each_cell_counts_towards_the_limit_on_rows(game, settings):
    party = text(lists(Black=ASKED, White=SAID))
    tide = game(party)
    settings.LIMITS = replace(settings.LIMITS, sheet_rows=13)
    for ran in tide.run(party), tide.command("new_game", "other", tide.path):
        assert (ran.status != 0, "more than 13 rows" in ran.err) == (True, True)


def test_the_wizard_asks(client, preview):
    upload = SimpleUploadedFile("party.csv", text(lists(Future=NAMES, Thing=SAID)).encode())
    address = client.post("/new-game/", {"file": upload}).url
    assert 'id="lists-no" checked' in client.get(address).text
    sent = {"name": "Party", "shape": "", "lists": "yes", "lists-proposed": "no", "draw": ""}
    page = client.post(address, sent, follow=True).text
    assert ('id="lists-yes" checked' in page, "The columns of 20 rows" in page) == (True, True)
