"""Measures the speed targets on generated data: `uv run python -m tests.benchmarks [NAME...]`."""

import importlib
import os
import pkgutil
import platform
import sys
import tempfile
from pathlib import Path

import django

NAMES = [
    module.name.removeprefix("bench_")
    for module in pkgutil.iter_modules([str(Path(__file__).parent)])
    if module.name.startswith("bench_")
]


def main(names):
    if unknown := set(names) - set(NAMES):
        sys.exit(f"No benchmark {', '.join(unknown)}. There are: {', '.join(NAMES)}.")
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        os.environ.update(CARDBASE_DATA_DIR=folder, DJANGO_SETTINGS_MODULE="cardbase.settings")
        django.setup()
        from cardbase.startup import prepare_site

        prepare_site()
        print(f"Python {platform.python_version()}, {platform.machine()}, {os.cpu_count()} cores")
        print("| What | Measured | Target | |\n|---|---|---|---|")
        for name in names or NAMES:
            for figure in importlib.import_module(f"tests.benchmarks.bench_{name}").run():
                print(figure, flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])
