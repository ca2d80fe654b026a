"""An import on its way: uploaded sheets and the choices so far, to preview and then to apply."""

import hashlib
import json
from contextlib import suppress
from dataclasses import asdict, dataclass

from django.conf import settings

from cardbase.catalogue.access import Reader
from cardbase.catalogue.models import Game
from cardbase.catalogue.snapshots import Snapshot, editor_snapshot_of
from cardbase.core.stores.folders import StoredFolder
from cardbase.spreadsheets.planning.options import Progress
from cardbase.spreadsheets.planning.plans import Plan
from cardbase.spreadsheets.reading.sources import Bundle, unpack
from cardbase.spreadsheets.reading.tables import Source
from cardbase.workshop.imports.addresses import kept_address, with_address
from cardbase.workshop.imports.choices import Choices, recall
from cardbase.workshop.imports.previews import Preview, SheetImport, preview_import
from cardbase.workshop.imports.storing import store_preview
from cardbase.workshop.reviewing import ChangedMeanwhileError
from cardbase.workshop.uploads.keeping import kept_sources, upload_folder
from rules import InputError


@dataclass
class ImportDraft:
    game: Game
    key: str
    folder: StoredFolder
    uploaded: list[Source]
    choices: Choices

    @property
    def choices_file(self) -> str:
        return f"choices-{self.game.pk}.json"

    def save(self) -> None:
        self.folder.write_json(self.choices_file, asdict(self.choices))

    def fingerprint(self, revision: str) -> str:
        """Identify one preview: these sheets and choices, against that revision of the game."""
        content = json.dumps([self.key, revision, asdict(self.choices)], sort_keys=True)
        return hashlib.sha256(content.encode()).hexdigest()

    def preview(self, snapshot: Snapshot, progress: Progress | None = None) -> Preview:
        choices, bundle = self.choices, Bundle([])
        try:
            bundle = choices.reading(unpack(self.uploaded, settings.LIMITS))
            extend = snapshot.game.keep_cells
            given = SheetImport(
                bundle,
                choices.options(),
                choices.columns,
                extend,
                choices.additions,
                choices.wanted_tables,
            )
            return preview_import(self.game, snapshot, given, progress)
        except InputError as error:
            plan = Plan(errors=list(error.problems))
            return Preview(snapshot.revision, snapshot.pool, plan, bundle)

    def apply(self, revision: str, progress: Progress) -> Preview:
        """Import and remember the choices. Raises ChangedMeanwhileError past that revision."""
        self.game.refresh_from_db()
        snapshot = editor_snapshot_of(self.game)
        if snapshot.revision != revision:
            raise ChangedMeanwhileError
        preview = self.preview(snapshot, progress)
        if preview.plan.errors:
            raise InputError(preview.plan.errors)
        choices = self.choices.to_remember()
        store_preview(self.game, preview, with_address(choices, kept_address(self.game)), progress)
        return preview


def find_draft(user: Reader, game: Game, key: str) -> ImportDraft | None:
    folder, uploaded = upload_folder(user, key), kept_sources(user, key)
    if not folder or not uploaded:
        return None
    draft = ImportDraft(
        game, key, folder, uploaded, recall(game.import_choices, editor_snapshot_of(game).game)
    )
    with suppress(TypeError):  # There may be none, or one from a release with other keys.
        draft.choices = Choices(**folder.read_json(draft.choices_file))
    return draft
