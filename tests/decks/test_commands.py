import json

import pytest

from tests.sites import ROOT

LEGAL = ROOT / "cardbase/games/nameless/decks/old-growth.txt"


def test_check_deck_gives_a_line_for_each_file(command, tmp_path):
    short = tmp_path / "short.txt"
    short.write_text("2 Nonesuch\n", encoding="utf-8")
    result = command("check_deck", "nameless", LEGAL, short)
    legal, illegal = result.out.splitlines()
    assert result.status == 1
    assert ": legal in Standard" in legal
    assert "[size] 0 cards in the Deck zone; it has to be exactly 40." in illegal
    assert "[line 1] “2 Nonesuch” names no card." in illegal


def test_a_verdict_as_json(command, bundled, tmp_path):
    name = bundled("nameless").search("rarity:Standard type:Creature")[0].name
    path = tmp_path / "a.txt"
    path.write_text(f"2 {name}\n1 {name}\n\n2 {name}z\n", encoding="utf-8")
    verdict = json.loads(command("check_deck", "nameless", path, "--json", "--on=2026-01-02").out)
    assert (verdict["file"], verdict["on"], verdict["legal"]) == (str(path), "2026-01-02", False)
    assert verdict["violations"][-1] == {
        "rule": "copies",
        "severity": "error",
        "cards": [name],
        "actual": 3,
        "min": None,
        "max": 2,
        "message": f"3 copies of {name}; the limit is 2.",
    }
    (unknown,) = verdict["unknown"]
    assert (unknown["line"], unknown["suggestions"][0]) == (4, name)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_list_saved_on_windows_reads_as_the_clean_one(command, tmp_path, encoding):
    text = LEGAL.read_text(encoding="utf-8").replace("\n", "\r\n").replace(" ", "\u00a0")
    (tmp_path / "a.txt").write_bytes(text.encode(encoding))
    assert command("check_deck", "nameless", tmp_path / "a.txt").status == 0


def test_an_unreadable_file_is_named_and_the_others_are_checked(command, tmp_path):
    result = command("check_deck", "nameless", tmp_path / "absent.txt", LEGAL)
    assert (result.status, result.out.count("legal in")) == (2, 1)
    assert "absent.txt: This file cannot be read" in result.err


@pytest.mark.parametrize(
    ("args", "message"),
    [
        (("check_deck", "namless", LEGAL), "Did you mean “nameless”?"),
        (("check_deck", "nameless", LEGAL, "--format", "standrd"), "Did you mean “standard”?"),
        (("check_deck", "nameless", LEGAL, "--on", "1/2/26"), "“1/2/26” is not a date"),
        (("search", "nameless", "t:Spell cots>=3"), "position 9: There is no field “cots”"),
        (("print_cards", "myl", "--query", "zzz", "-o", "a.pdf"), "no cards to print"),
        (("print_cards", "myl", "--box", "-o", "absent/a.pdf"), "a.pdf: No such file"),
    ],
)
def test_unusable_input_is_explained(command, args, message):
    result = command(*args)
    assert (result.status, result.out) == (2, "")
    assert message in result.err


def test_search_counts_all_and_lists_up_to_the_limit(command):
    found = json.loads(command("search", "mythalix", "--json", "--limit=2", "t:God").out)
    assert (found["count"], [card["name"] for card in found["cards"]]) == (
        10,
        ["Aphrodite", "Ares"],
    )
