"""Writing many rows. Model instances would take several times as long as the database does.

These writes do not revise the game, so they belong inside `changing(game)`.
"""

import json
from collections.abc import Iterable, Sequence
from itertools import islice
from typing import Any

from django.db import connection
from django.db.models import Model

_VALUES_PER_STATEMENT = 999  # The least that any SQLite takes.

as_json = json.JSONEncoder(ensure_ascii=False).encode


def insert(model: type[Model], columns: Sequence[str], rows: Iterable[Sequence[Any]]) -> list[int]:
    """Insert rows and give their ids, in order. Columns that are not named get their default."""
    others = [f for f in model._meta.fields if not f.primary_key and f.column not in columns]
    defaults = [field.get_db_prep_save(field.get_default(), connection) for field in others]
    names = [_quote(name) for name in (*columns, *(str(field.column) for field in others))]
    start = f"INSERT INTO {_table(model)} ({', '.join(names)}) VALUES "
    marks = f"({', '.join(['%s'] * len(names))})"
    ids, waiting = [], iter(rows)
    with connection.cursor() as cursor:
        while batch := list(islice(waiting, _VALUES_PER_STATEMENT // len(names))):
            values = [value for row in batch for value in (*row, *defaults)]
            cursor.execute(f"{start}{', '.join([marks] * len(batch))} RETURNING id", values)
            ids += sorted(pk for (pk,) in cursor.fetchall())  # SQLite promises no order.
    return ids


def update(model: type[Model], columns: Sequence[str], rows: Iterable[Sequence[Any]]) -> None:
    """Each row has the columns' values, then the id."""
    settings = ", ".join(f"{_quote(name)} = %s" for name in columns)
    _run(f"UPDATE {_table(model)} SET {settings} WHERE id = %s", list(rows))


def delete(model: type[Model], column: str, values: Iterable[int]) -> None:
    _run(f"DELETE FROM {_table(model)} WHERE {_quote(column)} = %s", [(v,) for v in values])


def _run(statement: str, rows: Sequence[Sequence[Any]]) -> None:
    if rows:
        with connection.cursor() as cursor:
            cursor.executemany(statement, rows)


def _table(model: type[Model]) -> str:
    return _quote(model._meta.db_table)


def _quote(name: str) -> str:
    return connection.ops.quote_name(name)
