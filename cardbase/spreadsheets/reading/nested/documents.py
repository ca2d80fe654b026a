"""A parsed document as grids: one for each list of cards, with the ids in it looked up."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from cardbase.spreadsheets.reading.grids import (
    Budget,
    Grid,
    HeaderScore,
    Items,
    find_tab,
    numbered_apart,
)
from cardbase.spreadsheets.reading.nested.card_lists import (
    CardList,
    find_lists,
    is_card,
)
from cardbase.spreadsheets.reading.nested.columns import Column, columns_of
from cardbase.spreadsheets.reading.nested.lines import cell_text
from cardbase.spreadsheets.reading.nested.text_lists import unread_texts
from cardbase.spreadsheets.reading.nested.values import (
    CARD_KEYS,
    Object,
    is_name_key,
    name_of,
    scalar_text,
    word,
)
from rules import InputError, Problem
from rules.folding import singulars

_Lookups = Mapping[str, Mapping[str, str]]  # Names by id, under each form of their list's key.
_ID_SUFFIX = re.compile(r"(?:[_ -]ids?|Ids?|IDs?)$")


def single_card(document: Any, score: HeaderScore) -> Object | None:
    if isinstance(document, dict) and list(map(word, document)) == ["card"]:
        (document,) = document.values()
    return document if not _is_columns(document) and is_card(document, score) else None


def read_document(document: Any, tab: str | None, score: HeaderScore, budget: Budget) -> list[Grid]:
    if _is_rows(document):
        return [Grid([[cell_text(value) for value in row] for row in document])]
    if _is_columns(document):
        columns = [(scalar_text(k), [*map(cell_text, cells)]) for k, cells in document.items()]
        return [_grid(columns)]
    if card := single_card(document, score):
        return [read_objects([card], score, budget)]
    lists = list(find_lists(document, score))
    if not lists:
        raise InputError(Problem("no_objects"))
    budget.take("lists", "too_many_tables", len(lists) - 1, budget.limits.sheet_files)
    tabs = numbered_apart([scalar_text(each.key)[:100] or "cards" for each in lists])
    by_tab = dict(zip(tabs, lists, strict=True))
    chosen, left_out = _choose(by_tab, score)
    if tab is not None and len(chosen) + len(left_out) > 1:
        chosen, left_out = [find_tab([*chosen, *left_out], tab)], []
    kept = set(chosen)
    lookups = {
        form: names
        for name, each in by_tab.items()
        if name not in kept and (names := _names_by_id(each.objects))
        for form in singulars(each.key)
    }
    grids = [read_objects(by_tab[name].objects, score, budget, lookups) for name in chosen]
    for name, grid in zip(chosen, grids, strict=True):
        grid.tab = name if len(chosen) > 1 else None
        grid.edition = by_tab[name].edition
    left_out += map(scalar_text, unread_texts(document, {each.key for each in lists}))
    if left_out:
        grids[0].notices.append(Problem("lists_skipped", {"names": left_out}))
    return grids


def read_objects(
    objects: list[Object], score: HeaderScore, budget: Budget, lookups: _Lookups | None = None
) -> Grid:
    budget.spend("columns", rows=sum(map(bool, objects)))
    notices: list[Problem] = []
    columns = columns_of(objects, score, budget)
    grid = _grid(list(_looked_up(columns, lookups, notices, budget)) if lookups else columns)
    grid.notices = notices
    return grid


def _grid(columns: list[Column]) -> Grid:
    rows = zip(*([header, *cells] for header, cells in columns), strict=True)
    return Grid([list(cells) for cells in rows], keyed=True, first_line=0)


def _is_rows(document: Any) -> bool:
    return (
        isinstance(document, list)
        and bool(document)
        and all(isinstance(row, list) for row in document)
        and not any(isinstance(value, dict) for value in document[0])
    )


def _is_columns(document: Any) -> bool:
    """Whether it is an object of lists, such as `{"name": ["Imp", "Ogre"], "cost": [1, 4]}`."""
    return (
        isinstance(document, dict)
        and _is_rows(list(document.values()))
        and any(map(is_name_key, document))
        and len(set(map(len, document.values()))) == 1
    )


def _choose(lists: dict[str, CardList], score: HeaderScore) -> tuple[list[str], list[str]]:
    """Give the lists of cards, and the others that no column refers to."""
    keys = {tab: each.keys for tab, each in lists.items()}
    best = max(lists, key=lambda tab: (score(keys[tab]), len(lists[tab].objects)))
    main = next((tab for tab, each in lists.items() if word(each.key) in CARD_KEYS), best)
    referred = {form for key in keys[main] for form in singulars(_ID_SUFFIX.sub("", key))}
    chosen, left_out, usual = [], [], set(keys[main])
    for tab, each in lists.items():
        shared = len(usual.intersection(keys[tab]) - {"id", "code"})
        is_alike = shared > 1 and 2 * shared >= len(usual)
        if tab == main or word(each.key) in CARD_KEYS:
            chosen.append(tab)
        elif not referred.isdisjoint(singulars(each.key)):
            continue
        elif word(lists[main].key) not in CARD_KEYS or is_alike:
            chosen.append(tab)
        else:
            left_out.append(tab)
    return chosen, left_out


def _names_by_id(table: list[Object]) -> dict[str, str]:
    named = ((each, name_of(each)) for each in table if "id" in each)
    return {cell_text(each["id"]): name for each, name in named if name}


def _looked_up(
    columns: list[Column], lookups: _Lookups, notices: list[Problem], budget: Budget
) -> Iterator[Column]:
    headers = {header for header, _ in columns}
    for header, cells in columns:
        stem = _ID_SUFFIX.sub("", header)
        names = next((lookups[form] for form in singulars(stem) if form in lookups), {})
        ids = [each for cell in cells for each in cell.splitlines()] if names else []
        if not ids or not all(each in names or each.isdigit() for each in ids):
            yield header, cells
        elif stray := next((each for each in ids if each not in names), None):
            # Under the list's own name, the bare ids would be taken for terms.
            kept = f"{stem} id" if stem == header else header
            notices.append(Problem("ids_not_in_table", {"name": header, "id": stray, "kept": kept}))
            yield kept, cells
        else:
            budget.spend("lookups", characters=sum(len(names[each]) for each in ids))
            named = [Items("\n".join(names[each] for each in cell.splitlines())) for cell in cells]
            yield (header if stem in headers else stem), list(named)
