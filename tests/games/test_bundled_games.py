"""The bundled games keep their stated rules, and their sample sets can be played."""

import json
from collections import Counter, defaultdict
from statistics import mean

import pytest

import rules
from cardbase.catalogue.models import Game
from cardbase.catalogue.snapshots import snapshot_of
from rules.folding import squash

SLUGS = ["nameless", "myl", "race-battle", "mythalix"]


@pytest.mark.parametrize("slug", SLUGS)
def test_example_decks_are_legal_without_warnings(db, slug):
    snapshot = snapshot_of(Game.objects.get(slug=slug))
    assert len(snapshot.examples) >= 2
    for example in snapshot.examples.values():
        verdict = rules.check_deck(snapshot.pool, example.deck, example.format.id)
        assert (verdict.violations, verdict.unknown) == ((), ())


def test_nameless_uses_every_term_and_follows_its_curve(bundled):
    pool = bundled("nameless")
    everything = pool.search()
    for field in ("color", "tribe", "keyword", "type", "rarity"):
        assert set(everything.counts(field)) == {term.name for term in pool.game.terms[field]}
    assert len(pool.search("type:Legend")) >= 7
    prestige = defaultdict(list)
    for card in pool.search("cost>=1 prestige>=0"):
        prestige[(card.number("cost") + 1) // 2].append(card.number("prestige"))
    assert all(abs(mean(values) - step) < 0.25 for step, values in prestige.items())


def test_the_mythalix_box_is_full(bundled):
    pool = bundled("mythalix")
    box = tuple(rules.Entry("main", c, p.copies) for c in pool.cards for p in c.printings)
    assert rules.check_deck(pool, rules.Deck(box), "box").legal
    assert (sum(entry.count for entry in box), len(box) >= 30) == (108, True)


def test_one_race_battle_race_is_korean(bundled):
    pool = bundled("race-battle")
    korean = Counter(card.terms("tribe") for card in pool.cards if not card.name.isascii())
    assert len(pool.search("type:Leader")) == 3
    assert korean.most_common(1)[0][1] >= 10


def test_no_myl_sample_has_a_real_cards_name(bundled, corpora):
    scraped = json.loads((corpora / "sheets/myl-scraped.json").read_text(encoding="utf-8"))
    real = {squash(str(row["nombre"])) for row in scraped}
    assert not real & {squash(card.name) for card in bundled("myl").cards}


@pytest.mark.parametrize(
    ("slug", "format", "rule", "query", "zone", "low", "high"),
    [
        ("nameless", "standard", "legend", "t:Legend", "legend", 1, 1),
        ("nameless", "standard", "size", "t:Spell", "main", 40, 40),
        ("nameless", "standard", "no-legends", "t:Legend", "main", 0, 0),
        ("nameless", "standard", "legend-type", "t:Spell", "legend", 0, 0),
        ("nameless", "standard", "copies", "r:Standard", "main", 0, 2),
        ("nameless", "standard", "mythic", "r:Mythic -t:Legend", "main", 0, 1),
        ("nameless", "standard", "unique", "r:Unique", "main", 0, 1),
        ("myl", "open", "size", "t:Ally", "main", 50, 50),
        ("myl", "open", "copies", "-kw:Unique,Mercenary", "side", 0, 3),
        ("myl", "open", "copies", "kw:Mercenary", "main", 0, None),
        ("myl", "open", "unique", "kw:Unique", "side", 0, 1),
        ("myl", "open", "starting-gold", 'kw:"Starting Gold" -kw:Unique', "main", 1, None),
        ("myl", "racial", "allies", "t:Ally", "main", 16, None),
        ("myl", "imperio-racial", "allies", "t:Totem", "main", 17, None),
        ("myl", "imperio-racial", "raceless", "t:Ally -has:race", "main", 0, 4),
        ("myl", "imperio-racial", "side", "t:Ally", "side", 0, 15),
        ("race-battle", "standard", "leader", "t:Leader", "leader", 1, 1),
        ("race-battle", "standard", "no-leaders", "t:Leader", "main", 0, 0),
        ("race-battle", "standard", "size", "t:Unit", "main", 40, None),
        ("race-battle", "standard", "copies", "t:Unit", "main", 0, 3),
        ("mythalix", "player-board", "god", "t:God", "main", 1, 1),
        ("mythalix", "player-board", "warriors", "t:Warrior", "main", 0, 2),
        ("mythalix", "player-board", "support", "t:Army", "main", 0, 4),
        ("mythalix", "box", "powers", "t:Power", "main", 42, 42),
    ],
)
def test_a_rule_at_its_bounds(bundled, slug, format, rule, query, zone, low, high):
    pool = bundled(slug)
    card, top = pool.search(query)[0], 60 if high is None else high
    for count in {max(low - 1, 0), low, top, top + 1}:
        deck = rules.Deck((rules.Entry(zone, card, count),) if count else ())
        broken = {each.rule for each in rules.check_deck(pool, deck, format).violations}
        assert (rule in broken) == (count < low or (high is not None and count > high)), count
