"""Remakes the manual's pictures by following its walk-throughs: `python -m tests.manual`."""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.browsers import launched_browser
from tests.manual.walks import take_pictures
from tests.sites import ROOT, Site

folder = Path(sys.argv[1]) if sys.argv[1:] else ROOT / "docs" / "pictures"
with (
    TemporaryDirectory() as scratch,
    Site(Path(scratch) / "data").serving("--no-browser") as site,
    launched_browser() as browser,
):
    take_pictures(browser, site, folder)
