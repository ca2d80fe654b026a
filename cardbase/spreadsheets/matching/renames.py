"""New cards that may be known ones under another name, and changes that look like another card."""

from collections import defaultdict
from collections.abc import Container, Iterator

from cardbase.spreadsheets.card_rows.rows import Values
from cardbase.spreadsheets.matching.likeness import content, fields_in_use, resemblance
from cardbase.spreadsheets.planning.options import is_sample
from cardbase.spreadsheets.planning.plans import CardChange, Plan
from rules import Card, CardPool, Problem
from rules.folding import fold

_MOST_PAIRS = 50_000
_LIKELY, _POSSIBLE = 0.7, 0.5


def report_possible_renames(pool: CardPool, plan: Plan, *, is_revision: bool) -> None:
    asked = {question.card for question in plan.questions}
    absent = [card for card in plan.absent if card not in asked and not is_sample(card)]
    in_use = fields_in_use(pool.cards) if absent else set()
    added = plan.added if absent else []
    taken: set[object] = set()
    pairs = sorted(_candidates(absent, added, in_use, is_revision), key=lambda pair: -pair[0])
    for _, card, change in pairs:
        if taken.isdisjoint((card, change)) and fold(card.name) != fold(change.name):
            taken |= {card, change}
            plan.possible_renames[pool.names.label(card)] = change.name


def warn_of_overwrites(pool: CardPool, plan: Plan) -> None:
    """A game without `keep_cells` goes by the name alone, so say where that looks wrong."""
    in_use = fields_in_use(pool.cards) if plan.changed else set()
    for change in plan.changed:
        values = {name: value for name, value in change.values.items() if name in in_use}
        if change.card and len(values) > 1 and resemblance(values, change.card) < _POSSIBLE:
            plan.notices.append(Problem("overwrites_card", {"name": change.card.name}))


def _candidates(
    absent: list[Card], added: list[CardChange], in_use: Container[str], is_revision: bool
) -> Iterator[tuple[float, Card, CardChange]]:
    # In a further set, every known card is absent, and many are alike by chance.
    if (is_revision or len(absent) == 1) and len(absent) * len(added) <= _MOST_PAIRS:
        least = _POSSIBLE if len(absent) == len(added) == 1 else _LIKELY
        for change in added:
            values = _whole(change, in_use)
            for card in absent:
                blanks = dict.fromkeys(card.values)
                if (alike := resemblance(blanks | values, card, change.name)) >= least:
                    yield alike, card, change
        return
    # By a hash of their content, since the content itself would take more memory than the cards.
    by_hash: defaultdict[int, list[Card]] = defaultdict(list)
    for card in absent if added else ():
        if card.get("text") or is_revision:
            by_hash[hash(content(card.values))].append(card)
    for change in added if by_hash else ():
        said = content(_whole(change, in_use))
        if len(equal := by_hash.get(hash(said), [])) == 1 and content(equal[0].values) == said:
            yield 1, equal[0], change


def _whole(change: CardChange, fields: Container[str]) -> Values:
    return {name: v for name, v in change.values.items() if v is not None and name in fields}
