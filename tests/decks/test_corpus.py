"""Real cards and decks, against verdicts that were computed apart from our checker."""

import json

import pypdfium2
import pytest

from cardbase.catalogue.models import Card


def wrong_verdicts(command, game, folder):
    lines = (folder / "expected.jsonl").read_text(encoding="utf-8").splitlines()
    assert lines
    wrong = []
    for case in map(json.loads, lines):
        options = ("--format", case["format"], "--on", case["on"], "--json")
        result = command("check_deck", game, folder / case["deck"], *options)
        verdict = json.loads(result.out)
        errors = {each["rule"] for each in verdict["violations"] if each["severity"] == "error"}
        got = (verdict["legal"], sorted(errors), len(verdict["unknown"]), result.status)
        if got != (case["legal"], case["rules"], case["unknown"], int(not case["legal"])):
            wrong.append((case, got))
    return wrong


def test_primer_bloque_imports_checks_and_prints(command, corpora, tmp_path):
    folder, samples = corpora / "myl", Card.objects.count()
    assert command("import_cards", "myl", folder / "primer-bloque.csv").status == 0
    assert Card.objects.count() - samples == 1781
    assert command("import_banlist", "myl", folder / "banlists.csv").status == 0
    assert wrong_verdicts(command, "myl", folder) == []

    out = tmp_path / "deck.pdf"
    printed = command("print_cards", "myl", "--deck", folder / "decks/olimpico.txt", "-o", out)
    assert "Cards: 50." in printed.out
    assert len(pypdfium2.PdfDocument(out.read_bytes())) == 6


@pytest.mark.slow
def test_magic_loads_and_checks(command, corpora):
    assert command("load_game", corpora / "magic").status == 0
    assert Card.objects.filter(game__slug="magic").count() == 18_669
    assert wrong_verdicts(command, "magic", corpora / "magic") == []
