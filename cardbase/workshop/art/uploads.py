"""Many pictures at once, loose or in zips, with a report of what became of each."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, field
from pathlib import Path

from django.conf import settings
from django.utils.translation import gettext as _

from cardbase.catalogue.models import Game
from cardbase.catalogue.snapshots import snapshot_of
from cardbase.catalogue.wording.labels import and_list, or_list
from cardbase.core.files import storage
from cardbase.core.files.folders import ZIP_FAULTS, Folder, files_in_zip
from cardbase.core.problems import describe_problem
from cardbase.workshop.art.files import ArtFiles, Slot, checked_picture
from cardbase.workshop.art.matching import ArtMatch, ArtMatcher, Place, stem_of
from cardbase.workshop.editing import editing
from rules import CardPool, InputError

_MOST_NAMED = 5

Upload = tuple[str, Path]  # The name that a file came under, and where it is now.
_Lines = list[tuple[str, str]]  # Files, each with a remark.


@dataclass
class ArtReport:
    matched: _Lines = field(default_factory=list)
    unmatched: _Lines = field(default_factory=list)
    ambiguous: _Lines = field(default_factory=list)
    refused: _Lines = field(default_factory=list)


@dataclass(eq=False)
class _Picture:
    file: str
    stored_name: str
    match: ArtMatch


def upload_art(
    game: Game,
    uploads: Sequence[Upload],
    slot: Slot,
    progress: Callable[[int, int], None] = lambda done, total: None,
) -> ArtReport:
    """Pictures are checked first, and then all that matched are attached in one short edit."""
    batch = _Batch(snapshot_of(game).pool, slot)
    with ExitStack() as archives:
        folders = [batch.open(upload, archives) for upload in uploads]
        files = [(folder, path) for folder in folders for path in sorted(folder.files)]
        for done, (folder, path) in enumerate(files):
            progress(done, len(files))
            batch.read(folder, path)
    settled = batch.settle()
    progress(len(files), len(files))
    game.refresh_from_db()
    revision, art = game.revision, _attached(game, settled, slot)
    with editing(game) as edit:
        (art if edit.revision == revision else _attached(game, settled, slot)).save(edit)
    return batch.report


def _attached(game: Game, settled: Mapping[_Picture, list[Place]], slot: Slot) -> ArtFiles:
    art = ArtFiles(game)
    for picture, places in settled.items():
        art.attach([each.id for _card, each in places], slot, picture.file, picture.stored_name)
    return art


class _Batch:
    def __init__(self, pool: CardPool, slot: Slot) -> None:
        self.report = ArtReport()
        self._names = pool.names
        self._matcher = ArtMatcher(pool, finished=slot == "image")
        self._pictures: list[_Picture] = []

    def open(self, upload: Upload, archives: ExitStack) -> Folder:
        name, path = upload
        if not name.lower().endswith(".zip"):
            return Folder({name: lambda: path.open("rb")})
        try:
            files = files_in_zip(archives.enter_context(path.open("rb")), Path(name))
        except InputError as error:
            self._refuse(name, error)
        except (OSError, ValueError, *ZIP_FAULTS):
            self.report.refused.append((name, _("This zip is damaged. Make it again.")))
        else:
            if not files:
                self.report.refused.append((name, _("This zip holds no files.")))
            return Folder(files)
        return Folder({})

    def read(self, folder: Folder, path: str) -> None:
        try:
            data, suffix = checked_picture(folder.read(path, settings.LIMITS.image_bytes))
        except InputError as error:
            self._refuse(path, error)
            return
        match = self._matcher.match(path)
        if match is None:
            near = [self._names.label(card) for card in self._names.suggest(stem_of(path), 1)]
            hint = _("Did you mean “%(name)s”?") % {"name": near[0]} if near else ""
            self.report.unmatched.append((path, hint))
        elif match.ambiguous:
            names = or_list(map(self._names.label, match.cards[:_MOST_NAMED]))
            remark = _("It could be for %(names)s.") % {"names": names}
            self.report.ambiguous.append((path, remark))
        else:
            self._pictures.append(_Picture(path, storage.store(data, suffix), match))

    def settle(self) -> dict[_Picture, list[Place]]:
        """A printing goes to the picture that names it most exactly, and in a tie to none."""
        claims: defaultdict[Place, list[_Picture]] = defaultdict(list)
        for picture in self._pictures:
            for place in picture.match.places:
                claims[place].append(picture)
        leaders = {place: _leaders(claimants) for place, claimants in claims.items()}
        settled = {}
        for picture in self._pictures:
            rivals = {place: _rivals(picture, leaders[place]) for place in picture.match.places}
            if won := [place for place, others in rivals.items() if not others]:
                settled[picture] = won
                names = dict.fromkeys(self._names.label(card) for card, _printing in won)
                self.report.matched.append((picture.file, and_list(names, _MOST_NAMED)))
            else:
                (card, _printing), others = next(iter(rivals.items()))
                values = {"file": others[0].file, "name": self._names.label(card)}
                remark = _("%(file)s is for %(name)s too.") % values
                self.report.ambiguous.append((picture.file, remark))
        return settled

    def _refuse(self, file: str, error: InputError) -> None:
        self.report.refused.append((file, describe_problem(error.problems[0], place=False)))


def _leaders(claimants: list[_Picture]) -> list[_Picture]:
    """The two best pictures that differ. Whichever has a rival at all has one among these."""
    best = min(claimants, key=lambda picture: picture.match.rank)
    others = [picture for picture in claimants if picture.stored_name != best.stored_name]
    return [best, *sorted(others, key=lambda picture: picture.match.rank)[:1]]


def _rivals(picture: _Picture, claimants: list[_Picture]) -> list[_Picture]:
    return [
        other
        for other in claimants
        if other.stored_name != picture.stored_name and other.match.rank <= picture.match.rank
    ]
