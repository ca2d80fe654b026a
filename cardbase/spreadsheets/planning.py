"""Comparing card sheets with a game's cards."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from operator import attrgetter

from cardbase.limits import SiteLimits
from cardbase.spreadsheets.cells import Cells
from cardbase.spreadsheets.columns import ColumnMatcher
from cardbase.spreadsheets.matching import Match, Matcher
from cardbase.spreadsheets.options import ImportOptions
from cardbase.spreadsheets.plans import CardChange, Plan, PrintingChange
from cardbase.spreadsheets.printings import group_rows, pair_printings, printing_values
from cardbase.spreadsheets.rows import Row, RowReader, Values
from cardbase.spreadsheets.tables import Source, Table, read_table
from rules import CardPool, Game, InputError, Problem
from rules.fields import Value
from rules.folding import fold

MOST_RENAMES = 5


def plan_import(
    pool: CardPool, sources: Iterable[Source], options: ImportOptions, limits: SiteLimits
) -> Plan:
    """Mistakes in the files go into the plan. Only a mistake in the options raises InputError."""
    plan, cells = Plan(), Cells(pool)
    columns = ColumnMatcher(pool.game, options)
    reader = RowReader(columns, cells)
    rows: list[Row] = []
    bad: list[Problem] = []
    headers: set[str] = set()
    for source in sources:
        try:
            table = read_table(source, columns.score, limits)
            headers.update(map(fold, table.header))
            rows += reader.read(table, _places(table, columns, options, plan), bad)
        except InputError as error:
            plan.errors += error.problems
    if headers:
        unmet = (header for header in options.columns if fold(header) not in headers)
        plan.errors += [Problem("no_such_column", {"name": header}) for header in unmet]
    _plan_blocks(pool.game, rows, options, plan)

    matcher = Matcher(pool, options)
    matches = matcher.match(rows)
    _settle_bad_rows(bad + matcher.bad_rows, options, plan)
    plan.notices += matcher.notices
    for match in matches:
        _plan_card(match, options, plan)
    plan.errors += _too_many_renames(plan, options) or matcher.conflicts
    _report_former_names(pool, plan)
    _plan_terms(cells.new_terms(), plan)
    return plan


def _places(
    table: Table, matcher: ColumnMatcher, options: ImportOptions, plan: Plan
) -> dict[str, int]:
    columns = matcher.match(table)
    if options.ignore_ids:
        columns.places.pop("id", None)
    plan.notices += table.notices + columns.notices
    plan.columns[table.file] = {name: table.header[at] for name, at in columns.places.items()}
    return columns.places


def _settle_bad_rows(problems: list[Problem], options: ImportOptions, plan: Plan) -> None:
    if options.skip_bad_rows:
        plan.notices += problems
        plan.skipped_rows = len({(problem.file, problem.line) for problem in problems})
    else:
        plan.errors += problems


def _plan_blocks(game: Game, rows: list[Row], options: ImportOptions, plan: Plan) -> None:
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


def _plan_card(match: Match, options: ImportOptions, plan: Plan) -> None:
    card = match.card
    if card and not match.rows:
        plan.absent.append(card)
        return
    values = _merge(match.rows, attrgetter("card"), plan)
    printings = _printing_changes(match, options, plan)
    if card is None:
        plan.added.append(CardChange(None, match.name, _differences(values, {}), printings))
        return
    values = _differences(values, card.values)
    name = match.rows[0].name if options.add_only else match.name
    if name != card.name and (not options.add_only or fold(name) != fold(card.name)):
        values["name"] = name
    if options.add_only:
        altered = [change for change in printings if change.printing]
        if values or altered:
            plan.withheld.append(CardChange(card, card.name, values, altered))
        values, printings = {}, [change for change in printings if not change.printing]
    if values or printings:
        plan.changed.append(CardChange(card, match.name, values, printings))
    else:
        plan.unchanged.append(card)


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


def _merge(rows: Sequence[Row], part: Callable[[Row], Values], plan: Plan) -> Values:
    """Where rows disagree, the first value that is not blank holds."""
    if len(rows) == 1:
        return part(rows[0])
    merged: Values = {}
    givers: dict[str, Row] = {}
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
    values = {"count": len(renames), "examples": renames[:3]}
    return [Problem("too_many_renames", values, file=", ".join(plan.columns))]


def _report_former_names(pool: CardPool, plan: Plan) -> None:
    """A new card takes its name away from a card that had it as an alias."""
    owners = {fold(alias): card for card in pool.cards for alias in card.aliases}
    for change in plan.added if owners else ():
        if owner := owners.get(fold(change.name)):
            plan.notices.append(Problem("former_name", {"name": change.name, "other": owner.name}))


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
