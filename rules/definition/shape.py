"""A format's `shape` table: by query, a number of copies or a percentage."""

import re
from collections.abc import Iterator, Mapping

from rules.definition.deck_rules import RuleReader
from rules.model.shape import Aim

_PERCENTAGE = re.compile(r"\s*([0-9]{1,3}(?:\.[0-9]{1,3})?)\s*%\s*")


def read_shape(reader: RuleReader, table: Mapping[str, object], prefix: str) -> Iterator[Aim]:
    for text, given in table.items():
        key = f'{prefix}."{text}"'
        cards = reader.query(text, key, "card")
        share = _PERCENTAGE.fullmatch(given) if isinstance(given, str) else None
        amount = float(share[1]) if share else given if type(given) is int else -1
        if not 0 <= amount <= (100 if share else reader.limits.decklist_cards):
            reader.mistakes.add(key, "bad_aim")
        elif cards:
            yield Aim(cards, amount, is_share=bool(share))
