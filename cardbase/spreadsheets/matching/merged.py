"""Rows of cards that were merged away, where another card still has their name."""

from collections import defaultdict

from cardbase.spreadsheets.matching.by_identity import Match
from cardbase.spreadsheets.matching.likeness import differences
from cardbase.spreadsheets.planning.options import ImportOptions
from cardbase.spreadsheets.planning.plans import Plan, Question
from rules import Card, CardPool
from rules.folding import fold


def without_merged_namesakes(
    pool: CardPool, matches: list[Match], options: ImportOptions, plan: Plan
) -> list[Match]:
    """Leave out the new cards that would undo a merge, and ask about each.

    That is presumed only where the sheet has every card of the name, and no more further ones
    than were merged. Otherwise nothing tells which row is the merged one, and all are kept.
    """
    targets: defaultdict[str, list[Card]] = defaultdict(list)
    for card in () if options.exact_names else pool.cards:
        for name in card.merged_names:
            targets[fold(name)].append(card)
    by_name: defaultdict[str, list[Match]] = defaultdict(list)
    for match in matches if targets else ():
        if (name := fold(match.name)) in targets:
            by_name[name].append(match)
    left_out, distinct = set(), set(map(fold, options.distinct))
    for name, namesakes in by_name.items():
        new = [each for each in namesakes if not each.card]
        known = [each for each in namesakes if each.card]
        if known and all(each.rows for each in known) and len(new) <= len(targets[name]):
            for match, card in zip(new, targets[name], strict=False):
                _ask(pool, match, card, "distinct" if name in distinct else "", plan)
            left_out |= set() if name in distinct else set(new)
    return [match for match in matches if match not in left_out]


def _ask(pool: CardPool, match: Match, card: Card, answer: str, plan: Plan) -> None:
    row, label = match.rows[0], pool.names.label(card)
    values = differences(row.card, card)
    plan.questions.append(
        Question(row.name, row.file, row.line, card, label, values, answer, True, merged=True)
    )
    if not answer:
        plan.notices.append(row.problem("merged_row", name=row.name, other=label))
