"""Lists the codes that a game's cards use, such as `{gold}`, for a designer to give icons."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace

from cardbase.printing.layout.reading import Layout
from rules import Card, CardPool, Game, Kind

_MOST_CODES = 100


@dataclass(frozen=True)
class UsedCode:
    code: str
    cards: int


def used_codes(pool: CardPool, layout: Layout) -> list[UsedCode]:
    """The commonest first."""
    any_code = replace(layout.codes, roundels=True).pattern
    assert any_code
    texts = ("\n".join(_face_texts(card, pool.game)) for card in pool.cards if not card.retired)
    counts = Counter(code for text in texts for code in dict.fromkeys(any_code.findall(text)))
    return [UsedCode(*each) for each in counts.most_common(_MOST_CODES)]


def _face_texts(card: Card, game: Game) -> Iterator[str]:
    for values in (card.values, *(printing.values for printing in card.printings)):
        for name, value in values.items():
            field = game.fields.get(name)
            if field and field.face and field.kind is not Kind.FLAG:
                yield from value if isinstance(value, tuple) else [str(value)]
