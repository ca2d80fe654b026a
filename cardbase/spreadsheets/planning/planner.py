"""Comparing card sheets with a game's cards."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import chain
from operator import attrgetter
from typing import TypeVar

from cardbase.core.limits import SiteLimits
from cardbase.spreadsheets.planning import review
from cardbase.spreadsheets.planning.cells import Cells
from cardbase.spreadsheets.planning.columns import ColumnMatcher, Columns
from cardbase.spreadsheets.planning.matching import Match, Matcher
from cardbase.spreadsheets.planning.options import OPTION_NAMES, ImportOptions, Progress
from cardbase.spreadsheets.planning.plans import CardChange, Plan, PrintingChange
from cardbase.spreadsheets.planning.printings import group_rows, pair_printings, printing_values
from cardbase.spreadsheets.planning.rows import CardRow, RowReader, Values
from cardbase.spreadsheets.planning.sections import Sections
from cardbase.spreadsheets.planning.tags import Phrases, sort_tags
from cardbase.spreadsheets.planning.unmet_rules import unmet_rules
from cardbase.spreadsheets.reading.tables import Source, Table, read_tables
from rules import Card, CardPool, Game, InputError, Problem
from rules.folding import fold
from rules.model.fields import Value

MOST_RENAMES = 5
_ROWS_PER_REPORT = 2_000
_NOT_FIELDS = ("aliases", "retired")
_NO_CARD = Card(0, "")
_Item = TypeVar("_Item")


def plan_import(
    pool: CardPool,
    sources: Iterable[Source],
    options: ImportOptions,
    limits: SiteLimits,
    progress: Progress | None = None,
) -> Plan:
    """Mistakes in the files go into the plan. Only a mistake in the options raises InputError."""
    plan, game = Plan(), pool.game
    columns = ColumnMatcher(game, options)
    cells = Cells(pool, {columns.require(name).name: to for name, to in options.terms.items()})
    reader = RowReader(
        columns, cells, Sections(pool, plan.notices, headings=not options.exact_names)
    )
    tables = _read_tables(sources, columns, options, limits, plan)
    read = chain.from_iterable(reader.read(table, found) for table, found in tables)
    rows = list(_counted(read, sum(len(table.rows) for table, _ in tables), progress, 10, 35))
    plan.sortable_tags = sort_tags(game, rows, move=options.sort_tags)
    _choose_blocks(game, cells, rows, options)
    _plan_blocks(game, rows, options, plan)

    matcher, phrases = Matcher(pool, options), Phrases(game)
    matches = matcher.match(rows)
    _settle_bad_rows(reader.bad + matcher.bad_rows, options, plan)
    plan.notices += matcher.notices
    for match in _counted(matches, len(matches), progress, 50, 65):
        _plan_card(game, match, phrases, options, plan)
    plan.errors += _too_many_renames(plan, options) or matcher.conflicts
    _plan_terms(cells.new_terms(), plan)

    skipped_names = reader.bad_names + [problem.values["name"] for problem in matcher.bad_rows]
    review.plan_retirement(skipped_names, options, plan)
    review.report_spellings(matches, plan)
    review.report_former_names(pool, plan)
    review.report_likeness(pool, cells.known_terms(), plan)
    if not plan.errors:
        plan.notices += unmet_rules(game, plan)
    return plan


def _counted(
    items: Iterable[_Item], count: int, progress: Progress | None, first: int, last: int
) -> Iterator[_Item]:
    """The items, while the progress goes from one percentage to another."""
    for done, item in enumerate(items):
        if progress and done % _ROWS_PER_REPORT == 0:
            progress(first + (last - first) * done // count, 100)
        yield item


def _read_tables(
    sources: Iterable[Source],
    matcher: ColumnMatcher,
    options: ImportOptions,
    limits: SiteLimits,
    plan: Plan,
) -> list[tuple[Table, Columns]]:
    found = []
    for source in sources:
        try:
            tables = read_tables(source, matcher.score, limits)
            plan.headers |= {table.file: list(filter(None, table.header)) for table in tables}
            has_cards = any(map(matcher.has_names, tables))
            for table in tables:
                plan.notices += table.notices
                if has_cards and not matcher.has_names(table):
                    plan.notices.append(Problem("tab_skipped", file=table.file))
                else:
                    found.append((table, _columns(table, matcher, options, plan)))
        except InputError as error:
            plan.errors += error.problems
    if headers := {fold(header) for each in plan.headers.values() for header in each}:
        unmet = (header for header in options.columns if fold(header) not in headers)
        plan.errors += [Problem("no_such_column", {"name": header}) for header in unmet]
    return found


def _columns(table: Table, matcher: ColumnMatcher, options: ImportOptions, plan: Plan) -> Columns:
    columns = matcher.match(table)
    if options.ignore_ids:
        columns.places.pop("id", None)
    plan.notices += columns.notices
    plan.columns[table.file] = {name: table.header[at] for name, at in columns.places.items()}
    return columns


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


def _plan_card(
    game: Game, match: Match, phrases: Phrases, options: ImportOptions, plan: Plan
) -> None:
    card = match.card
    if card and not match.rows:
        if not card.retired:
            plan.absent.append(card)
        return
    change = _card_change(game, match, phrases, options, plan)
    if card is None:
        plan.added.append(change)
        return
    if options.add_only:
        altered = [each for each in change.printings if each.printing]
        if change.alters_card or altered:
            plan.withheld.append(replace(change, name=card.name, printings=altered))
        change = CardChange(card, card.name, {}, [p for p in change.printings if not p.printing])
    if change.alters_card or change.printings:
        plan.changed.append(change)
    else:
        plan.unchanged.append(card)


def _card_change(
    game: Game, match: Match, phrases: Phrases, options: ImportOptions, plan: Plan
) -> CardChange:
    card = match.card or _NO_CARD
    values = _merge(match.rows, attrgetter("card"), plan)
    phrases.add_keywords(values, match.card)
    # A game may have fields of its own under these names.
    extras = {
        name: values.pop(name) for name in _NOT_FIELDS if name in values and name not in game.fields
    }
    # Being in a sheet brings a card back, but reloading a game folder leaves it hidden.
    retired = bool(extras.get("retired", card.retired and options.exact_names))
    aliases = extras.get("aliases")
    printings = _printing_changes(match, options, plan)
    change = CardChange(match.card, match.name, _differences(values, card.values), printings)
    if retired != card.retired:
        change.retired = retired
    if isinstance(aliases, tuple):
        change.new_aliases = tuple(n for n in aliases if n not in (match.name, *card.aliases))
    name = match.rows[0].name if options.add_only else match.name
    if match.card and name != card.name and (not options.add_only or fold(name) != fold(card.name)):
        change.values["name"] = name
    return change


def _printing_changes(match: Match, options: ImportOptions, plan: Plan) -> list[PrintingChange]:
    wanted = []
    for rows in group_rows(match.rows):
        wanted.append(_merge(rows, attrgetter("printing"), plan))
        plan.notices += [
            row.problem("row_repeated", name=row.name, row=rows[0].line)
            for row in rows[1:]
            if row.file == rows[0].file and (row.name, row.card) == (rows[0].name, rows[0].card)
        ]
    if match.card is None:
        return [PrintingChange(None, values) for values in wanted]
    pairs = pair_printings(wanted, match.card.printings, add_only=options.add_only)
    changes = []
    for place, values in enumerate(wanted):
        if place not in pairs:
            changes.append(PrintingChange(None, values))
        elif differences := _differences(values, printing_values(pairs[place])):
            changes.append(PrintingChange(pairs[place], differences))
    return changes


def _merge(rows: Sequence[CardRow], part: Callable[[CardRow], Values], plan: Plan) -> Values:
    """Where rows disagree, the first value that is not blank holds."""
    if len(rows) == 1:
        return part(rows[0])
    merged: Values = {}
    givers: dict[str, CardRow] = {}
    for row in rows:
        for name, value in part(row).items():
            if merged.get(name) is None:
                merged[name], givers[name] = value, row
            elif value is not None and not _agree(value, merged[name]):
                first = givers[name]
                code = "rows_disagree" if first.file == row.file else "files_disagree"
                problem = row.problem(code, name=row.name, row=first.line, file=first.file)
                plan.notices.append(problem.at(column=plan.columns[row.file].get(name, name)))
    return merged


def _agree(one: Value | None, other: Value | None) -> bool:
    if isinstance(one, tuple) and isinstance(other, tuple):
        return set(one) == set(other)
    return one == other


def _differences(values: Values, known: Mapping[str, Value | None]) -> Values:
    return {name: value for name, value in values.items() if value != known.get(name)}


def _too_many_renames(plan: Plan, options: ImportOptions) -> list[Problem]:
    renames = [
        f"{change.card.name} → {change.name}"
        for change in plan.changed
        if change.card and "name" in change.values and fold(change.name) != fold(change.card.name)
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
