"""Putting a backup in place of the site: all of it, or nothing."""

import shutil
from contextlib import suppress
from itertools import islice
from pathlib import Path, PurePosixPath

from django.apps import apps
from django.conf import settings
from django.core.management.color import no_style
from django.db import DatabaseError, connection, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.db.models import JSONField, Model

from cardbase.backups.archive import Archive, open_archive
from cardbase.backups.schema import applied_migrations, last_of, models_as_of, unknown_migrations
from cardbase.backups.temporary import restore_temporary_files
from cardbase.backups.writing import safety_path, write_safety_backup
from cardbase.core.faults import fault_of
from cardbase.core.files import storage
from cardbase.core.files.atomic import write_atomic
from cardbase.core.stores.base import BACKUPS
from cardbase.core.stores.folders import StoredFolder
from rules import InputError, Problem

_BATCH = 2_000


def restore_backup(path: Path, *, overwrite: bool) -> str:
    """Says where it has kept the site that was there, if one was. Migrate afterwards."""
    with open_archive(path) as archive:
        if newer := unknown_migrations(archive.manifest.migrations, MigrationLoader(None)):
            raise InputError(Problem("newer_database", {"names": newer}, file=str(path)))
        damaged = _set_aside_if_damaged() if overwrite else None
        occupied = bool(applied_migrations())
        if occupied and not overwrite:
            raise InputError(Problem("site_exists", {"folder": settings.DATA_DIR}))
        earlier = write_safety_backup("restore") if occupied else damaged
        kept = StoredFolder(BACKUPS).take_file(earlier) if earlier else ""
        for name in archive.names_in("media"):
            storage.store(archive.zip.read(name), PurePosixPath(name).suffix)
        _replace_database(archive)
        restore_temporary_files(archive)
        key = archive.zip.read("secret-key")
        write_atomic(Path(settings.DATA_DIR) / "secret-key", key, durable=True)
    return kept


def _set_aside_if_damaged() -> Path | None:
    """A damaged SQLite file can be neither backed up nor emptied, so it is kept as it is."""
    if connection.vendor != "sqlite" or not _is_damaged():
        return None
    connection.close()
    name, kept = connection.settings_dict["NAME"], safety_path("restore", ".sqlite3")
    for ending in ("-wal", "-shm", ""):
        with suppress(FileNotFoundError):
            shutil.move(f"{name}{ending}", f"{kept}{ending}")
    return kept


def _is_damaged() -> bool:
    try:
        with connection.cursor() as cursor:
            cursor.execute("PRAGMA quick_check(1)")
            return bool(cursor.fetchone() != ("ok",))
    except DatabaseError as error:
        if (fault := fault_of(error)) and fault.code == "database_damaged":
            return True
        raise


def _replace_database(archive: Archive) -> None:
    """Build the tables as the backup knew them, so that the usual migrations can take it on."""
    migrations = archive.manifest.migrations
    models = models_as_of(migrations)
    with connection.constraint_checks_disabled(), transaction.atomic():
        _drop_tables()
        executor = MigrationExecutor(connection)
        executor.migrate(last_of(migrations, executor.loader))
        if connection.vendor == "postgresql":  # Migrating leaves some keys checked at each row.
            connection.cursor().execute("SET CONSTRAINTS ALL DEFERRED")
        for table, model in models.items():
            _insert(archive, f"tables/{table}.jsonl", model)
        connection.check_constraints()
        with connection.cursor() as cursor:
            for statement in connection.ops.sequence_reset_sql(no_style(), list(models.values())):
                cursor.execute(statement)


def _drop_tables() -> None:
    ours = ("django_", *(f"{config.label}_" for config in apps.get_app_configs()))
    cascade = "" if connection.vendor == "sqlite" else " CASCADE"
    with connection.cursor() as cursor:
        for table in connection.introspection.table_names():
            if table.startswith(ours):
                cursor.execute(f"DROP TABLE {connection.ops.quote_name(table)}{cascade}")


def _insert(archive: Archive, member: str, model: type[Model]) -> None:
    """In raw SQL, since saving a model would give some of its dates the present time."""
    rows, quote = archive.rows(member), connection.ops.quote_name
    by_name = {field.attname: field for field in model._meta.concrete_fields}
    fields = [by_name[str(name)] for name in next(rows)]
    table, columns = quote(model._meta.db_table), ", ".join(quote(str(f.column)) for f in fields)
    statement = f"INSERT INTO {table} ({columns}) VALUES ({', '.join(['%s'] * len(fields))})"
    database = transaction.get_connection()
    prepared = (
        [
            f.get_db_prep_save(value if isinstance(f, JSONField) else f.to_python(value), database)
            for f, value in zip(fields, row, strict=True)
        ]
        for row in rows
    )
    with connection.cursor() as cursor:
        cursor.execute(f"DELETE FROM {table}")  # A migration may have put rows there.
        while batch := list(islice(prepared, _BATCH)):
            cursor.executemany(statement, batch)
