"""A seeded game of any size, with about the variety of a large real one."""

import csv
import io
import random
from functools import cache
from pathlib import Path

from django.conf import settings

from cardbase.catalogue.models import Game
from cardbase.workshop.loading import load_game

COLORS = ["White", "Blue", "Black", "Red", "Green"]
TYPES = ["Creature"] * 6 + ["Spell"] * 3 + ["Relic", "Land", "Leader"]
RARITIES = ["Common"] * 6 + ["Uncommon"] * 3 + ["Rare", "Mythic"]
WORDS = "draw a card target creature gains when enters destroy each player until end of turn"
SYLLABLES = [a + b for a in "bdfgklmnprstvz" for b in ("a", "e", "i", "o", "ur", "an", "el")]
GAME = """
format_version = 1
slug = "{slug}"
name = "Generated"
colors = ["White", "Blue", "Black", "Red", "Green"]
[fields]
cost = "number"
power = "number"
[zones]
leader = {{ leader = true, takes = "type:Leader" }}
main = {{ label = "Deck" }}
[setup]
hand = 7
mulligan = "one-fewer"
[formats.standard.rules]
leader = {{ zone = "leader", exactly = 1 }}
no-leaders = {{ zone = "main", require = "-type:Leader" }}
size = {{ zone = "main", exactly = 60 }}
colors = {{ zone = "main", require = "color<=@leader.color" }}
copies = {{ cards = "-rarity:Mythic", per = "name", max = 4 }}
mythic = {{ cards = "rarity:Mythic", per = "name", max = 1 }}
"""


def sheet(size):
    """A CSV of `size` cards: 300 tribes, 150 keywords and an edition for every 250 cards."""
    chance, out = random.Random(size), io.StringIO()
    words = WORDS.split() * 20 + [a + b for a in SYLLABLES[:30] for b in SYLLABLES[:30]]
    writer = csv.writer(out)
    header = "name type color tribe keyword cost power text rarity edition number"
    writer.writerow(header.split())
    for number in range(size):
        kind = chance.choice(TYPES)
        writer.writerow(
            [
                "".join(chance.choices(SYLLABLES, k=3)).title() + f" {_word(number)}",
                kind,
                ", ".join(chance.sample(COLORS, chance.choice([0, 1, 1, 1, 2]))),
                f"Tribe{_skewed(chance, 300)}" if kind == "Creature" else "",
                f"Key{_skewed(chance, 150)}" if chance.random() < 0.5 else "",
                chance.randrange(10),
                chance.randrange(10) if kind == "Creature" else "",
                " ".join(chance.choices(words, k=chance.randrange(8, 40))).capitalize() + ".",
                chance.choice(RARITIES),
                f"Set{number // 250}",
                number % 250 + 1,
            ]
        )
    return out.getvalue()


def folder(slug, cards=0):
    path = Path(settings.DATA_DIR) / slug
    path.mkdir()
    (path / "game.toml").write_text(GAME.format(slug=slug), encoding="utf-8")
    if cards:
        (path / "cards.csv").write_text(sheet(cards), encoding="utf-8", newline="")
    return path


@cache
def game(size):
    return Game.objects.get(pk=load_game(folder(f"generated-{size}", size)).game.pk)


def _skewed(chance, count):
    return int(count * chance.random() ** 3)


def _word(number):
    size = len(SYLLABLES)
    return "".join(SYLLABLES[number // size**place % size] for place in range(3)).title()
