"""A command on a site that is ready, and a new site's first page."""

import os
import re
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path
from statistics import median
from time import perf_counter
from urllib.request import ProxyHandler, build_opener

from django.conf import settings

from cardbase.workshop.folders.bundled import GAMES_FOLDER
from tests.benchmarks.commands import CARDBASE, cost, median_costs
from tests.benchmarks.timing import Figure

ROUNDS, STARTS = 7, 3
DJANGO = (sys.executable, "-c", "import django.db.models, django.contrib.admin")
SERVE = (*CARDBASE, "serve", "--port", "0", "--no-browser")


def first_start(name, **variables):
    """Seconds from `serve` on an empty data folder until the home page has arrived."""
    env = os.environ | {"CARDBASE_DATA_DIR": str(settings.DATA_DIR / name), **variables}
    start = perf_counter()
    with subprocess.Popen(SERVE, env=env, stdout=subprocess.PIPE, text=True) as server:
        try:
            address = re.search(r"http://\S+", server.stdout.readline())[0]
            with build_opener(ProxyHandler({})).open(address, timeout=60) as page:
                assert b"</html>" in page.read()
            return perf_counter() - start
        finally:
            server.terminate()


def first_start_without_bytecode():
    """As after an install by uv, which compiles no package. Python's own library has bytecode."""
    cache = settings.DATA_DIR / "bytecode"
    first_start("compiling", PYTHONPYCACHEPREFIX=str(cache))
    library, kept = Path(sysconfig.get_path("stdlib")).relative_to("/"), cache.with_name("kept")
    shutil.copytree(cache / library, kept / library, ignore=shutil.ignore_patterns("*-packages"))
    return first_start("uncompiled", PYTHONPYCACHEPREFIX=str(kept))


def run():
    deck = min(GAMES_FOLDER.glob("*/decks/*.txt"))
    check = (*CARDBASE, "check_deck", deck.parents[1].name, deck)
    cost(check)
    ours, django = median_costs([check, DJANGO], ROUNDS)
    yield Figure("A warm `check_deck`", ours.seconds, "s")
    yield Figure("Importing Django's ORM and admin", django.seconds, "s")
    yield Figure("`check_deck`, against that", ours.seconds / django.seconds, "times", at_most=3)
    starts = [first_start(f"empty-{number}") for number in range(STARTS)]
    yield Figure("A first start, until the home page answers", median(starts), "s", at_most=5)
    yield Figure("The same with no package compiled yet", first_start_without_bytecode(), "s")
    yield Figure("Peak memory of `check_deck`", ours.megabytes, "MB")
