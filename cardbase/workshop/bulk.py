"""Writing many rows. Model instances would take several times as long as the database does.

Each statement takes many rows and gives none back. SQLite's driver lets other threads run after
every row, and on a busy site it would wait for them each time, with the write lock held.

These writes log their cards but do not revise the game, so they belong inside `editing(game)`.
A caller who logs the cards itself may turn `log` off.
"""

import json
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import Any

from django.db import connection
from django.db.models import Model

from cardbase.catalogue.models.cards import log_written

_VALUES_PER_STATEMENT = 999  # The least that any SQLite takes. More are no quicker.

as_json = json.JSONEncoder(ensure_ascii=False).encode

_Rows = Iterable[Sequence[Any]]


def insert(
    model: type[Model], columns: Sequence[str], rows: _Rows, *, log: bool = True
) -> list[int]:
    """Insert rows and give their ids, in order. Columns that are not named get their default."""
    others = [f for f in model._meta.fields if not f.primary_key and f.column not in columns]
    defaults = [field.get_db_prep_save(field.get_default(), connection) for field in others]
    names = [_quote(name) for name in (*columns, *(str(field.column) for field in others))]
    ids: list[int] = []
    with connection.cursor() as cursor:
        for marks, values in _batches(((*row, *defaults) for row in rows), len(names)):
            statement = f"INSERT INTO {_table(model)} ({', '.join(names)}) VALUES {marks}"
            if connection.vendor == "sqlite":  # Its one writer gets consecutive ids.
                cursor.execute(statement, values)
                ids += range(cursor.lastrowid - cursor.rowcount + 1, cursor.lastrowid + 1)
            else:
                cursor.execute(f"{statement} RETURNING id", values)
                ids += sorted(pk for (pk,) in cursor.fetchall())
    if log:
        log_written(model, "pk", ids)
    return ids


def update(model: type[Model], columns: Sequence[str], rows: _Rows, *, log: bool = True) -> None:
    """Each row has the columns' values, then the id. Of two rows for one id, the later holds."""
    by_id, table = {row[-1]: row for row in rows}, _table(model)
    settings = ", ".join(
        f"{_quote(name)} = {_typed(model, name, f'given.column{place}')}"
        for place, name in enumerate(columns, start=1)
    )
    width = len(columns) + 1
    with connection.cursor() as cursor:
        for marks, values in _batches(by_id.values(), width):
            given = f"FROM (VALUES {marks}) AS given WHERE {table}.id = given.column{width}"
            cursor.execute(f"UPDATE {table} SET {settings} {given}", values)
    if log:
        log_written(model, "pk", list(by_id))


def delete(model: type[Model], column: str, ids: Iterable[int]) -> None:
    log_written(model, column, ids := list(ids))
    with connection.cursor() as cursor:
        for marks, values in _batches(zip(ids), 1):
            statement = f"DELETE FROM {_table(model)} WHERE {_quote(column)} IN (VALUES {marks})"
            cursor.execute(statement, values)


def _batches(rows: _Rows, width: int) -> Iterator[tuple[str, list[Any]]]:
    """The placeholders and the values of each statement."""
    marks, waiting = f"({', '.join(['%s'] * width)})", iter(rows)
    while batch := list(islice(waiting, _VALUES_PER_STATEMENT // width)):
        yield ", ".join([marks] * len(batch)), list(chain.from_iterable(batch))


def _typed(model: type[Model], column: str, value: str) -> str:
    """PostgreSQL takes JSON and NULL in a list of values for text."""
    if connection.vendor == "sqlite":
        return value
    field = next(field for field in model._meta.fields if field.column == column)
    # Without its length, so that a text that is too long is refused and not cut.
    return f"CAST({value} AS {str(field.db_type(connection)).partition('(')[0]})"


def _table(model: type[Model]) -> str:
    return _quote(model._meta.db_table)


def _quote(name: str) -> str:
    return connection.ops.quote_name(name)
