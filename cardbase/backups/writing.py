"""Making a backup while the site runs."""

import json
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from django.conf import settings
from django.db import connection
from django.db.models import Model
from django.utils import timezone

from cardbase.backups.archive import ArchiveWriter
from cardbase.backups.schema import applied_migrations, models_as_of
from cardbase.backups.temporary import add_temporary_files
from cardbase.core.files import storage
from cardbase.core.files.atomic import open_output
from rules import Problem

_FILES_TABLE = "catalogue_gamefile"


def write_backup(path: Path, *, temporary: bool = True) -> list[Problem]:
    """Write the whole site to an archive, and give a notice for each upload that is missing."""
    with (
        open_output(path, durable=True, private=True) as out,
        closing(ArchiveWriter(out)) as archive,
    ):
        return _fill(archive, temporary)


def write_safety_backup(reason: str) -> Path:
    path = safety_path(reason, ".zip")
    write_backup(path, temporary=False)
    return path


def safety_path(reason: str, suffix: str) -> Path:
    folder = Path(settings.DATA_DIR) / "backups"
    folder.mkdir(parents=True, exist_ok=True)
    return folder / f"before-{reason}-{timezone.now():%Y%m%d-%H%M%S-%f}{suffix}"


def _fill(archive: ArchiveWriter, temporary: bool) -> list[Problem]:
    with _one_moment():
        migrations = applied_migrations()
        models = models_as_of(migrations)
        for table, model in sorted(models.items()):
            archive.add(f"tables/{table}.jsonl", _lines(model))
        files = models.get(_FILES_TABLE)
        uploads = dict(files._base_manager.values_list("stored_name", "path")) if files else {}
    # An upload never changes and is stored before its row, so these need no such moment.
    notices = []
    for stored_name, name in sorted(uploads.items()):
        if (data := storage.read(stored_name)) is None:
            notices.append(Problem("upload_missing", file=name))
        else:
            archive.add(f"media/{stored_name}", [data])
    if temporary:
        add_temporary_files(archive)
    # Sessions are signed with it, and a visitor's decks belong to their session.
    archive.add("secret-key", [settings.SECRET_KEY.encode()])
    archive.finish(timezone.now().isoformat(), migrations)
    return notices


@contextmanager
def _one_moment() -> Iterator[None]:
    """A transaction that only reads. Django's own would take SQLite's write lock."""
    level = "" if connection.vendor == "sqlite" else " ISOLATION LEVEL REPEATABLE READ READ ONLY"
    with connection.cursor() as cursor:
        cursor.execute(f"BEGIN{level}")
        try:
            yield
        finally:
            cursor.execute("ROLLBACK")


def _lines(model: type[Model]) -> Iterator[bytes]:
    """The names of the columns, and then each row, as JSON."""
    columns = [field.attname for field in model._meta.concrete_fields]
    yield json.dumps(columns).encode() + b"\n"
    for row in model._base_manager.order_by("pk").values_list(*columns).iterator():
        yield json.dumps(row, default=str, sort_keys=True).encode() + b"\n"
