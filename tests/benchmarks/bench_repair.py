"""Repairing a nearly legal deck: one line is gone, and another has too many copies."""

import json
import os
import random
from dataclasses import replace
from datetime import date
from pathlib import Path

import rules
from cardbase.catalogue.models import Game
from cardbase.catalogue.snapshots import snapshot_of
from cardbase.workshop.folders.loading import load_game
from decks.repair.proposals import propose
from tests.benchmarks import generated
from tests.benchmarks.bench_decks import decklist
from tests.benchmarks.timing import Figure, milliseconds, percentile

SIZE, MAGIC_SIZE, DECKS = 5_000, 18_669, 15


def spoiled(deck, chance):
    gone, doubled = chance.sample([each for each in deck.entries if each.zone == "main"], 2)
    kept = [each for each in deck.entries if each not in (gone, doubled)]
    return replace(deck, entries=(*kept, replace(doubled, count=doubled.count + 4)))


def repair(snapshot, deck, format, on):
    assert propose(snapshot, deck, snapshot.game.get_format(format), on).repair.changes


def figure(snapshot, lists, what, at_most):
    chance = random.Random(DECKS)
    cases = [
        (spoiled(rules.read_decklist(snapshot.pool, text), chance), format, on)
        for text, format, on in lists
    ]
    illegal = [case for case in cases if not rules.check_deck(snapshot.pool, *case).legal]
    median = percentile([milliseconds(repair, snapshot, *case) for case in illegal], 50)
    return Figure(f"Repairing a nearly legal deck, {what}, median", median, "ms", at_most=at_most)


def generated_figure(size, scale, at_most):
    snapshot, chance = snapshot_of(generated.game(size * scale)), random.Random(size)
    lists = [(decklist(snapshot.pool, chance, 3), None, None) for _ in range(DECKS)]
    return figure(snapshot, lists, f"{size:,} generated cards", at_most)


def magic_figure(folder):
    lines = (folder / "expected.jsonl").read_text(encoding="utf-8").splitlines()
    lists = [
        ((folder / case["deck"]).read_text("utf-8"), case["format"], date.fromisoformat(case["on"]))
        for case in map(json.loads, lines)
        if case["legal"]
    ]
    snapshot = snapshot_of(Game.objects.get(slug="magic"))
    return figure(snapshot, lists[:DECKS], f"{MAGIC_SIZE:,} Magic cards", 2000)


def magic_folder():
    corpora = os.environ.get("CARDBASE_CORPORA")
    return Path(corpora) / "magic" if corpora else None


def prepare(scale):
    generated.game(SIZE * scale)
    if scale == 1:
        load_game(folder) if (folder := magic_folder()) else generated.game(MAGIC_SIZE)


def run(scale):
    yield generated_figure(SIZE, scale, 300)
    if scale == 1:
        folder = magic_folder()
        yield magic_figure(folder) if folder else generated_figure(MAGIC_SIZE, 1, 2000)
