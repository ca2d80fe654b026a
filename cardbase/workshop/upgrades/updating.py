"""Writing a bundled folder's changes into its game. Ban lists, art and decks are never written."""

from dataclasses import dataclass
from pathlib import Path, PurePosixPath

from django.conf import settings

import rules
from cardbase.catalogue.models import ExampleDeck
from cardbase.catalogue.snapshots.definitions import definition_tables
from cardbase.catalogue.snapshots.soundness import check_examples, check_readable
from cardbase.core.files.folders import GAME_FILE
from cardbase.spreadsheets.planning.plans import Plan
from cardbase.workshop.definition.storing import remove_unused_terms, write_definition
from cardbase.workshop.editing import Edit
from cardbase.workshop.folders.contents import CARDS, LAYOUT, RULES
from cardbase.workshop.upgrades.baselines import Baseline, document_marks, file_marks
from cardbase.workshop.upgrades.samples import Samples
from rules.definition.tables import parse_toml

_COLUMNS = {LAYOUT: "layout", RULES: "how_to_play"}


@dataclass(frozen=True)
class Update:
    baseline: Baseline  # Once it is taken.
    cards: Plan
    replaced: list[str]  # The paths of the files whose edits it undoes.
    kept: list[str]  # Those of the edited files that it has no change for.


def write_update(edit: Edit, folder: Path, baseline: Baseline) -> Update:
    """Write the files that have changed since the baseline. Raises InputError."""
    files, before = file_marks(folder), document_marks(edit.game)
    changed = _differing(files, baseline["files"])
    texts = {p: (folder / p).read_text(encoding="utf-8") if p in files else "" for p in changed}
    samples = Samples(edit.read_pool(), baseline["cards"])
    cards = _write_files(edit, texts, samples)
    check_readable(edit.game)
    check_examples(edit.game)
    after, edited = document_marks(edit.game), _differing(before, baseline["documents"])
    documents = {path: mark for path, mark in baseline["documents"].items() if path not in changed}
    documents |= {path: mark for path, mark in after.items() if path in changed}
    return Update(
        {"files": files, "documents": documents, "cards": samples.marks_in(edit.read_pool())},
        cards,
        replaced=sorted(edited & _differing(before, after)),
        kept=sorted(edited - changed),
    )


def _differing(one: dict[str, str], other: dict[str, str]) -> set[str]:
    return {path for path, _mark in one.items() ^ other.items()}


def _write_files(edit: Edit, texts: dict[str, str], samples: Samples) -> Plan:
    dropped, cards = {}, Plan()
    if GAME_FILE in texts:
        tables = parse_toml(texts[GAME_FILE])
        fields = tables.setdefault("fields", {})
        # A field that holds values of the site's own cards stays, also where the file lacks it.
        for name, table in definition_tables(edit.game).get("fields", {}).items():
            if name not in fields and any(card.each(name) for card in samples.others()):
                fields[name] = table
        dropped = write_definition(edit, rules.parse_game(tables, limits=settings.LIMITS), tables)
    if CARDS in texts:
        cards = samples.update(edit, texts[CARDS])
    remove_unused_terms(edit, dropped)
    for path in texts.keys() - {GAME_FILE, CARDS}:
        _write_text(edit, path, texts[path])
    return cards


def _write_text(edit: Edit, path: str, text: str) -> None:
    if path in _COLUMNS:
        edit.put(edit.game, **{_COLUMNS[path]: text})
        return
    slug = PurePosixPath(path).stem
    row = edit.game.example_decks.filter(slug=slug).first()
    if text:
        edit.put(row or ExampleDeck(game=edit.game, slug=slug), text=text)
    elif row:
        edit.remove(row)
