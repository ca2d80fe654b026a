from dataclasses import dataclass
from time import perf_counter


@dataclass
class Figure:
    """One row of the table. A `bench_*` module's `run` yields these."""

    what: str
    value: float
    unit: str
    at_most: float | None = None
    at_least: float | None = None

    def __str__(self):
        target = outcome = ""
        if self.at_most is not None:
            target, outcome = f"≤ {self.at_most:g} {self.unit}", self.value <= self.at_most
        if self.at_least is not None:
            target, outcome = f"≥ {self.at_least:g} {self.unit}", self.value >= self.at_least
        outcome = {True: "met", False: "missed", "": ""}[outcome]
        value = f"{self.value:,.0f}" if self.value >= 100 else f"{self.value:.3g}"
        return f"| {self.what} | {value} {self.unit} | {target} | {outcome} |"


def milliseconds(job, *args):
    start = perf_counter()
    job(*args)
    return (perf_counter() - start) * 1000


def percentile(values, share):
    ordered = sorted(values)
    return ordered[min(len(ordered) - 1, int(len(ordered) * share / 100))]
