"""What a plan says beside its changes: what is missing from the sheet, and what to look at."""

from collections.abc import Collection, Iterable

from cardbase.spreadsheets.matching.by_identity import Match
from cardbase.spreadsheets.matching.likeness import NAME_LIKENESS, TERM_LIKENESS, find_close
from cardbase.spreadsheets.planning.options import ImportOptions, is_sample
from cardbase.spreadsheets.planning.plans import Plan
from rules import CardPool, Problem
from rules.folding import fold


def plan_retirement(skipped_names: Collection[str], options: ImportOptions, plan: Plan) -> None:
    """A card whose row was skipped is still in the sheet."""
    if skipped := set(map(fold, skipped_names)):
        plan.unchanged += [card for card in plan.absent if fold(card.name) in skipped]
        plan.absent = [card for card in plan.absent if fold(card.name) not in skipped]
    plan.samples = list(filter(is_sample, plan.absent))
    if options.retire_absent or options.hide_samples:
        plan.retired = list(plan.absent if options.retire_absent else plan.samples)


def report_spellings(matches: Iterable[Match], plan: Plan) -> None:
    for match in matches:
        names = dict.fromkeys(row.name for row in match.rows)
        others = [n for n in names if n != match.name and fold(n) == fold(match.name)]
        # A sheet that writes every name in capitals has no spellings to tell apart.
        if others and (len(names) > 1 or others[0].casefold() != match.name.casefold()):
            plan.merged_spellings[match.name] = others


def report_likeness(pool: CardPool, known_terms: dict[str, list[str]], plan: Plan) -> None:
    names = [change.name for change in plan.added]
    plan.close_names = find_close(names, (card.name for card in pool.cards), NAME_LIKENESS)
    for field, terms in plan.new_terms.items():
        if close := find_close(terms, known_terms[field], TERM_LIKENESS):
            plan.close_terms[field] = close


def report_former_names(pool: CardPool, plan: Plan) -> None:
    """A new card takes its name away from a card that had it as an alias."""
    owners = {fold(alias): card for card in pool.cards for alias in card.aliases}
    for change in plan.added if owners else ():
        if owner := owners.get(fold(change.name)):
            plan.notices.append(Problem("former_name", {"name": change.name, "other": owner.name}))
