"""JSON and YAML keep every leaf."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.spreadsheets.reading.reading import cards, codes, refusal, rows, tables

IMP, OGRE = {"name": "Imp", "cost": "1"}, {"name": "Ogre", "cost": "4"}
NIP = {"cost": ["Grass", "Grass"], "name": "Nip", "damage": 20, "text": "Flip a coin."}


@pytest.mark.parametrize(
    ("more", "cells"),
    [
        (
            {"attacks": [NIP, {"name": "Nap", "text": ""}]},
            {"attacks": "Nip · cost Grass, Grass · damage 20: Flip a coin.\nNap"},
        ),
        ({"weak": [{"type": "Fire", "value": "×2"}]}, {"weak": "Fire · ×2"}),
        (
            {"options": [{"level": {"min": 0, "max": 5}, "atLeast": True}]},
            {"options": "level (min 0 · max 5) · at least yes"},
        ),
        ({"range": float("inf"), "cost": float("nan")}, {"range": "Infinity"}),
        ({"images": {"small": "a.png"}}, {"images small": "a.png"}),
        ({"stats": {"hp": 3, "name": "x"}}, {"hp": "3", "stats name": "x"}),
        ({"combat": {"power": 3, "type": "x"}}, {"power": "3", "combat type": "x"}),
        ({"set": {"id": "b1", "name": "Base"}}, {"set": "Base", "set id": "b1"}),
        ({"text": {"fr": "Vole.", "en": "Flies."}}, {"text": "Flies.", "text fr": "Vole."}),
        (
            {"tags": [{"id": 1, "name": "Sea"}, {"id": 2, "name": "Sky"}]},
            {"tags": "Sea\nSky", "tags id": "1\n2"},
        ),
        ({"foil": False, "none": None, "pairs": [[1, 2], [3]]}, {"foil": "no", "pairs": "1, 2\n3"}),
    ],
)
def test_a_card_keeps_its_leaves_alone_and_in_a_list(more, cells):
    card = {"name": "Imp", **more}
    assert cards(json.dumps([card])) == cards(json.dumps(card)) == [{"name": "Imp", **cells}]


KEYS = st.sampled_from(["name", "id", "text", "stats", "type", "cost", "en", "a", "a b", "b"])
SHAPES = st.recursive(
    st.none(),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(KEYS, inner, max_size=3),
    max_leaves=8,
)


@settings(max_examples=40, deadline=None)
@given(st.lists(st.dictionaries(KEYS, SHAPES, max_size=4), min_size=1, max_size=3))
def test_no_leaf_is_lost_or_moved_to_another_card(shapes):
    def filled(shape, leaves):
        if shape is None:
            leaves.append(f"<{id(leaves)} {len(leaves)}>")
            return leaves[-1]
        if isinstance(shape, list):
            return [filled(each, leaves) for each in shape]
        return {key: filled(each, leaves) for key, each in shape.items()}

    leaves = [[] for _ in shapes]
    objects = [{"n": "1", **filled(*pair)} for pair in zip(shapes, leaves, strict=True)]
    for row, own in zip(cards(json.dumps(objects)), leaves, strict=True):
        assert [leaf for leaf in own if leaf not in " ".join(row.values())] == []


@pytest.mark.parametrize(
    "document",
    [
        {"Imp": {"cost": 1}, "Ogre": {"cost": 4}},
        {"Imp": IMP, "Ogre": OGRE},
        {"version": 2, "cards": {"Imp": {"cost": 1}, "Ogre": {"cost": 4}}},
        {"meta": {"date": "x"}, "data": {"Imp": [IMP], "Ogre": [OGRE]}},
        [{"Imp": {"cost": 1}}, {"Ogre": {"cost": 4}}],
        [{"card": IMP}, {"card": OGRE}],
        {"name": ["Imp", "Ogre"], "cost": [1, 4]},
        [["name", "cost"], ["Imp", 1], ["Ogre", 4]],
        {"Imp": [{"name": "Imp"}, {"cost": 1}], "Ogre": [{"name": "Ogre"}, {"cost": 4}]},
    ],
)
def test_cards_are_found_in_any_arrangement(document):
    assert cards(json.dumps(document)) == [IMP, OGRE]


def test_a_map_keeps_its_keys():
    assert cards(json.dumps({"a1": IMP})) == [{"id": "a1", **IMP}]
    assert cards(json.dumps({"a1": {**IMP, "id": 7}})) == [{"key": "a1", **IMP, "id": "7"}]


def test_a_repeated_key_loses_neither_value():
    assert cards('{"Imp": {"cost": 1}, "Imp": {"cost": 2}}') == [IMP, {**IMP, "cost": "2"}]
    assert cards("name: Imp\ntext: A\ntext: B") == [{"name": "Imp", "text": "A", "text 2": "B"}]


def test_several_lists_are_like_tabs():
    text = json.dumps({"set": "Core", "small": [IMP], "big": [OGRE]})
    found = [(table.file, table.edition, rows(table)) for table in tables(text)]
    assert found == [("cards [small]", "Core", [IMP]), ("cards [big]", "Core", [OGRE])]
    assert cards(text, tab="Big") == [OGRE]


def test_each_set_of_a_list_names_its_edition():
    sets = [{"name": "Core", "cards": [IMP]}, {"name": "More", "cards": [OGRE]}]
    found = [(table.tab, table.edition, rows(table)) for table in tables(json.dumps(sets))]
    assert found == [("Core", "Core", [IMP]), ("More", "More", [OGRE])]


def test_a_set_may_keep_its_cards_under_other_keys_than_its_siblings_do():
    sets = [{"name": "Core", "cards": [IMP]}, {"name": "More", "level 1": [OGRE]}]
    assert [(t.edition, rows(t)) for t in tables(json.dumps(sets))] == [
        ("Core", [IMP]),
        ("More", [OGRE]),
    ]


def test_a_list_that_is_unlike_the_cards_is_reported():
    (table,) = tables(json.dumps({"authors": [{"name": "A studio"}], "cards": [IMP]}))
    assert (rows(table), table.notices[0].values) == ([IMP], {"names": ["authors"]})


def test_a_short_list_of_phrases_beside_the_cards_is_reported():
    (table,) = tables(json.dumps({"white": ["A late train", "Wet socks"], "black": [IMP]}))
    assert (rows(table), table.notices[0].values) == ([IMP], {"names": ["white"]})


def test_ids_that_are_not_in_their_list_stay_under_another_header():
    lists = {"keywords": [{"id": 1, "title": "Rush"}], "types": [{"id": 1, "name": "Ally"}]}
    (table,) = tables(json.dumps({**lists, "cards": [{**IMP, "keywords": 6, "type": 1}]}))
    assert rows(table) == [{**IMP, "keywords id": "6", "type": "Ally"}]
    assert codes(table.notices) == ["ids_not_in_table"]


def test_yaml_keeps_scalars_as_written():
    text = "- name: no\n  a: 007\n  b: 1:30\n  c: ~\n  d: '~'\n  :e: !!python/name:x 1.50\n"
    assert cards(text) == [{"name": "no", "a": "007", "b": "1:30", "d": "~", "e": "1.50"}]


@pytest.mark.parametrize(
    "text",
    [
        "---\nname: Imp\ncost: 1\n---\nname: Ogre\ncost: 4\n---\n",
        "# Cards\n- &imp {name: Imp, cost: 1}\n- <<: *imp\n  name: Ogre\n  cost: 4\n",
        "base: &base\n  cost: 1\ncards:\n- {<<: [*base], name: Imp}\n- {name: Ogre, cost: 4}\n",
        "[{name: Imp, cost: 1}, {name: Ogre, cost: 4}]",
        "name,cost\nImp,1\nOgre,4",
    ],
)
def test_yaml_documents_anchors_and_merges(text):
    assert cards(text, "cards.yml") == [IMP, OGRE]


@pytest.mark.parametrize("name", ["cards.csv", "cards"])
def test_a_table_is_never_yaml(name):
    assert cards("Game: Mine\nVersion: 3\nname,cost\nImp,1\n", name) == [IMP]


def aliases(levels, each):
    lines = [f"a{n + 1}: &a{n + 1} [{', '.join([f'*a{n}'] * each)}]" for n in range(levels)]
    return "\n".join(["name: Imp", "a0: &a0 x", *lines])


@pytest.mark.parametrize(
    ("text", "code", "line"),
    [
        (aliases(9, 10), "sheet_too_large", None),
        (aliases(30, 1), "sheet_too_deep", 22),
        (f"- &a {'x' * 9000}\n" + "- *a\n" * 20, "sheet_too_much_text", None),
        ("- " * 5000 + "x", "sheet_too_deep", 1),
        ("- &a [*a]", "sheet_bad_yaml", 1),
        ("- name: Imp\n  text: a: b\n", "sheet_bad_yaml", 2),
        ("- name: Imp\n  <<: 3\n", "sheet_bad_yaml", 3),
    ],
    ids=range(7),
)
def test_yaml_is_bounded(text, code, line):
    assert refusal(text, "cards.yaml", sheet_bytes=100_000 if "xx" in text else 10**8) == (
        code,
        line,
    )


@pytest.mark.parametrize("levels", [20, 20_000])
def test_json_is_bounded(levels):
    assert refusal("[" + '{"a":' * levels + "1" + "}" * levels + "]")[0] == "sheet_too_deep"


def test_cards_under_their_names_are_found_beside_settings():
    named = {f"Imp {n}": {"cost": n, "text": "Flies."} for n in range(9)}
    found = cards(json.dumps({"settings": {"hand": 5}, "players": named}))
    assert [card["name"] for card in found] == list(named)
