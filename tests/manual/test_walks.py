import re

import pytest

from tests.manual.walks import take_pictures
from tests.test_docs import MANUAL, README

pytestmark = pytest.mark.slow


def test_the_walk_throughs_work_and_give_every_picture_of_the_manual(browser, own_site, tmp_path):
    with own_site.serving():
        take_pictures(browser, own_site, tmp_path)
    shown = set(re.findall(r"pictures/([\w-]+\.webp)", MANUAL + README))
    assert {path.name for path in tmp_path.glob("*.webp")} == shown
