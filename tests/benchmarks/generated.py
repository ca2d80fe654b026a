"""A seeded game of any size, with about the variety of a large real one."""

import csv
import io
import random
from contextlib import contextmanager
from functools import cache
from itertools import islice
from operator import attrgetter
from pathlib import Path
from typing import NamedTuple

from django.conf import settings
from django.db import connection, transaction

from cardbase.catalogue.models import TERM_MODELS, Card, Game, Printing
from cardbase.catalogue.models.cards import TERM_LINKS
from cardbase.catalogue.models.games import changing
from cardbase.workshop import bulk
from cardbase.workshop.folders.loading import load_game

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


class Row(NamedTuple):
    name: str
    type: str
    color: str
    tribe: str
    keyword: str
    cost: int
    power: int | None
    text: str
    rarity: str
    edition: str
    number: int


def rows(size):
    """`size` cards: 300 tribes, 150 keywords and an edition for every 250 cards."""
    chance = random.Random(size)
    words = WORDS.split() * 20 + [a + b for a in SYLLABLES[:30] for b in SYLLABLES[:30]]
    for number in range(size):
        kind = chance.choice(TYPES)
        yield Row(
            "".join(chance.choices(SYLLABLES, k=3)).title() + f" {_word(number)}",
            kind,
            ", ".join(chance.sample(COLORS, chance.choice([0, 1, 1, 1, 2]))),
            f"Tribe{_skewed(chance, 300)}" if kind == "Creature" else "",
            f"Key{_skewed(chance, 150)}" if chance.random() < 0.5 else "",
            chance.randrange(10),
            chance.randrange(10) if kind == "Creature" else None,
            " ".join(chance.choices(words, k=chance.randrange(8, 40))).capitalize() + ".",
            chance.choice(RARITIES),
            f"Set{number // 250}",
            number % 250 + 1,
        )


def sheet(size):
    out = io.StringIO()
    csv.writer(out).writerows([Row._fields, *rows(size)])
    return out.getvalue()


def folder(slug, cards=0):
    path = Path(settings.DATA_DIR) / slug
    path.mkdir()
    (path / "game.toml").write_text(GAME.format(slug=slug), encoding="utf-8")
    if cards:
        (path / "cards.csv").write_text(sheet(cards), encoding="utf-8", newline="")
    return path


def game(size):
    """Stored when first asked for, and directly: importing a million cards would take minutes."""
    slug = f"generated-{size}"
    if not Game.objects.filter(slug=slug).exists():
        empty, cards = load_game(folder(slug)).game, rows(size)
        with storing(), changing(empty):
            while batch := list(islice(cards, 50_000)):
                _store(empty, batch)
    return Game.objects.get(slug=slug)


@contextmanager
def storing():
    """A transaction for millions of rows that are known to be sound."""
    cursor = connection.cursor()
    (usual,) = cursor.execute("PRAGMA cache_size").fetchone()
    cursor.execute("PRAGMA cache_size = -500000")
    with connection.constraint_checks_disabled(), transaction.atomic():
        yield
    cursor.execute(f"PRAGMA cache_size = {usual}")


def _store(game, batch):
    cards = ((game.pk, row.name, row.text, _numbers_as_json(row.cost, row.power)) for row in batch)
    card_ids = bulk.insert(Card, ("game_id", "name", "text", "values"), cards)
    editions = _term_ids(game, "edition", [row.edition for row in batch])
    printing_ids = bulk.insert(
        Printing,
        ("card_id", "edition_id", "number"),
        ((pk, editions[row.edition], row.number) for pk, row in zip(card_ids, batch, strict=True)),
    )
    for field, link in TERM_LINKS.items():
        owner, ids = ("printing_id", printing_ids) if field == "rarity" else ("card_id", card_ids)
        cells = zip(ids, map(attrgetter(field), batch), strict=True)
        pairs = [(pk, name) for pk, cell in cells if cell for name in cell.split(", ")]
        terms = _term_ids(game, field, [name for _, name in pairs])
        columns = (owner, f"{TERM_MODELS[field]._meta.model_name}_id")
        bulk.insert(link, columns, ((pk, terms[name]) for pk, name in pairs))


@cache
def _numbers_as_json(cost, power):
    return bulk.as_json({"cost": cost} if power is None else {"cost": cost, "power": power})


def _term_ids(game, field, names):
    model = TERM_MODELS[field]
    stored = model.objects.filter(game=game).values_list("name", "pk")
    known = dict(stored.all())
    new = [name for name in dict.fromkeys(names) if name not in known]
    model.objects.bulk_create(
        model(game=game, name=name, declared=False, position=position)
        for position, name in enumerate(new, start=len(known) + 1)
    )
    return dict(stored.all())


def _skewed(chance, count):
    return int(count * chance.random() ** 3)


def _word(number):
    size = len(SYLLABLES)
    return "".join(SYLLABLES[number // size**place % size] for place in range(3)).title()
