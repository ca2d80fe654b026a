"""A deck written in any mix of forms reads back the same, or has an unknown line."""

from collections import Counter
from itertools import count
from random import Random

import pytest

import rules
from tests.rules.decklist.test_forms import COUNTS, make_pool

POOL = make_pool(lists={"start": "Hold (*", "ignore": ["Made with *"]})
(CAPTAIN,) = POOL.names.find("Ada")
CARDS = [each for each in POOL.cards if each is not CAPTAIN]
WHOLE = 4
NAMES = {
    "main": ["Deck", "Main", "Mainboard"],
    "side": ["Sideboard", "Side Deck", "SB"],
    "considering": ["Considering", "Maybeboard", "Maybe"],
}
HEADINGS = ["{}", "{}:", "//{}", "#{}", "[{}]", "!{}", "{} (9 cards)", "== {} ==", "// 9 {}"]
TAGS = ["{line} [{zone}]", "{zone}: {line}", "{line}\t{zone}", "{line} [Ramp,{zone}{{top}}]"]
DRESSES = ["{}", "{}", "- {}", "• {}", "  {} ", "{}\tfoil", "{}  foil", "{} -- good", "{} *F*"]
BETWEEN = [[], [], [], ["-----"], ["// a note"], ["Total: 7"], ["Made with love"], ["Crew (3)"]]
OPENINGS = [[], ["# Name: Imps"], ["Format: Standard"], ["About", "Name Imps", ""]]
OPENINGS += [["Spring Open", "24 players", "", "Hold (a list)"]]
FULL_WIDTH = str.maketrans("0123456789", "０１２３４５６７８９")


class Writer(Random):
    """Draws a deck, and writes it."""

    def __init__(self, seed):
        super().__init__(seed)
        self.deck = Counter()
        self.numbers = count(1) if self.random() < 0.1 else None
        lines = [*self.choice(OPENINGS), *self.leader()]
        lines += self.parted_by_a_blank() if self.random() < 0.15 else self.with_named_zones()
        self.text = self.choice(["\n", "\r\n"]).join(lines)

    def leader(self):
        if self.numbers or self.random() < 0.5:
            return []
        self.deck["captain", CAPTAIN] = 1
        return self.choice(
            [["Captain", "1 Ada"], ["1 Ada"], ["//Captain", "9001"], ["Captain: Ada"]]
        )

    def parted_by_a_blank(self):
        main = self.cards("main", copies=[WHOLE])
        return [*main, "", *self.cards("side")]

    def with_named_zones(self):
        lines = []
        for zone, names in NAMES.items():
            name, cards = self.choice(names), self.cards(zone)
            if self.random() < 0.7:
                lines += [*self.choice([[], [""]]), self.choice(HEADINGS).format(name)]
            elif zone != "main":
                cards = [self.tagged(line, name) for line in cards]
            for line in cards:
                lines += [self.dressed(line), *self.choice(BETWEEN)]
        return lines

    def tagged(self, line, zone):
        return self.choice(TAGS[:1] if self.numbers else TAGS).format(line=line, zone=zone)

    def dressed(self, line):
        return line if self.numbers or "\t" in line else self.choice(DRESSES).format(line)

    def cards(self, zone, copies=(1, 2, 3, 14)):
        lines = []
        for card in self.sample(CARDS, self.randint(1, 3)):
            self.deck[zone, card] = held = self.choice(copies)
            lines += self.lines_of(self.name(card), held)
        return lines

    def lines_of(self, name, held):
        if self.numbers:
            return [f"{next(self.numbers)}. {held} {name}"]
        if name.isdigit() and self.random() < 0.3:  # A line for each copy, as in a .ydk file.
            return [name] * held
        written = str(held) if self.random() < 0.9 else str(held).translate(FULL_WIDTH)
        form = self.choice([*COUNTS, "{c}x{n}" if name[0].isdigit() else "{c} {n}"])
        return [form.format(c=written, n=name)]

    def name(self, card):
        label, key = POOL.names.label(card), card.printings[0].key if card.printings else ""
        names = [label, label.lower()]
        if len(key) > 1:
            names += [key, f"{card.name} ({key})", f"{key} {card.name}"]
            names += [f"{label} CORE 14", f"{label} (CORE) 14", f"{label} (M21) 208"]
        return self.choice(names)


@pytest.mark.parametrize(
    "seeds", [range(300), pytest.param(range(300, 3000), marks=pytest.mark.slow)]
)
def test_a_deck_in_any_mix_of_forms_reads_back_or_has_an_unknown_line(seeds):
    in_doubt = 0
    for written in map(Writer, seeds):
        deck, found = rules.read_decklist(POOL, written.text, suggest=False), Counter()
        for entry in (*deck.entries, *deck.considering):
            found[entry.zone, entry.card] += entry.count
        assert found == written.deck or deck.unknown, written.text
        in_doubt += bool(deck.unknown)
    assert in_doubt < len(seeds) / 4  # A reader that doubted everything would pass the rest.
