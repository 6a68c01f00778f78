"""Ways to minimise a cost, kept apart so that the files with the equations stay short."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from ..arrays import Mask, Matrix, Vector

# How near J must come to its optimum. At 1e-6 a borderline test digit or two still fall either way.
TOLERANCE = 2e-8
EXACT = 1e-10  # for figures that people read: it costs a few more iterations


class Solution(NamedTuple):
    theta: Matrix  # (classes, n + 1)
    converged: bool
    costs: Vector  # the classes' total after each iteration


Solver = Callable[[Matrix, Mask, float], Solution]  # X, Y, λ


def named_solver(
    name: str,
    rate: float = 1.0,
    progress: Callable[[float], object] = float,
    tolerance: float = TOLERANCE,
) -> Solver:
    """One of "tuned", with its `tolerance`; "tnc"; "cg"; or "gd", with its learning `rate`."""
    if name == "tuned":
        from .tuned.descent import solve

        return partial(solve, tolerance=tolerance)
    from . import teaching  # SciPy's optimisers take long to import

    solvers: dict[str, Callable[..., Solution]] = {
        "tnc": teaching.tnc,
        "cg": teaching.conjugate_gradients,
        "gd": partial(teaching.gradient_descent, rate=rate),
    }
    return partial(solvers[name], progress=progress)
