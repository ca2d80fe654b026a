"""Serves Magic's cards from an earlier commit and from this tree in turn, and compares the two."""

import argparse
import os
import platform
import sys
import tempfile
import traceback
from dataclasses import asdict
from pathlib import Path
from time import perf_counter

from tests.benchmarks import table
from tests.benchmarks.comparison.parts import PARTS, TURN
from tests.benchmarks.comparison.versions import Sizes, Version, check_out, magic
from tests.sites import ROOT

_SIZES = {
    "rounds": "pages of faces, and changed cards",
    "searches": "searches for each figure",
    "changes": "card edits and imports",
    "players": "players in the room",
    "seconds": "for which they play",
    "rows": "in the import",
    "pictures": "in the upload",
    "patience": "seconds after which an import or an upload is given up",
}


def read_arguments():
    parser = argparse.ArgumentParser("python -m tests.benchmarks.comparison", description=__doc__)
    parser.add_argument("parts", metavar="PART", nargs="*", help=f"any of {', '.join(PARTS)}")
    parser.add_argument("--commit", default="e5540a3", help="from this repository (%(default)s)")
    parser.add_argument("--alone", action="store_true", help="measure only this tree")
    parser.add_argument("--cards", type=int, help="take only so many of Magic's cards")
    for name, usual in asdict(Sizes()).items():
        parser.add_argument(f"--{name}", type=int, default=usual, help=f"{_SIZES[name]} ({usual})")
    arguments = parser.parse_args()
    if unknown := set(arguments.parts) - set(PARTS):
        parser.error(f"No part {', '.join(unknown)}. There are: {', '.join(PARTS)}.")
    if not os.environ.get("CARDBASE_CORPORA"):
        parser.error("CARDBASE_CORPORA has to name the folder that holds magic/.")
    return arguments


def measure(name, versions, sizes):
    """Each version's figures for a part, or none where it failed."""
    figures = [[] for _ in versions]
    waiting = [(PARTS[name](each, sizes), figures[n]) for n, each in enumerate(versions) if each]
    while waiting:
        run, found = waiting.pop(0)
        try:
            for each in run:
                if each is TURN:
                    waiting.append((run, found))
                    break
                found.append(each)
        except Exception:
            traceback.print_exc()
            found.clear()
    return figures


def main():
    arguments = read_arguments()
    sizes = Sizes(**{name: getattr(arguments, name) for name in _SIZES})
    game = magic(os.environ["CARDBASE_CORPORA"], arguments.cards)
    print(
        f"Python {platform.python_version()}, {platform.machine()}, {os.cpu_count()} cores,",
        end=" ",
    )
    print(f"{len(game[1]):,} cards\n\n{table.comparison_head(arguments.commit)}", flush=True)
    failed = False
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as name:
        folder = Path(name)
        now, then = Version(ROOT, folder / "now", *game), None
        if not arguments.alone:
            then = Version(check_out(arguments.commit, folder / "code"), folder / "then", *game)
        for part in arguments.parts or PARTS:
            started = perf_counter()
            earlier, figures = measure(part, [then, now], sizes)
            finished = bool(figures and (earlier or not then))
            failed |= not finished
            print(*table.comparison_rows(part, earlier, figures, finished), sep="\n", flush=True)
            print(f"({part} took {perf_counter() - started:.0f} s)", file=sys.stderr)
    sys.exit(failed)


if __name__ == "__main__":
    main()
