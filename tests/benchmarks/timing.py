import sys
from dataclasses import dataclass, replace
from statistics import median
from time import perf_counter


@dataclass
class Figure:
    """What a `bench_*` module's `run` yields. `what` is the same at both sizes, and pairs them."""

    what: str
    value: float
    unit: str
    at_most: float | None = None
    at_least: float | None = None
    growth_at_most: float | None = None  # The figure at ten times the size, over the usual one.
    worst: float | None = None  # Of several runs.


def median_of(runs):
    values = [run.value for run in runs]
    worst = (min if runs[0].at_least else max)(values) if len(values) > 1 else None
    return replace(runs[0], value=median(values), worst=worst)


def milliseconds(job, *args):
    start = perf_counter()
    job(*args)
    return (perf_counter() - start) * 1000


def percentile(values, share):
    ordered = sorted(values)
    return ordered[min(len(ordered) - 1, int(len(ordered) * share / 100))]


def megabytes(usage):
    """The peak memory in what `resource.getrusage` gives."""
    return usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024) / 1e6
