import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.bracketed import listed_items

ITEMS = st.text("ab é火'\",\\[]", min_size=1).map(str.strip).filter(bool)


@settings(max_examples=60, deadline=None, derandomize=True)
@given(st.lists(ITEMS, max_size=4), st.sampled_from([repr, json.dumps]))
def test_a_list_comes_back_as_python_or_json_wrote_it(items, write):
    assert listed_items(write(items)) == items


@pytest.mark.parametrize(
    "text",
    ["[Fire]", '["a"] burns', '["a" "b"]', "[1, 2]", '[["a"]]', r'["\u0000"]', r'["\ud800"]'],
)
def test_any_other_text_is_no_list(text):
    assert listed_items(text) is None
