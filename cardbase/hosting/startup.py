"""Making an empty or outdated data folder ready for use."""

import logging
import pkgutil
import secrets
from collections.abc import Iterator
from contextlib import contextmanager

from django.apps import apps
from django.conf import settings
from django.core.management import call_command
from django.db import connection, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.recorder import MigrationRecorder

from cardbase.backups.schema import QUEUE_APP, unknown_migrations
from cardbase.core.coordination import create_tables, lock
from cardbase.core.stores.base import TEMPORARY
from cardbase.core.stores.folders import StoredFolder
from cardbase.workshop.folders.bundled import install_bundled_games
from rules import InputError, Problem

_logger = logging.getLogger(__name__)


@contextmanager
def startup_lock() -> Iterator[None]:
    settings.DATA_DIR.mkdir(mode=0o700, parents=True, exist_ok=True)
    with lock("startup"):
        if settings.SEVERAL_MACHINES:
            create_tables()
        yield


def check_bucket() -> None:
    """Raises BucketError now, and not at somebody's first upload."""
    if settings.BUCKET:
        folder, name = StoredFolder(TEMPORARY, "checks"), secrets.token_hex(8)
        folder.write(name, b"")
        folder.files()
        folder.remove(name)


def prepare_site() -> None:
    with startup_lock():
        if not _is_migrated():
            _migrate()
        install_bundled_games()


def _is_migrated() -> bool:
    """By the files' names, since importing every migration would slow each command."""
    files = {
        (app.label, module.name)
        for app in apps.get_app_configs()
        for module in pkgutil.iter_modules([f"{app.path}/migrations"])
    }
    applied = MigrationRecorder(connection).applied_migrations().keys()
    return files <= applied and all(app == QUEUE_APP for app, _name in applied - files)


def _migrate() -> None:
    executor = MigrationExecutor(connection)
    applied = executor.loader.applied_migrations
    if newer := unknown_migrations(applied, executor.loader):
        raise InputError(Problem("newer_database", {"names": newer}))
    if not executor.migration_plan(executor.loader.graph.leaf_nodes()):
        return
    if applied and connection.vendor == "sqlite":
        from cardbase.backups.writing import write_safety_backup

        _logger.warning("Upgrading the database. Its backup is %s", write_safety_backup("upgrade"))
    # Django may commit a migration before it records it, and a crash between would be for good.
    with connection.constraint_checks_disabled(), transaction.atomic():
        call_command("migrate", interactive=False, verbosity=0, skip_checks=True)
