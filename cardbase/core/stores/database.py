"""A store of small records in PostgreSQL, which several machines share."""

import time
from collections.abc import Iterator
from datetime import UTC, datetime
from typing import Any

from django.core.files import File
from django.core.files.base import ContentFile

from cardbase.core.coordination import run_sql
from cardbase.core.stores.base import Store, Stored

# By the database's clock alone, since those of the machines may differ.
_AGE = "extract(epoch FROM now() - changed_at)::float"


class DatabaseStore(Store):
    def _open(self, name: str, mode: str = "rb") -> "File[Any]":
        return ContentFile(bytes(_value("content", name)), name)

    def _save(self, name: str, content: "File[Any]") -> str:
        run_sql(
            "INSERT INTO coordination_records VALUES (%s, %s, now()) ON CONFLICT (name) "
            "DO UPDATE SET content = excluded.content, changed_at = now()",
            name,
            b"".join(content.chunks()),
        )
        return name

    def exists(self, name: str) -> bool:
        return bool(run_sql("SELECT 1 FROM coordination_records WHERE name = %s", name))

    def delete(self, name: str) -> None:
        run_sql("DELETE FROM coordination_records WHERE name = %s", name)

    def get_modified_time(self, name: str) -> datetime:
        return datetime.fromtimestamp(time.time() - _value(_AGE, name), UTC)

    def touch(self, name: str) -> None:
        run_sql("UPDATE coordination_records SET changed_at = now() WHERE name = %s", name)

    def walk(self, folder: str) -> Iterator[Stored]:
        query = f"SELECT name, length(content), {_AGE} FROM coordination_records WHERE name LIKE %s"
        for name, size, age in run_sql(query, f"{folder}/%"):
            yield Stored(name, size, time.time() - age)


def _value(column: str, name: str) -> Any:
    if rows := run_sql(f"SELECT {column} FROM coordination_records WHERE name = %s", name):
        return rows[0][0]
    raise FileNotFoundError(name)
