"""Measures the speed targets on generated data: `uv run python -m tests.benchmarks`."""

import argparse
import os
import pkgutil
import platform
import sys
import tempfile
import traceback
from pathlib import Path
from time import perf_counter

from tests.benchmarks import processes, table

NAMES = [
    module.name.removeprefix("bench_")
    for module in pkgutil.iter_modules([str(Path(__file__).parent)])
    if module.name.startswith("bench_")
]


def read_arguments():
    parser = argparse.ArgumentParser("python -m tests.benchmarks", description=__doc__)
    parser.add_argument("names", metavar="NAME", nargs="*", help=f"any of {', '.join(NAMES)}")
    parser.add_argument("--usual", action="store_true", help="leave out ten times the size")
    arguments = parser.parse_args()
    if unknown := set(arguments.names) - set(NAMES):
        parser.error(f"No benchmark {', '.join(unknown)}. There are: {', '.join(NAMES)}.")
    return arguments


def report(name, site, usual_only):
    """Print a benchmark's rows, and say whether it ran to its end."""
    started, figures = perf_counter(), {}
    scales = (1,) if usual_only else (1, 10)
    try:
        for scale in scales:
            figures[scale] = processes.measure(name, scale, site)
    except Exception:
        traceback.print_exc()
    finished = len(figures) == len(scales)
    rows = table.rows(name, figures.get(1, []), figures.get(10, []), finished)
    print(*rows, sep="\n", flush=True)
    print(f"({name} took {perf_counter() - started:.0f} s)", file=sys.stderr)
    return finished


def main():
    arguments = read_arguments()
    print(f"Python {platform.python_version()}, {platform.machine()}, {os.cpu_count()} cores\n")
    print(table.HEAD, flush=True)
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        site = processes.new_site(Path(folder))
        finished = [report(name, site, arguments.usual) for name in arguments.names or NAMES]
    sys.exit(0 if all(finished) else 1)


if __name__ == "__main__":
    main()
