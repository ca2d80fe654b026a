"""HiGHS, which is imported only when a deck is repaired."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate
from math import inf
from typing import TYPE_CHECKING

from rules.model.bounds import Exact
from rules.repair.deadline import OutOfTime
from rules.repair.linear import Linear, Program

if TYPE_CHECKING:
    import highspy


@dataclass(frozen=True)
class Solution:
    values: Sequence[int]
    optimal: bool

    def __getitem__(self, value: Linear) -> Exact:
        return value.constant + sum(each * self.values[v] for v, each in value.terms.items())


def minimise(
    program: Program, cost: Linear, gap: float = 0, seconds: float = inf
) -> Solution | None:
    """The cheapest solution, to within a share `gap` of its cost, or None if there is none."""
    rows = [*program.rows, Linear(program.budget) - program.changes]
    if any(row.constant < 0 for row in rows if not row.terms):
        return None
    if not program.ranges:
        return Solution([], optimal=True)
    import highspy

    highs = highspy.Highs()  # type: ignore[no-untyped-call]
    options: dict[str, str | float] = {
        "output_flag": False,
        "threads": 1,
        "mip_rel_gap": float(gap),
    }
    # Presolve costs more than it saves, on a program that `candidates` has already cut down.
    options |= {"presolve": "off", "mip_feasibility_tolerance": 1e-8}
    for name, value in options.items():
        highs.setOptionValue(name, value)
    highs.passModel(_model(program, [row for row in rows if row.terms], cost))
    program.deadline.check()
    highs.setOptionValue("time_limit", min(seconds, program.deadline.seconds_left))
    highs.run()
    status = highs.getModelStatus()
    if status == highspy.HighsModelStatus.kInfeasible:
        return None
    if highs.getInfo().primal_solution_status != highspy.kSolutionStatusFeasible:
        raise OutOfTime
    values = [round(value) for value in highs.getSolution().col_value]
    return Solution(values, optimal=status == highspy.HighsModelStatus.kOptimal)


def _model(program: Program, rows: list[Linear], cost: Linear) -> "highspy.HighsLp":
    import highspy

    model = highspy.HighsLp()
    model.num_col_, model.num_row_ = len(program.ranges), len(rows)
    model.col_cost_ = [float(cost.terms.get(v, 0)) for v in range(model.num_col_)]
    model.col_lower_, model.col_upper_ = map(list, zip(*program.ranges, strict=True))
    model.integrality_ = [highspy.HighsVarType.kInteger] * model.num_col_
    model.row_lower_ = [float(-row.constant) for row in rows]
    model.row_upper_ = [highspy.kHighsInf] * len(rows)
    matrix = model.a_matrix_
    matrix.format_ = highspy.MatrixFormat.kRowwise
    matrix.start_ = [0, *accumulate(len(row.terms) for row in rows)]
    matrix.index_ = [variable for row in rows for variable in row.terms]
    matrix.value_ = [float(each) for row in rows for each in row.terms.values()]
    return model
