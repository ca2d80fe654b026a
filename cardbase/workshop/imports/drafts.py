"""An import on its way: uploaded sheets and the choices so far, to preview and then to apply."""

import hashlib
import json
from collections.abc import Collection
from dataclasses import asdict, dataclass
from pathlib import Path

from django.conf import settings
from django.db import transaction

from cardbase.catalogue.access import Reader
from cardbase.catalogue.models import Game
from cardbase.catalogue.snapshots import Snapshot, editor_snapshot_of
from cardbase.core.files.atomic import write_atomic
from cardbase.spreadsheets.planning.options import Progress
from cardbase.spreadsheets.planning.planner import plan_import
from cardbase.spreadsheets.planning.plans import Plan
from cardbase.spreadsheets.reading.tables import Source
from cardbase.workshop.imports.choices import Choices, recall
from cardbase.workshop.imports.importing import import_cards, with_pictures
from cardbase.workshop.imports.uploads import kept_sources, upload_folder
from rules import InputError


@dataclass
class ImportDraft:
    game: Game
    key: str
    folder: Path
    uploaded: list[Source]
    choices: Choices

    @property
    def choices_file(self) -> Path:
        return self.folder / f"choices-{self.game.pk}.json"

    def save(self) -> None:
        write_atomic(self.choices_file, json.dumps(asdict(self.choices)).encode())

    def fingerprint(self, revision: str) -> str:
        """Identify one preview: these sheets and choices, against that revision of the game."""
        content = json.dumps([self.key, revision, asdict(self.choices)], sort_keys=True)
        return hashlib.sha256(content.encode()).hexdigest()

    def preview(self, snapshot: Snapshot) -> Plan:
        """Planned against a snapshot, so that looking keeps no writer waiting."""
        sources = self.choices.sources(self.uploaded)
        try:
            options = with_pictures(self.game, self.choices.options())
            plan = plan_import(snapshot.pool, sources, options, settings.LIMITS)
        except InputError as error:
            return Plan(errors=list(error.problems))
        # A mapping may be remembered from another sheet.
        plan.errors = [problem for problem in plan.errors if problem.code != "no_such_column"]
        return plan

    def apply(self, revision: str, headers: Collection[str], progress: Progress) -> Plan | None:
        """Import and remember the choices, or give None if the game has left that revision."""
        sources, options = self.choices.sources(self.uploaded), self.choices.options(headers)
        with transaction.atomic():
            # One statement checks the revision and makes the game's other writers wait.
            previewed = Game.objects.filter(pk=self.game.pk, revision=revision)
            if not previewed.update(import_choices=self.choices.to_remember()):
                return None
            plan = import_cards(self.game, sources, options, progress=progress)
            if plan.errors:
                raise InputError(plan.errors)
            transaction.set_rollback(not plan.changes_anything)
        return plan


def find_draft(user: Reader, game: Game, key: str) -> ImportDraft | None:
    folder, uploaded = upload_folder(user, key), kept_sources(user, key)
    if not folder or not uploaded:
        return None
    draft = ImportDraft(
        game, key, folder, uploaded, recall(game.import_choices, editor_snapshot_of(game).game)
    )
    if draft.choices_file.exists():
        draft.choices = Choices(**json.loads(draft.choices_file.read_bytes()))
    return draft
