"""A new game on its way: the upload, and the answers so far, which are kept beside it."""

import json
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

from filelock import FileLock

from cardbase.catalogue.access import Reader
from cardbase.catalogue.models import Game
from cardbase.core.files.atomic import write_atomic
from cardbase.jobs.running import find_job
from cardbase.jobs.state import Job
from cardbase.workshop.uploads.keeping import upload_folder

Values = dict[str, Any]  # Of a form's fields, as they were sent.


@dataclass
class Answers:
    """Only what differs from a proposal, so that the rest follows when the sheet is read anew."""

    tabs: list[str] = field(default_factory=list)
    header: bool | None = None
    encoding: str = ""
    game: Values = field(default_factory=dict)
    columns: dict[str, Values] = field(default_factory=dict)  # By header.
    rules: Values = field(default_factory=dict)
    turn: int = 0  # How often other cards were asked for.

    @property
    def reading(self) -> tuple[tuple[str, ...], bool | None, str]:
        """The answers on which the sheet's columns depend."""
        return tuple(self.tabs), self.header, self.encoding


@dataclass
class GameDraft:
    user: Reader
    key: str
    folder: Path
    answers: Answers = field(init=False)

    def __post_init__(self) -> None:
        self._load()

    @property
    def job_record(self) -> Path:
        return self.folder / "new-game-job"

    @contextmanager
    def changing(self) -> Iterator[Answers]:
        """Change the answers and keep them. Requests take turns, so that none undoes another."""
        with FileLock(self.folder / "new-game.lock"):
            self._load()
            yield self.answers
            write_atomic(self._file, json.dumps(asdict(self.answers)).encode())

    def creation(self) -> Job | None:
        """The job that is making the game, or has made it, unless that game is gone again."""
        try:
            job = find_job(self.job_record.read_text(encoding="ascii"))
        except FileNotFoundError:
            return None
        if job and job.state == "done" and not Game.objects.filter(pk=job.game_id or 0).exists():
            self.job_record.unlink(missing_ok=True)
            return None
        return job if job and job.state != "failed" else None

    @property
    def _file(self) -> Path:
        return self.folder / "new-game.json"

    def _load(self) -> None:
        self.answers = Answers()
        with suppress(FileNotFoundError, ValueError, TypeError):
            self.answers = Answers(**json.loads(self._file.read_bytes()))


def find_draft(user: Reader, key: str) -> GameDraft | None:
    folder = upload_folder(user, key)
    return GameDraft(user, key, folder) if folder and folder.is_dir() else None
