"""Making an empty or outdated data folder ready for use."""

from django.conf import settings
from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from filelock import FileLock

from cardbase.workshop.bundled import install_bundled_games


def prepare_site() -> None:
    settings.DATA_DIR.mkdir(mode=0o700, parents=True, exist_ok=True)
    with FileLock(settings.DATA_DIR / "startup.lock"):
        if _has_pending_migrations():
            call_command("migrate", interactive=False, verbosity=0, skip_checks=True)
        install_bundled_games()


def _has_pending_migrations() -> bool:
    executor = MigrationExecutor(connection)
    return bool(executor.migration_plan(executor.loader.graph.leaf_nodes()))
