"""What a game's definition lacks to take a later sheet whole: columns, terms and symbols."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from copy import deepcopy
from dataclasses import dataclass, field, replace
from typing import Any, Literal

from cardbase.spreadsheets.planning.plans import Plan
from rules import Card, CardPool, Field, Game, Kind, Printing, parse_game
from rules.folding import fold, tidy
from rules.model.fields import DEFAULT_SYMBOLS, TERM_LISTS

# Past these, a column holds more than numbers with a few signs among them.
_MOST_SYMBOLS = 20
_LONGEST_SYMBOL = 12
_LONGEST_NAME = 200
MOST_EXAMPLES = 3
PLACES: dict[str, dict[str, bool]] = {
    "face": {},
    "off": {"face": False},
    "private": {"private": True},
}


@dataclass(frozen=True)
class Addition:
    """One change to a definition.

    With `kind` "text", a field becomes text. With "kind", an unused field gets one. With
    "names", a column takes over the names from the one called `old_label`.
    """

    kind: Literal["column", "term", "symbol", "text", "kind", "names"]
    field_name: str  # For a column that several fields share, `a/b`.
    name: str  # The header, the term or the symbol.
    examples: tuple[str, ...] = ()  # Cells of a column, or those that do not fit.
    close_to: str = ""  # A known term, of which this may be a slip.
    tables: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)  # A column's new fields.
    place: str = ""  # For those fields, a key of PLACES.
    # Where the column seems to be a known field's under a new header: what it is if it is not.
    otherwise: "Addition | None" = None
    old_label: str = ""
    chosen: bool = False  # Whether it follows from a choice that somebody made for this import.

    @property
    def key(self) -> str:
        """Names it in a form, whichever other additions are taken."""
        return f"{self.kind}:{'' if self.kind == 'column' else self.field_name}:{self.name}"

    @property
    def is_presumed(self) -> bool:
        """Whether it needs no asking, as when it finishes what making the game left open."""
        return self.kind == "kind" or self.chosen

    def placed(self, answer: str) -> "Addition":
        """Give it as a new field in that place, if the answer is a place and it can be one."""
        new = self.otherwise or self
        return replace(new, place=answer) if new.place and answer in PLACES else self


def new_values(game: Game, plan: Plan, allows: Callable[[Addition], bool]) -> list[Addition]:
    """Give what would make the cells fit that a plan refused.

    `allows` says whether the game's rules and layout can bear a field's becoming text.
    """
    refused: defaultdict[str, dict[str, tuple[str, str]]] = defaultdict(dict)
    for problem in plan.in_tables:
        if problem.code not in ("unknown_value", "not_a_number", "not_a_flag"):
            continue
        for name, header in plan.columns.get(problem.file, {}).items():
            known = game.fields.get(name)
            if header == problem.column and known and known.label == problem.values["field"]:
                cell = str(problem.values["name"])
                spelling = fold(cell, keep_case=known.case_sensitive)
                refused[name].setdefault(spelling, (cell, problem.suggestion or ""))
    return [
        addition
        for name, cells in refused.items()
        for addition in _making_room(game.fields[name], dict(cells.values()), plan, allows)
    ]


def _making_room(
    of: Field, cells: Mapping[str, str], plan: Plan, allows: Callable[[Addition], bool]
) -> Iterator[Addition]:
    if of.kind is Kind.TERMS:
        yield from (Addition("term", of.name, n, close_to=near) for n, near in cells.items())
        return
    symbols = [cell for cell in cells if len(cell) <= _LONGEST_NAME and cell == tidy(cell)]
    few = of.kind is Kind.NUMBER and len(symbols) <= _MOST_SYMBOLS
    as_text = Addition("text", of.name, "", tuple(cells)[:MOST_EXAMPLES])
    are_signs = few and all(cell in symbols and len(cell) <= _LONGEST_SYMBOL for cell in cells)
    if not are_signs and not _is_shared(of, plan) and allows(as_text):
        yield as_text
    elif of.kind is Kind.NUMBER:
        yield from (Addition("symbol", of.name, cell) for cell in symbols)


def _is_shared(of: Field, plan: Plan) -> bool:
    return any(
        list(each.values()).count(each.get(of.name, "")) > 1 for each in plan.columns.values()
    )


def extended_tables(tables: Mapping[str, Any], additions: Iterable[Addition]) -> dict[str, Any]:
    """Give the tables of a game file with these additions."""
    extended = deepcopy(dict(tables))
    given = extended.get("fields", {})
    fields = extended["fields"] = {
        name: {"type": table} if isinstance(table, str) else table for name, table in given.items()
    }
    for each in additions:
        if each.kind in ("column", "kind", "names"):
            for name, table in each.tables.items():
                fields[name] = {**fields.get(name, {}), **table, **PLACES.get(each.place, {})}
        elif each.kind == "term":
            extended[TERM_LISTS[each.field_name]].append({"name": each.name})
        elif each.kind == "symbol":
            known = fields[each.field_name].get("symbols", DEFAULT_SYMBOLS)
            listed = [known] if isinstance(known, str) else known
            fields[each.field_name]["symbols"] = [*listed, each.name]
        else:
            fields[each.field_name]["type"] = Kind.TEXT.value
            for key in ("symbols", "separator", "case_sensitive"):
                fields[each.field_name].pop(key, None)
    return extended


def extended_game(pool: CardPool, tables: Mapping[str, Any], additions: Sequence[Addition]) -> Game:
    """Raises InputError where the game's rules cannot bear an addition."""
    imported = {name: [t for t in pool.game.terms[name] if not t.declared] for name in TERM_LISTS}
    extended = extended_tables(tables, additions)
    return parse_game(extended, imported_terms=imported, limits=pool.limits)


def extended_pool(
    pool: CardPool, tables: Mapping[str, Any], additions: Sequence[Addition]
) -> CardPool:
    """Give the game as it will read with these additions. `tables` are its game file's."""
    if not additions:
        return pool
    cards = pool.cards
    for each in additions:
        if each.kind == "text":
            cards = [_as_text(card, pool.game.fields[each.field_name]) for card in cards]
    return CardPool(extended_game(pool, tables, additions), cards, limits=pool.limits)


def _as_text(card: Card, of: Field) -> Card:
    """Give the card with a field's cell, as it was typed, in place of its value."""

    def with_cell(values: Mapping[str, Any], cell: str) -> dict[str, Any]:
        others = {name: value for name, value in values.items() if name != of.name}
        return others | {of.name: cell} if cell else others

    def converted(printing: Printing) -> Printing:
        cell = card.shown(of, printing)
        own, written = (cell, "") if of.on_printing else ("", cell if cell != first else "")
        return replace(
            printing,
            values=with_cell(printing.values, own),
            written=with_cell(printing.written, written),
        )

    first = "" if of.on_printing else card.shown(of)
    printings = tuple(map(converted, card.printings))
    return replace(card, values=with_cell(card.values, first), printings=printings)
