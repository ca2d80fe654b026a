"""Tiny games with rules of every kind, drawn from a seed, for tests that try every deck."""

from datetime import date
from itertools import product
from random import Random

import rules
from tests.rules.tidefall import card, pool

DAY = date(2026, 6, 1)
NAMES = ["Imp", "Ogre", "Titan", "Wyrm"]
PLAIN_QUERIES = ["c:Red", "-c:Blue", "cost>=2", "c:Blue", "!Imp or !Ogre", "power<2"]
QUERIES = [
    *PLAIN_QUERIES * 2,
    *("c<=@side.color", "c:@side.color", "c>=@main.color", "c=@side.color,Red", "c<@main.color"),
    *("cost>@side.cost", "name:@side.name", "-(cost<=@main.cost or c>@side.color)"),
    *("c<=@lead.color", "cost<=@lead.cost", "c:@lead.color or c:@side.color"),
]
BOUNDS = [
    *(0, 1, 2, 3) * 3,
    *("@side.cost", "@lead.cost", "#total // 2", "2 * #total - 3", "(@main.cost + #total) // 2"),
    *("3 - #top", "#hues", "#price"),
]
VALUES = ["#top + #might", "2 * #top - #hues", "#price + @side.cost", "(#top + #total) // 2"]
ALLOWANCES = [
    "c:Red",
    "1 of c:Blue",
    "2 of cost>=1",
    "1 of -c:Red",
    "1 of c:@side.color",
    "0 of c:Red",
]


class Draw(Random):
    def some(self, **choices):
        """About a quarter of these keys, each with one of its values."""
        return {key: self.choice(values) for key, values in choices.items() if self.random() < 0.25}

    def bounded(self, bounds=BOUNDS, **choices):
        demand = {key: self.choice(values) for key, values in choices.items()}
        return {self.choice(["min", "max", "max", "exactly"]): self.choice(bounds), **demand}

    def condition(self):
        table = {"min": self.randint(1, 3), **self.some(zone=["main", "side", "lead"])}
        return self.choice([self.choice(QUERIES), table, table | {"cards": self.choice(QUERIES)}])

    def rule(self, kind):
        days = [date(2026, 5, 31), DAY, date(2026, 6, 2)]
        scope = {"zone": self.choice(["main", "main", "side", ["main", "side"]])}
        scope |= self.some(when=[self.condition()], unless=[self.condition()])
        scope |= self.some(**{self.choice(["from", "until"]): days})
        return scope | ({} if kind == "value" else self.some(cards=QUERIES)) | KINDS[kind](self)

    def card(self, name):
        return card(
            name,
            color=self.choice(["", "Red", "Blue", "Red Blue"]),
            cost=self.choice([None, "X", -1, 0, 1, 1, 1.5, 2, 2, 3]),
            power=self.choice([None, 1, 2]),
            options="\n".join(self.sample(ALLOWANCES, self.randint(0, 2))),
            retired=self.random() < 0.05,
        )


PER_BOUNDS = [*BOUNDS, *["cost"] * 6]
KINDS = {
    "count": lambda draw: draw.bounded(),
    "sum": lambda draw: draw.bounded(sum=["cost"]),
    "span": lambda draw: draw.bounded(span=["cost"]),
    "distinct": lambda draw: draw.bounded(distinct=["name", "card", "color", "cost"]),
    "having": lambda draw: draw.bounded(distinct=["name", "color"], having=[2, 3]),
    "per": lambda draw: draw.bounded(PER_BOUNDS, per=["name", "card", "color"]),
    "per-distinct": lambda draw: draw.bounded(per=["color", "cost"], distinct=["name", "color"]),
    "per-sum": lambda draw: draw.bounded(PER_BOUNDS, per=["name", "color"], sum=["cost", "power"]),
    "every": lambda draw: draw.bounded([0, 1, "cost"], per=["card"], every=[True], cards=QUERIES),
    "highest": lambda draw: draw.bounded(highest=["cost", "power"]),
    "value": lambda draw: draw.bounded(value=VALUES),
    "require": lambda draw: {"require": draw.choice(QUERIES)},
    "share": lambda draw: {"share": draw.choice(["color", "cost"])},
    "allow": lambda draw: {
        "allow": draw.sample([*ALLOWANCES, *["@side.options", "@lead.options"] * 2], 2)
    },
}


class DrawnGame:
    """A rule of one kind and perhaps another, with a deck. No rule objects to its leader."""

    def __init__(self, kind, seed):
        draw = Draw(f"{kind} {seed}")
        kinds = [kind, *draw.sample(list(KINDS), draw.choice([0, 0, 1, 2]))]
        self.rules = {f"r{n}": draw.rule(each) for n, each in enumerate(kinds)} | {
            "total": {"zone": "main", "min": draw.randint(0, 3)},
            "top": {"highest": "cost", "zone": "main"},
            "might": {"highest": "power"} | draw.some(cards=QUERIES),
            "hues": {"distinct": "color", "zone": "main"} | draw.some(having=[2]),
            "price": {"sum": "cost", "zone": "main"},
        }
        side = draw.some(takes=PLAIN_QUERIES)
        side |= {"optional": draw.random() < 0.5, "only": bool(side) and draw.random() < 0.5}
        zones = {"lead": {"leader": True, "takes": "!Ada"}, "main": {}, "side": side}
        cost = {"type": "number", "symbols": ["X"]} | draw.some(default=[0, 1])
        leader, cards = draw.card("Ada"), [draw.card(n) for n in draw.choices(NAMES, k=3)]
        if draw.random() < 0.3:  # A twin, which the search takes to be interchangeable.
            cards[0] = card("Yeti", **cards[1].values)
        self.pool = pool(
            [*cards, leader],
            banlists=[rules.BanList("f", date(2020, 1, 1), draw.some(Imp=[0, 1]))],
            fields={"cost": cost, "power": "number", "options": "text"},
            zones=zones,
            formats={"f": {"rules": self.rules}},
        )
        self.leader = rules.Entry("lead", leader, 1)
        self.slots = list(product(["main", "side"], self.pool.cards))
        self.counts = [draw.choice([0, 0, 0, 1, 2]) for _ in self.slots]

    def deck(self, counts):
        held = (rules.Entry(*slot, n) for slot, n in zip(self.slots, counts, strict=True) if n)
        return rules.Deck((self.leader, *held))

    def is_legal(self, counts):
        return rules.check_deck(self.pool, self.deck(counts), on=DAY).legal

    def __repr__(self):
        cards = [(each.name, each.values, each.retired) for each in self.pool.cards]
        return f"{self.rules} {self.pool.game.zones['side']} {cards} {self.counts}"
