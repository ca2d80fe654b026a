"""The part of a backup that would expire within hours: pending imports, and finished jobs."""

import re
from collections.abc import Iterator
from contextlib import suppress

from cardbase.backups.archive import Archive, ArchiveWriter
from cardbase.core.stores.base import RECORDS, TEMPORARY
from cardbase.core.stores.folders import StoredFolder
from cardbase.jobs.state import JOB_RECORDS, read_job
from cardbase.workshop.uploads.keeping import UPLOADS

_MEMBER = re.compile(rf"({TEMPORARY}|{RECORDS})/((?:jobs|uploads/\d+)/[0-9a-f]{{32}})/([^/\\]+)")


def add_temporary_files(archive: ArchiveWriter) -> None:
    for folder, name in _temporary_files():
        with suppress(FileNotFoundError), folder.open(name) as file:  # It may expire meanwhile.
            archive.add(f"{folder.alias}/{folder.path}/{name}", file.chunks())


def restore_temporary_files(archive: Archive) -> None:
    for found in filter(None, map(_MEMBER.fullmatch, archive.manifest.checksums)):
        with archive.zip.open(found[0]) as member:
            StoredFolder(found[1], found[2]).write(found[3], member)


def _temporary_files() -> Iterator[tuple[StoredFolder, str]]:
    yield from ((UPLOADS, each.name) for each in UPLOADS.files())
    for job in map(read_job, JOB_RECORDS.last_changes()):
        if job and job.finished:
            yield from [(job.files, job.file)] if job.file else []
            names = (each.name for each in job.records.files())
            yield from ((job.records, name) for name in names if name != job.file)
