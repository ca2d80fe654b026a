"""Measuring a whole command, start-up included."""

import subprocess
import sys
from pathlib import Path
from statistics import median
from typing import NamedTuple

ROOT = Path(__file__).parents[2]
CARDBASE = (sys.executable, ROOT / "manage.py")
# A child starts with its parent's peak memory, so a small process has to start the command.
_METER = f"""
import resource, subprocess, sys, time
sys.path.insert(0, {str(ROOT)!r})
from tests.benchmarks.timing import megabytes
start = time.perf_counter()
subprocess.run(sys.argv[1:], check=True, stdout=subprocess.DEVNULL)
used = resource.getrusage(resource.RUSAGE_CHILDREN)
print(time.perf_counter() - start, used.ru_utime + used.ru_stime, megabytes(used))
"""


class Cost(NamedTuple):
    seconds: float
    cpu_seconds: float
    megabytes: float


def cost(command, folder=None):
    output = subprocess.check_output([sys.executable, "-c", _METER, *command], cwd=folder)
    return Cost(*map(float, output.split()))


def median_costs(commands, rounds, folder=None):
    """The commands take turns, so that a busy spell slows them alike."""
    costs = [[cost(command, folder) for command in commands] for _ in range(rounds)]
    return [Cost(*map(median, zip(*runs, strict=True))) for runs in zip(*costs, strict=True)]
