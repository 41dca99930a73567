"""The world that minimises a linear function, from HiGHS. Only the app has it, so this module is imported on use."""

from collections.abc import Sequence

import highspy
import numpy as np
from scipy.sparse import csr_array

from aggviz.coherence.inequalities import Inequality
from aggviz.errors import SolverError
from aggviz.geometry.arrays import Floats
from aggviz.geometry.tolerance import WHOLE_WITHIN

# HiGHS's tolerances are absolute, so larger costs make them finer.
_LARGEST_COST = 1e4
_OPTIONS = {
    "output_flag": False,
    "dual_feasibility_tolerance": 1e-9,
    "mip_rel_gap": 0.0,
    "mip_abs_gap": 1e-9,
    # These pay on one hard program. On hundreds of easy ones, they take most of the time.
    "mip_heuristic_run_feasibility_jump": False,
    "mip_heuristic_run_rins": False,
    "mip_heuristic_run_rens": False,
    "mip_heuristic_run_root_reduced_cost": False,
    "mip_detect_symmetry": False,
    "mip_allow_restart": False,
    "mip_pscost_minreliable": 0,
    "mip_pool_soft_limit": 1,
    "presolve": "off",
}
# Even after the cap, a last question to the program deserves an answer.
_LEAST_SECONDS = 0.5
_FIRST_PATIENCE = 1.0


class IntegerProgram:
    """`low ≤ matrix @ x ≤ high`, over 0/1 vectors x."""

    def __init__(self, rows: Sequence[Inequality], width: int) -> None:
        starts = np.cumsum([0, *(len(row.weights) for row in rows)])
        variables = [variable for row in rows for variable in row.weights]
        weights = [float(weight) for row in rows for weight in row.weights.values()]
        self.matrix = csr_array((np.array(weights), np.array(variables), starts), shape=(len(rows), width))
        self.low = np.array([row.low for row in rows], dtype=float)
        self.high = np.array([row.high for row in rows], dtype=float)


class ProgramSolver:
    """For one run of questions: it starts each from its last answer, and is not safe to share between threads."""

    def __init__(self, program: IntegerProgram) -> None:
        self._program, self._patience = program, _FIRST_PATIENCE
        self._variables = np.arange(program.matrix.shape[1], dtype=np.int32)
        self._relaxed, self._whole = self._model(), self._model()
        self._whole.changeColsIntegrality(
            len(self._variables), self._variables, np.ones_like(self._variables, np.uint8)
        )

    def minimise(self, costs: Floats, seconds: float, enough: float | None) -> tuple[Floats | None, float]:
        """The best solution found, if any, and a proven lower bound on the cost. That is infinite if there is none.

        A caller that gives a cost that is low `enough` will ask again. So the search stops at such a solution, or when
        its patience runs out, which then doubles.
        """
        scale = _LARGEST_COST / (np.abs(costs).max() or 1.0)
        # The relaxation is far quicker, and its answer is often whole.
        relaxed = self._run(self._relaxed, scale * costs)
        if relaxed is None:
            return None, np.inf
        if np.abs(relaxed - relaxed.round()).max() <= WHOLE_WITHIN:
            return self._checked(relaxed), float(costs @ relaxed.round())
        seconds = seconds if enough is None else min(seconds, self._patience)
        self._whole.setOptionValue("time_limit", max(seconds, _LEAST_SECONDS))
        self._whole.setOptionValue("objective_target", -np.inf if enough is None else scale * enough)
        found = self._run(self._whole, scale * costs)
        status = self._whole.getModelStatus()
        if status == highspy.HighsModelStatus.kInfeasible:
            return None, np.inf
        if status == highspy.HighsModelStatus.kTimeLimit:
            self._patience *= 2
        bound = max(float(costs @ relaxed), self._whole.getInfo().mip_dual_bound / scale)
        if found is None:
            return None, bound
        cost = float(costs @ found.round())
        return self._checked(found), cost if status == highspy.HighsModelStatus.kOptimal else min(bound, cost)

    def _model(self) -> highspy.Highs:
        program, width = self._program, len(self._variables)
        matrix, model = program.matrix, highspy.Highs()
        for name, value in _OPTIONS.items():
            model.setOptionValue(name, value)
        model.addVars(width, np.zeros(width), np.ones(width))
        starts, variables = matrix.indptr.astype(np.int32), matrix.indices.astype(np.int32)
        model.addRows(len(program.low), program.low, program.high, matrix.nnz, starts, variables, matrix.data)
        return model

    def _run(self, model: highspy.Highs, costs: Floats) -> Floats | None:
        model.changeColsCost(len(costs), self._variables, costs)
        model.run()
        status, statuses = model.getModelStatus(), highspy.HighsModelStatus
        if status not in (statuses.kOptimal, statuses.kInfeasible, statuses.kTimeLimit, statuses.kObjectiveTarget):
            raise SolverError("The search among the worlds failed.")
        solution = model.getSolution()
        return np.array(solution.col_value) if solution.value_valid and status != statuses.kInfeasible else None

    def _checked(self, solution: Floats) -> Floats:
        whole = solution.round() + 0.0
        sums = self._program.matrix @ whole
        if (sums < self._program.low).any() or (sums > self._program.high).any():
            raise SolverError("A world that the search found breaks a relation.")
        return whole
