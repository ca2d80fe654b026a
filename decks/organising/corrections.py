"""Unknown names over all the lists, and the corrections that mend them everywhere."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace

import rules
from decks.files.rows import with_entries
from decks.organising.batch import Correction
from rules.decklist.kinds import read_line
from rules.folding import squash, tidy


@dataclass
class UnknownName:
    written: str
    suggestions: tuple[str, ...] = ()
    counted: bool = False
    lists: set[int] = field(default_factory=set)

    @property
    def looks_like_talk(self) -> bool:
        return not self.counted and not self.suggestions


def name_key(name: str) -> str:
    """The same for spellings that differ only in case, accents, spaces and punctuation."""
    return squash(name) or rules.fold(name)


def correction_for(pool: rules.CardPool, written: str, meant: str) -> Correction:
    cards = pool.names.find(meant)
    if len(cards) != 1:
        near = next(map(pool.names.label, cards or pool.names.suggest(meant)), None)
        code = "correction_ambiguous" if cards else "correction_unknown"
        values = {"name": tidy(meant), "written": written}
        raise rules.InputError(rules.Problem(code, values, near))
    return Correction(written, pool.names.label(cards[0]))


def corrected(
    pool: rules.CardPool, deck: rules.Deck, corrections: Mapping[str, Correction]
) -> tuple[rules.Deck, list[Correction]]:
    """The deck as corrected, and the corrections that it needed."""
    entries, unknown, used = [], [], []
    for line in deck.unknown:
        correction = None
        if corrections:  # Reading a line is slow.
            correction = corrections.get(name_key(read_line(pool, line.text).card.name))
        cards = pool.names.find(correction.card) if correction else []
        # A card may have been renamed since the correction was made.
        if not correction or line.reason == "bad_count" or (correction.card and len(cards) != 1):
            unknown.append(line)
            continue
        used.append(correction)
        entries += [rules.Entry(line.zone or pool.zone_for(c), c, line.count) for c in cards]
    mended = with_entries(replace(deck, unknown=tuple(unknown)), entries)
    return mended, list(dict.fromkeys(used))


def gather_unknown(
    pool: rules.CardPool, lists: Iterable[Iterable[rules.UnknownLine]]
) -> list[UnknownName]:
    """Each name once, those in most lists first. A bad count is no matter of names."""
    names: dict[str, UnknownName] = {}
    for number, lines in enumerate(lists):
        for line in (line for line in lines if line.reason != "bad_count"):
            reading = read_line(pool, line.text).card
            name = names.setdefault(name_key(reading.name), UnknownName(reading.name))
            name.suggestions = name.suggestions or line.suggestions
            name.counted |= reading.count is not None
            name.lists.add(number)
    return sorted(names.values(), key=lambda name: -len(name.lists))
