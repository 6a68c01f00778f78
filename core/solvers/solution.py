"""What a solver is given and what it returns. `--help` reads this, so it does not load NumPy."""

from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from ..arrays import Mask, Matrix, Vector

# How near J must come to its optimum. At 1e-6 a borderline test digit or two still fall either way.
TOLERANCE = 2e-8
EXACT = 1e-10  # for figures that people read: it costs a few more iterations


class Solution(NamedTuple):
    theta: "Matrix"  # (classes, n + 1)
    converged: bool
    costs: "Vector"  # the classes' total after each iteration


Solver = Callable[["Matrix", "Mask", float], Solution]  # X, Y, λ
