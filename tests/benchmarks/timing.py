import sys
from dataclasses import dataclass
from time import perf_counter, process_time


@dataclass
class Figure:
    """What a `bench_*` module's `run` yields. `what` is the same at both sizes, and pairs them."""

    what: str
    value: float
    unit: str
    at_most: float | None = None
    at_least: float | None = None
    growth_at_most: float | None = None  # The figure at ten times the size, over the usual one.
    times_lower: float | None = None  # The least by which it is to beat an earlier commit.


def milliseconds(job, *args):
    start = perf_counter()
    job(*args)
    return (perf_counter() - start) * 1000


def cpu_milliseconds(job, *args):
    start = process_time()
    job(*args)
    return (process_time() - start) * 1000


def percentile(values, share):
    ordered = sorted(values)
    return ordered[min(len(ordered) - 1, int(len(ordered) * share / 100))]


def megabytes(usage):
    """The peak memory in what `resource.getrusage` gives."""
    return usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024) / 1e6
