"""Writing many rows. Model instances would take several times as long as the database does.

These writes do not revise the game, so they belong inside `changing(game)`.
"""

import json
from collections.abc import Iterable, Sequence
from typing import Any

from django.db import connection
from django.db.models import Max, Model, QuerySet

as_json = json.JSONEncoder(ensure_ascii=False).encode


def insert(model: type[Model], columns: Sequence[str], rows: Iterable[Sequence[Any]]) -> None:
    """Columns that are not named get their field's default."""
    others = [f for f in model._meta.fields if not f.primary_key and f.column not in columns]
    defaults = [field.get_db_prep_save(field.get_default(), connection) for field in others]
    names = [_quote(name) for name in (*columns, *(str(field.column) for field in others))]
    marks = ", ".join(["%s"] * len(names))
    statement = f"INSERT INTO {_table(model)} ({', '.join(names)}) VALUES ({marks})"
    _run(statement, [(*row, *defaults) for row in rows])


def insert_for_ids(
    owned: QuerySet[Any], columns: Sequence[str], rows: Iterable[Sequence[Any]]
) -> list[int]:
    """Insert rows and give their ids, in order. Nobody else may be adding to `owned`."""
    last = owned.model.objects.aggregate(last=Max("pk"))["last"] or 0
    insert(owned.model, columns, rows)
    return list(owned.filter(pk__gt=last).order_by("pk").values_list("pk", flat=True))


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
