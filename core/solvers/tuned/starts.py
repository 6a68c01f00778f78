"""Where a descent starts: from nothing, or from the solutions at other λs."""

import numpy as np

from ...arrays import Mask, Matrix

RAREST = 1e-12  # the share given to a class with no examples, whose best bias would be infinite
KNOWN = 3  # solutions to extrapolate from: a parabola follows the path, and more would swing
REACH = 2  # times their spacing in log λ; further on, the last solution is the safer start


def biases_alone(Y: Mask, columns: int) -> Matrix:
    """The best weights that ignore X."""
    share = Y.mean(axis=0).clip(RAREST, 1 - RAREST)
    return np.column_stack([np.log(share / (1 - share)), np.zeros((len(share), columns - 1))])


def extrapolate(solved: dict[float, Matrix], lam: float) -> Matrix | None:
    """The parabola in log λ through the last solutions, if λ is a like step further on."""
    if not solved:
        return None
    known, weights = np.log(list(solved)[-KNOWN:]), np.array(list(solved.values())[-KNOWN:])
    spacing = np.abs(np.diff(known)).min(initial=np.inf)
    if lam == 0 or abs(np.log(lam) - known[-1]) > REACH * spacing:
        return np.asarray(weights[-1])
    mix = np.linalg.solve(np.vander(known - np.log(lam), increasing=True).T, np.eye(len(known))[0])
    return np.tensordot(mix, weights, 1)
