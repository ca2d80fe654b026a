"""A preview works in memory, and shows what applying gives."""

from contextlib import contextmanager

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from cardbase.catalogue.snapshots import editor_snapshot_of
from cardbase.spreadsheets.planning.options import ImportOptions
from cardbase.spreadsheets.reading.sources import Bundle
from cardbase.spreadsheets.reading.tables import Source
from cardbase.workshop.definition import drafts
from cardbase.workshop.definition.text import game_toml
from cardbase.workshop.imports.outlook import pool_after
from cardbase.workshop.imports.previews import SheetImport, preview_import
from cardbase.workshop.imports.storing import store_preview
from tests.catalogue.snapshots.editors import NAMES, Editor, described


@contextmanager
def only_reading():
    with CaptureQueriesContext(connection) as queries:
        yield
    assert {query["sql"].split()[0] for query in queries} == {"SELECT"}


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("min = 2", "min = 3"),
        ('"Red"', '{ name = "Crimson", aliases = ["Red"] }'),
        ('"Red"', '"Green"'),
        (
            "markup",
            'tribes = ["ELF", "Unused"]\neditions = [{ name = "Core", block = "A" }]\nmarkup',
        ),
        ('"number"', '"text"'),
    ],
)
def test_a_definition_is_tried_without_a_write(command, client, tmp_path, old, new):
    editor = Editor(0, command, client, tmp_path)
    game, before = editor.game, described(editor.pool)
    toml = game_toml(game).replace(old, new)
    with only_reading():
        tried = drafts.draft_pool(game, toml)
    assert drafts.apply_draft(game, toml, "", drafts.fingerprint(game))
    assert described(tried) == described(editor.pool) != before


def for_verdicts(pool):
    cards = [
        (c.name, c.values, c.retired, [(p.key, p.values) for p in c.printings]) for c in pool.cards
    ]
    bans = [
        {pool.cards.index(card): matched.limit(card) for card in matched.restrictions}
        for matched in (pool.bans(each.format, each.since) for each in pool.banlists)
    ]
    return cards, bans, pool.merged, described(pool)["game"]


def import_as_foreseen(editor, sheet, **options):
    game = editor.game
    given = SheetImport(
        Bundle([Source("a.csv", sheet.encode())]), ImportOptions(**options), (), True
    )
    snapshot = editor_snapshot_of(game)
    with only_reading():
        preview = preview_import(game, snapshot, given)
        assert not preview.plan.errors
        foreseen = pool_after(snapshot.pool, preview)
    store_preview(game, preview)
    assert for_verdicts(foreseen) == for_verdicts(editor.pool)
    return preview.plan


@pytest.mark.parametrize("seed", range(3))
def test_an_import_is_tried_without_a_write(command, client, tmp_path, seed):
    editor = Editor(seed, command, client, tmp_path)
    editor.import_bans()
    import_as_foreseen(editor, editor.sheet(NAMES[3:]), retire_absent=True)
    import_as_foreseen(editor, editor.sheet(NAMES), blocks={"Core": "Old"})
    import_as_foreseen(editor, "name,color,cost,size\nKiwi,Green,a great deal,3\n")


def test_an_import_that_merges_is_tried_without_a_write(command, client, tmp_path):
    editor = Editor(0, command, client, tmp_path)
    import_as_foreseen(editor, "name,edition\nSkiff,Core\nDinghy,Extra\n")
    editor.game.banlists.create(format="standard", since="2020-01-01").entries.create(name="Skiff")
    assert import_as_foreseen(
        editor, "name,edition\nDinghy,Extra\n", renames={"Skiff": "Dinghy"}
    ).merges
