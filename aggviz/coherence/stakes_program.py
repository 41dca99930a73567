"""The linear program behind a Dutch book. It needs only NumPy, so a browser finds the same stakes as a server."""

from collections.abc import Callable

import numpy as np

from aggviz.errors import SolverError
from aggviz.geometry.arrays import Floats
from aggviz.geometry.tolerance import COHERENT_WITHIN, DUST, DUST_PLACES, NEGLIGIBLE, STAKES_FEASIBILITY

PIVOTS_PER_QUESTION = 500
_PIVOTS_BETWEEN_INVERSIONS = 40


def solve_stakes(payouts_against: Callable[[Floats], Floats], quote: Floats) -> Floats:
    """Maximise `min_w s · (q − w)` over `|s_i| ≤ 1`, by the revised simplex method on its dual.

    The dual writes q as a mixture of worlds, plus the least sum of moves up and down, and its prices are the stakes.
    Worlds join it only once they threaten those stakes.

    Args:
        payouts_against: For some stakes, what each ticket pays in some worlds, among them the costliest.
        quote: The prices q.

    Returns:
        The stakes s. Other stakes may earn as much.

    Raises:
        SolverError: If the search does not end, or its stakes do not earn the distance that it found.
    """
    size = len(quote)
    worlds = payouts_against(quote - 0.5)
    program = _MixtureProgram(worlds[(worlds @ (quote - 0.5)).argmax()], quote)
    for _ in range(PIVOTS_PER_QUESTION * size):
        if program.improve():
            continue
        program.invert()
        prices = program.prices()
        stakes = prices[:-1]
        worlds = payouts_against(stakes)
        payouts = worlds @ stakes
        threats = np.flatnonzero(payouts + prices[-1] > STAKES_FEASIBILITY)
        if len(threats):
            program.add_worlds(worlds[threats[np.argsort(-payouts[threats])[: 2 * size + 8]]])
        elif abs(stakes @ quote - payouts.max() - program.distance()) <= COHERENT_WITHIN * max(1, quote.max()):
            return np.round(stakes, DUST_PLACES).clip(-1, 1)
        else:
            raise SolverError("The best bets failed the check that none earn more.")
    raise SolverError("The search for the best bets did not end.")


class _MixtureProgram:
    """A column for each move, which costs 1, and for each world, which is free. The last row makes chances sum to 1."""

    def __init__(self, first_world: Floats, quote: Floats) -> None:
        size = len(quote)
        moves = np.eye(size, size + 1)
        self.columns, self.costs = np.vstack([moves, -moves]), np.ones(2 * size)
        self.add_worlds(first_world[None])
        # Ties are broken as if the quote were nudged in a direction that lies along no face (Charnes, 1952).
        # So the search cannot cycle, and its answer does not depend on how a machine rounds.
        nudge = -np.exp(np.arange(size) / size)
        self.targets = np.column_stack([np.append(quote, 1), np.append(nudge, 0)])
        first_moves = np.arange(size) + np.where(quote > first_world + DUST, 0, size)
        self.basis = np.append(first_moves, 2 * size)
        self.invert()

    def add_worlds(self, worlds: Floats) -> None:
        self.columns = np.vstack([self.columns, np.column_stack([worlds, np.ones(len(worlds))])])
        self.costs = np.append(self.costs, np.zeros(len(worlds)))

    def invert(self) -> None:
        """Start again from the basis itself, which drops the rounding that pivots have gathered."""
        self.inverse = np.linalg.inv(self.columns[self.basis].T)
        self.pivots = 0

    def prices(self) -> Floats:
        return np.asarray(self.costs[self.basis] @ self.inverse)

    def distance(self) -> float:
        return float(self.costs[self.basis] @ np.abs(self.inverse @ self.targets[:, 0]))

    def improve(self) -> bool:
        """Bring in the column that saves most. False if none saves anything."""
        savings = self.columns @ self.prices() - self.costs
        savings[self.basis] = 0
        entering = savings.argmax()
        if savings[entering] <= STAKES_FEASIBILITY:
            return False
        falls = self.inverse @ self.columns[entering]
        leaving = self._first_to_run_out(falls)
        row = self.inverse[leaving] / falls[leaving]
        self.inverse -= np.outer(falls, row)
        self.inverse[leaving], self.basis[leaving] = row, entering
        self.pivots += 1
        if self.pivots == _PIVOTS_BETWEEN_INVERSIONS:
            self.invert()
        return True

    def _first_to_run_out(self, falls: Floats) -> int:
        falling = np.flatnonzero(falls > NEGLIGIBLE)
        amounts, nudges = (self.inverse[falling] @ self.targets).T
        amounts, rates = np.maximum(amounts, 0), falls[falling]
        tied = amounts / rates <= ((amounts + DUST) / rates).min()
        return int(falling[np.where(tied, nudges / rates, np.inf).argmin()])
