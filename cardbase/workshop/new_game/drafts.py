"""A new game on its way: the upload, and the answers so far, which are kept beside it."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import asdict, dataclass, field
from typing import Any, TypeVar

from cardbase.catalogue.access import Reader
from cardbase.catalogue.models import Game
from cardbase.core.coordination import lock
from cardbase.core.stores.folders import StoredFolder
from cardbase.jobs.heavy_pages import heavy_pages
from cardbase.jobs.running import recorded_job
from cardbase.jobs.state import Job
from cardbase.workshop.uploads.keeping import is_kept, is_large, upload_folder

Values = dict[str, Any]  # Of a form's fields, as they were sent.
_Result = TypeVar("_Result")

JOB_RECORD, _ANSWERS = "new-game-job", "new-game.json"


@dataclass
class Answers:
    """Only what differs from a proposal, so that the rest follows when the sheet is read anew."""

    tabs: list[str] = field(default_factory=list)
    header: bool | None = None
    encoding: str = ""
    lists: bool | None = None
    plain: bool = False
    game: Values = field(default_factory=dict)
    columns: dict[str, Values] = field(default_factory=dict)  # By header.
    rules: Values = field(default_factory=dict)
    turn: int = 0  # How often other cards were asked for.

    @property
    def reading(self) -> tuple[tuple[str, ...], bool | None, str, bool | None, bool]:
        """The answers on which the sheet's columns depend."""
        return tuple(self.tabs), self.header, self.encoding, self.lists, self.plain


@dataclass
class GameDraft:
    user: Reader
    key: str
    folder: StoredFolder
    answers: Answers = field(init=False)

    def __post_init__(self) -> None:
        self._load()

    @contextmanager
    def changing(self) -> Iterator[Answers]:
        """Change the answers and keep them. Requests take turns, so that none undoes another."""
        with lock("answers", self.key):
            self._load()
            yield self.answers
            self.folder.write_json(_ANSWERS, asdict(self.answers))

    def work(self, function: Callable[..., _Result], *arguments: object) -> _Result:
        """Call a function with this draft, in the process that reads its sheet."""
        if is_large(self.folder):
            return heavy_pages.call(function, self, *arguments)
        return function(self, *arguments)

    def creation(self) -> Job | None:
        """The job that is making the game, or has made it, unless that game is gone again."""
        job = recorded_job(self.folder, JOB_RECORD)
        if job and job.state == "done" and not Game.objects.filter(pk=job.game_id or 0).exists():
            self.folder.remove(JOB_RECORD)
            return None
        return job

    def _load(self) -> None:
        self.answers = Answers()
        with suppress(TypeError):
            self.answers = Answers(**self.folder.read_json(_ANSWERS))


def find_draft(user: Reader, key: str) -> GameDraft | None:
    folder = upload_folder(user, key)
    return GameDraft(user, key, folder) if folder and is_kept(folder) else None
