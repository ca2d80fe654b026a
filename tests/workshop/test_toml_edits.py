import random
import tomllib
from copy import deepcopy

import pytest

from cardbase.workshop.folders.bundled import GAMES_FOLDER
from cardbase.workshop.toml_edits import Edit, apply_edits, read_edits
from cardbase.workshop.toml_edits.edits import change, find
from rules import InputError

BOXES = """\
# My layout
width = 63  # poker

# The title
[[box]]
x = 1  # flush

# The art
[[box]]
x = 2
"""
ODD = '''\
a.b = 1 # dotted
a.c.d = "x # no comment"
"a key" = """two
[lines]"""
types = [
  "Imp",  # small
  # large
  { name = "Ogre", names.es = "Ogro" },
]
[formats.one.rules]
size = { max = 40 }
[fields]
cost = "number"
[formats.two]
name = 'Two'
[fields.power] # late
type = "number"
[[box]]
[box.more]
y = 1
[[box]]
x = [[1, 2], []]'''


def test_a_new_value_keeps_the_comments_and_an_equal_one_changes_nothing():
    assert apply_edits(BOXES, [Edit("set", ("box", 0, "x"), 5)]) == BOXES.replace("x = 1", "x = 5")
    same = [Edit("set", (key,), value) for key, value in tomllib.loads(ODD).items()]
    assert apply_edits(ODD, same) == ODD


def test_the_comment_above_a_table_moves_and_goes_with_it():
    top, title, art = BOXES.strip().split("\n\n")
    assert apply_edits(BOXES, [Edit("move", ("box", 1), to=0)]) == f"{top}\n\n{art}\n\n{title}\n"
    assert apply_edits(BOXES, [Edit("remove", ("box", 0))]) == f"{top}\n\n{art}\n"


def test_a_renamed_key_keeps_its_place_and_its_comments():
    renamed = apply_edits(ODD, [Edit("rename", ("fields", "power"), to="raw might")])
    assert renamed == ODD.replace("fields.power", 'fields."raw might"') + "\n"


@pytest.mark.parametrize(
    "edits",
    [
        "{",
        '[{"op": "set", "path": []}]',
        '[{"op": "set", "path": ["box", 7, "x"], "value": 1}]',
        '[{"op": "set", "path": ["width", "x"], "value": 1}]',
        '[{"op": "set", "path": ["x"], "value": [null]}]',
        '[{"op": "insert", "path": ["box", -1], "value": {}}]',
        '[{"op": "move", "path": ["box", 0], "to": "top"}]',
        '[{"op": "rename", "path": ["box"], "to": "width"}]',
    ],
)
def test_an_edit_that_cannot_be_made_is_refused(edits):
    with pytest.raises(InputError):
        apply_edits(BOXES, read_edits(edits))


def paths(value, path=()):
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield (*path, key)
            yield from paths(value[key], (*path, key))


def any_edit(chance, tables):
    path = chance.choice(list(paths(tables)))
    parent, name = find(tables, path[:-1]), f'new\\ "{chance.random()}'
    value = deepcopy(chance.choice([7, 'a"\n#', [], {}, ["a"], {"k": {"l": 1}}, [{"m": 2}]]))
    edits = [Edit("set", path, value), Edit("remove", path)]
    if len(path) > 1:
        edits.append(Edit("move", path, to=chance.randrange(len(parent))))
    if isinstance(parent, list):
        return chance.choice([*edits, Edit("insert", path, value)])
    added = Edit("set", (*path[:-1], name), value)
    return chance.choice([*edits, added, Edit("rename", path, to=name)])


@pytest.mark.parametrize("source", ["odd", "game.toml", "layout.toml"])
def test_any_edits_do_to_the_text_what_they_do_to_its_tables(source):
    start = ODD if source == "odd" else (GAMES_FOLDER / "myl" / source).read_text("utf-8")
    for seed in range(150 if source == "odd" else 8):
        chance, text = random.Random(seed), start
        for _ in range(4):
            if not (tables := tomllib.loads(text)):
                break
            edit = any_edit(chance, tables)
            text = apply_edits(text, [edit])
            change(parent := find(tables, edit.path[:-1]), edit)
            after = tomllib.loads(text)
            assert after == tables, (seed, edit)
            if edit.op in ("move", "rename"):
                assert list(find(after, edit.path[:-1])) == list(parent), (seed, edit)
