"""Lists the codes that a game's cards use, such as `{gold}`, for a designer to give icons."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace

import tomlkit

from cardbase.printing.layout.reading import Layout
from cardbase.printing.text.codes import Icon, name_in
from cardbase.workshop.toml_lines import key_lines
from rules import Card, CardPool, Game, Kind

_MOST_CODES = 100


@dataclass(frozen=True)
class UsedCode:
    code: str
    cards: int
    icon: Icon | None  # None if it prints as it is typed.
    has_icon: bool


def used_codes(pool: CardPool, layout: Layout) -> list[UsedCode]:
    """The commonest first."""
    codes = layout.codes
    any_code, drawn = replace(codes, roundels=True).pattern, codes.pattern
    assert any_code
    texts = ("\n".join(_face_texts(card, pool.game)) for card in pool.cards if not card.retired)
    counts = Counter(code for text in texts for code in dict.fromkeys(any_code.findall(text)))
    return [
        UsedCode(
            code,
            cards,
            codes.icon(code) if drawn and drawn.fullmatch(code) else None,
            has_icon=name_in(code).lower() in codes.icons,
        )
        for code, cards in counts.most_common(_MOST_CODES)
    ]


def snippet(used: list[UsedCode], draft: str) -> str:
    """Write an entry of `[icons]` for the commonest code that has none."""
    names = [name_in(each.code).lower() for each in used if not each.has_icon]
    head = "" if "icons" in key_lines(draft) else "[icons]\n"  # TOML allows it only once.
    return head + tomlkit.dumps({names[0]: "star"}) if names else ""


def _face_texts(card: Card, game: Game) -> Iterator[str]:
    for values in (card.values, *(printing.values for printing in card.printings)):
        for name, value in values.items():
            field = game.fields.get(name)
            if field and field.face and field.kind is not Kind.FLAG:
                yield from value if isinstance(value, tuple) else [str(value)]
