"""Comparing card sheets with a game's cards."""

from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from itertools import chain
from typing import NamedTuple, TypeVar

from cardbase.core.limits import SiteLimits
from cardbase.spreadsheets.card_rows.card_tables import card_tables
from cardbase.spreadsheets.card_rows.cells import Cells
from cardbase.spreadsheets.card_rows.columns import ColumnMatcher
from cardbase.spreadsheets.card_rows.rows import CardRow, RowReader
from cardbase.spreadsheets.card_rows.sections import Sections
from cardbase.spreadsheets.matching.absent_printings import AbsentPrintings
from cardbase.spreadsheets.matching.by_content import ContentMatcher
from cardbase.spreadsheets.matching.by_identity import IdentityMatcher, Match
from cardbase.spreadsheets.matching.merged import without_merged_namesakes
from cardbase.spreadsheets.matching.names import SheetNames
from cardbase.spreadsheets.matching.renames import report_possible_renames, warn_of_overwrites
from cardbase.spreadsheets.matching.strayed_rows import StrayedRows
from cardbase.spreadsheets.planning import review
from cardbase.spreadsheets.planning.absent_columns import NEVER_ABSENT, erase
from cardbase.spreadsheets.planning.changes import ChangePlanner
from cardbase.spreadsheets.planning.links import unknown_links
from cardbase.spreadsheets.planning.options import OPTION_NAMES, ImportOptions, Progress
from cardbase.spreadsheets.planning.order import plan_order
from cardbase.spreadsheets.planning.plans import Plan
from cardbase.spreadsheets.planning.tags import sort_tags
from cardbase.spreadsheets.planning.unmet_rules import unmet_rules
from cardbase.spreadsheets.reading.sources import at_real_places, read_sheets
from cardbase.spreadsheets.reading.tables import Source, Table
from rules import Card, CardPool, Field, Game, InputError, Problem
from rules.folding import fold

MOST_RENAMES = 5
_ROWS_PER_REPORT = 2_000
_Item = TypeVar("_Item")


def plan_import(
    pool: CardPool,
    sources: Iterable[Source],
    options: ImportOptions,
    limits: SiteLimits,
    progress: Progress | None = None,
) -> Plan:
    """Mistakes in the files go into the plan. Only a mistake in the options raises InputError."""
    tables, errors = read_sheets(sources, ColumnMatcher(pool.game, options).score, limits)
    return plan_tables(pool, tables, options, progress, Plan(errors=errors))


def plan_tables(
    pool: CardPool,
    tables: Sequence[Table],
    options: ImportOptions,
    progress: Progress | None = None,
    plan: Plan | None = None,
) -> Plan:
    """Plan the import of tables that have been read already."""
    plan, game = plan or Plan(), pool.game
    columns, cells, reader, rows, names = _read(pool, tables, options, plan, progress)
    matches, ambiguous, conflicts = _match(pool, names, options, plan)
    matches = without_merged_namesakes(pool, matches, options, plan)
    _settle_bad_rows(reader.bad + ambiguous, options, plan)
    skipped = [*reader.bad_names, *(problem.values["name"] for problem in ambiguous)]
    erase((_erasable(columns, name, game) for name in options.erase), matches)
    strayed = StrayedRows(matches, by_id=not names.ids_shifted)
    absent = AbsentPrintings(game, options, names.coverage, strayed, skipped)
    changes = ChangePlanner(game, options, names, absent, plan)
    for match in _counted(matches, len(matches), progress, 50, 65):
        changes.add(match)
    if changes.placed:
        plan_order(pool, [each for _, each in sorted(changes.placed.items())], plan)
    # Cards that go by their text get another name with every edit of its first words.
    has_titles = game.fields["name"].face or not game.keep_cells
    plan.errors += (has_titles and _too_many_renames(plan, options, names.renamed)) or conflicts
    _plan_terms(cells.new_terms(), plan)

    plan.notices += absent.notices()
    if game.keep_cells and not options.exact_names and not options.add_only:
        changes.absent_columns.report(plan)
    review.plan_retirement([*skipped, *(card.name for card in plan.followed)], options, plan)
    if not options.exact_names:
        report_possible_renames(pool, plan, is_revision=names.coverage.is_revision)
        if not game.keep_cells:
            warn_of_overwrites(pool, plan)
    plan.notices += unknown_links(pool, rows)
    review.report_spellings(matches, plan)
    review.report_former_names(pool, plan)
    review.report_likeness(pool, cells.known_terms(), plan)
    if not plan.errors:
        plan.notices += unmet_rules(game, plan)
    plan.in_tables = [*plan.errors, *plan.notices]
    plan.errors = at_real_places(plan.errors, tables)
    plan.notices = at_real_places(plan.notices, tables)
    return plan


def match_tables(pool: CardPool, tables: Sequence[Table], options: ImportOptions) -> list[Match]:
    """Say which card each sound row would be, and plan nothing."""
    plan = Plan()
    return _match(pool, _read(pool, tables, options, plan).names, options, plan)[0]


class _Reading(NamedTuple):
    columns: ColumnMatcher
    cells: Cells
    reader: RowReader
    rows: list[CardRow]
    names: SheetNames


def _read(
    pool: CardPool,
    tables: Sequence[Table],
    options: ImportOptions,
    plan: Plan,
    progress: Progress | None = None,
) -> _Reading:
    game = pool.game
    columns = ColumnMatcher(game, options)
    cells = Cells(pool, {columns.require(name).name: to for name, to in options.terms.items()})
    sections = Sections(pool, plan.notices, headings=not options.exact_names)
    reader = RowReader(columns, cells, sections, plan.notices, keep_cells=game.keep_cells)
    found = card_tables(pool, tables, columns, options, plan)
    read = chain.from_iterable(
        reader.read(each.table, each.columns, each.edition) for each in found
    )
    rows = list(_counted(read, sum(len(each.table.rows) for each in found), progress, 10, 35))
    plan.sortable_tags = sort_tags(game, rows, move=options.sort_tags)
    _choose_blocks(game, cells, rows, options)
    _plan_blocks(game, rows, options, plan)
    names = SheetNames(pool, rows, options, plan, {each.former_edition for each in found} - {""})
    return _Reading(columns, cells, reader, rows, names)


def _erasable(columns: ColumnMatcher, name: str, game: Game) -> Field:
    field = columns.require(name)
    if field.name in NEVER_ABSENT or field.name not in game.fields:
        raise InputError(Problem("cannot_erase", {"name": name}))
    return field


def _counted(
    items: Iterable[_Item], count: int, progress: Progress | None, first: int, last: int
) -> Iterator[_Item]:
    """The items, while the progress goes from one percentage to another."""
    for done, item in enumerate(items):
        if progress and done % _ROWS_PER_REPORT == 0:
            progress(first + (last - first) * done // count, 100)
        yield item


def _match(
    pool: CardPool, names: SheetNames, options: ImportOptions, plan: Plan
) -> tuple[list[Match], list[Problem], list[Problem]]:
    """Give the matches, the rows that may be several cards, and the conflicts between rows."""
    if pool.game.keep_cells:
        return ContentMatcher(pool, options, names, plan).match(names.rows), [], []
    matcher = IdentityMatcher(pool, options, names)
    matches = matcher.match(names.rows)
    plan.notices += matcher.notices
    return matches, matcher.bad_rows, matcher.conflicts


def _choose_blocks(game: Game, cells: Cells, rows: list[CardRow], options: ImportOptions) -> None:
    read = cells.reader(game.fields["block"])
    chosen = {
        fold(term.name if (term := game.terms["edition"].find(edition)) else edition): read(block)
        for edition, block in options.blocks.items()
    }
    for row in rows if chosen else ():
        if block := chosen.get(fold(row.edition or "")):
            row.printing["block"] = block


def _settle_bad_rows(problems: list[Problem], options: ImportOptions, plan: Plan) -> None:
    if options.skip_bad_rows:
        plan.notices += problems
        plan.skipped_rows = len({(problem.file, problem.line) for problem in problems})
    else:
        plan.errors += problems


def _plan_blocks(game: Game, rows: list[CardRow], options: ImportOptions, plan: Plan) -> None:
    """A block belongs to an edition, so a sheet can set it only where the game file does not."""
    seen: set[tuple[str, str]] = set()
    settled: dict[str, str] = {}
    for row in rows:
        names = row.printing.pop("block", None)
        if not isinstance(names, tuple) or (pair := (row.edition or "", names[0])) in seen:
            continue
        seen.add(pair)
        edition, block = pair
        term = game.terms["edition"].find(edition)
        current = (term.block or term.name) if term else edition
        fixed = not edition or (term is not None and (term.declared or options.add_only))
        if settled.setdefault(edition, current if fixed else block) != block:
            plan.notices.append(row.problem("block_ignored", name=block))
        elif block != current:
            plan.blocks[edition] = block


def _too_many_renames(plan: Plan, options: ImportOptions, asked: Container[Card]) -> list[Problem]:
    renames = [
        f"{change.card.name} → {change.name}"
        for change in plan.changed
        if change.card
        and "name" in change.values
        and fold(change.name) != fold(change.card.name)
        and change.card not in asked
        and change.name not in options.same
    ]
    if options.allow_renames or len(renames) <= MOST_RENAMES:
        return []
    values = {"count": len(renames), "examples": renames[:3], **OPTION_NAMES}
    return [Problem("too_many_renames", values, file=", ".join(plan.columns))]


def _plan_terms(met: Mapping[str, list[str]], plan: Plan) -> None:
    """Only the new terms that will be on a card: a skipped row brings none."""
    used: dict[str, set[str]] = {name: set() for name in met}
    for change in (*plan.added, *plan.changed) if met else ():
        for values in (change.values, *(printing.values for printing in change.printings)):
            for name, found in used.items():
                if isinstance(terms := values.get(name), tuple):
                    found.update(terms)
    for name, names in met.items():
        if kept := [term for term in names if term in used[name]]:
            plan.new_terms[name] = kept
