import json

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from cardbase.catalogue.models import Game
from cardbase.spreadsheets.matching import likeness
from cardbase.spreadsheets.planning.options import ImportOptions
from cardbase.spreadsheets.reading.sources import Bundle
from cardbase.spreadsheets.reading.tables import Source
from cardbase.workshop.imports.importing import import_cards
from cardbase.workshop.imports.previews import SheetImport


def preview(slug, text, progress=None):
    game, sources = Game.objects.get(slug=slug), [Source("cards", text.encode())]
    given = SheetImport(Bundle(sources), ImportOptions())
    return import_cards(game, given, dry_run=True, progress=progress).plan


def test_terms_are_mapped_and_editions_put_in_blocks(sheet, cards):
    flags = ("--map-term", "colour:pruple=Purple", "--map-term", "tag:x=", "--block", "two=One")
    assert sheet("name,color,set,tag\nImp,Pruple,Two,x\n", *flags).status == 0
    imp = cards()["Imp"]
    assert (imp.values, imp.get("block")) == ({"color": ("Purple",)}, ("One",))


def test_tags_are_sorted_on_request_and_a_second_run_changes_nothing(sheet, cards):
    text = 'name,tags\nImp,"ship, Rare, Fast"\nElf,Red\n'
    assert preview("harbour", text).sortable_tags == {
        "ship": "type",
        "Rare": "rarity",
        "Red": "color",
    }
    sheet(text, "--sort-tags")
    imp = cards()["Imp"]
    assert (imp.values, imp.get("rarity")) == ({"type": ("Ship",), "tag": ("Fast",)}, ("Rare",))
    assert "0 added, 0 changed" in sheet(text, "--sort-tags").out


def test_two_spellings_are_one_card_unless_kept_apart(sheet, cards):
    assert preview("harbour", "name\nAño\nAno\n").merged_spellings == {"Año": ["Ano"]}
    sheet("name\nAño\nAno\n", "--apart", "Ano")
    assert set(cards()) == {"Año", "Ano"}


@pytest.mark.parametrize("most_pairs", [0, 1000])
def test_slips_are_pointed_out(sheet, monkeypatch, most_pairs):
    monkeypatch.setattr(likeness, "_MOST_PAIRS", most_pairs)
    sheet("name,tribe\nFire Ship,Pirate\nRaft 1,\n")
    plan = preview("harbour", "name,tribe\nFire Shipp,Pirat\nRaft 12,Navy\n")
    assert plan.close_names == {"Fire Shipp": ["Fire Ship"]}
    assert plan.close_terms == {"tribe": {"Pirat": ["Pirate"]}}


def test_absent_cards_retire_on_request_and_come_back(sheet, cards):
    sheet("name\nImp\nElf\nOrc\n")
    sheet("name,cost\nImp,1\nOrc,abc\n", "--retire-absent", "--skip-bad-rows")
    assert [name for name, card in cards().items() if card.retired] == ["Elf"]
    sheet("name\nElf\n")
    assert not cards()["Elf"].retired


def test_image_aliases_and_retired_are_columns(sheet, cards):
    text = 'name,image,aliases,retired\nImp,imp.png,"Imp, Jr\nDuende",yes\n'
    sheet(text)
    imp = cards()["Imp"]
    assert (imp.printings[0].image, imp.aliases) == ("imp.png", ("Imp, Jr", "Duende"))
    assert (imp.retired, imp.values) == (True, {})
    assert "0 added, 0 changed" in sheet(text).out


def test_hiding_samples_says_which_rule_no_card_meets(command, bundled, tmp_path):
    path = tmp_path / "cards.csv"
    path.write_text("name,type\nAsh,Creature\n", encoding="utf-8")
    assert "No card can meet" not in command("import_cards", "nameless", path).err
    assert (
        "none matches type:Legend"
        in command("import_cards", "nameless", path, "--hide-samples").err
    )
    assert [card.name for card in bundled("nameless").search("")[:5]] == ["Ash"]


def test_a_whole_sentence_adds_its_keyword(db):
    plan = preview("myl", "name,text\nA,Roba 1. CARTA UNICA\nB,Busca una carta única.\n")
    assert [change.values.get("keyword") for change in plan.added] == [("Unique",), None]


def test_a_dry_run_only_reads_and_reports_its_progress(db):
    steps = []
    with CaptureQueriesContext(connection) as queries:
        preview("myl", "name\nAsh\n", lambda done, total: steps.append(done / total))
    assert {query["sql"].split()[0] for query in queries} == {"SELECT"}
    assert (steps, steps[-1]) == (sorted(steps), 1)


def test_the_publishers_json_gives_its_cards(command, bundled, corpora):
    result = command("import_cards", "myl", corpora / "myl/helenica-official.json", "--json")
    assert json.loads(result.out)["added"] == 236
    assert "“keywords id” matches no field" in json.dumps(
        json.loads(result.out), ensure_ascii=False
    )
    queries = ("", "keyword:Unique", "keyword:Mercenary", "type:Ally", "tribe:Olympian")
    counts = [len(bundled("myl").search(f"edition:Helénica {query}")) for query in queries]
    assert counts == [236, 6, 0, 121, 38]


def test_adding_other_sources_leaves_a_deck_legal(command, corpora):
    for path, *flags in (
        ["myl/primer-bloque.csv"],
        ["myl/helenica-official.json", "--add-only"],
        ["sheets/myl-scraped.json", "--add-only", "--skip-bad-rows"],
    ):
        assert command("import_cards", "myl", corpora / path, *flags).status == 0
        deck = corpora / "myl/decks/olimpico.txt"
        assert command("check_deck", "myl", deck, "--format", "racial-edition").status == 0
