"""The tables as of some migrations, which may be older than the code."""

from collections.abc import Collection

from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.db.models import Model

Migration = tuple[str, str]

# Only a site with a worker has this app. Backups leave it out, and so fit every site.
QUEUE_APP = "django_tasks_database"


def applied_migrations() -> list[Migration]:
    applied = MigrationExecutor(connection).recorder.applied_migrations()
    return sorted(each for each in applied if each[0] != QUEUE_APP)


def unknown_migrations(migrations: Collection[Migration], loader: MigrationLoader) -> list[str]:
    """Those that only a newer Cardbase has."""
    known = {
        *loader.disk_migrations,
        *(m for new in loader.replacements.values() for m in new.replaces),
    }
    return [".".join(each) for each in migrations if each not in known and each[0] != QUEUE_APP]


def last_of(migrations: Collection[Migration], loader: MigrationLoader) -> list[Migration]:
    nodes = [loader.graph.node_map[each] for each in migrations if each in loader.graph.nodes]
    return [n.key for n in nodes if not any(child.key in migrations for child in n.children)]


def models_as_of(migrations: Collection[Migration]) -> dict[str, type[Model]]:
    """By table, the link tables included."""
    loader = MigrationLoader(None)
    apps = loader.project_state(last_of(migrations, loader)).apps
    return {model._meta.db_table: model for model in apps.get_models(include_auto_created=True)}
