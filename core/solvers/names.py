"""The solvers by name. Each is imported when chosen, so that `--help` can list them at once."""

from functools import partial
from pkgutil import resolve_name

from ..errors import InputError
from ..progress import Progress, unwatched
from .solution import TOLERANCE, Solver

_FUNCTIONS = {  # name: where the solver is, and which of the settings it takes
    "tuned": ("tuned.descent:solve", {"tolerance"}),
    "tnc": ("teaching:tnc", set()),
    "cg": ("teaching:conjugate_gradients", set()),
    "gd": ("teaching:gradient_descent", {"rate"}),
}
SOLVERS = tuple(_FUNCTIONS)  # the default first


def named_solver(
    name: str, rate: float = 1.0, progress: Progress = unwatched, tolerance: float = TOLERANCE
) -> Solver:
    """One of `SOLVERS`. `rate` is gradient descent's, and `tolerance` the tuned solver's."""
    if name not in SOLVERS:
        raise InputError(f"There is no solver named {name!r}: choose from {', '.join(SOLVERS)}.")
    place, takes = _FUNCTIONS[name]
    settings = {"rate": rate, "tolerance": tolerance}
    solve = resolve_name(f"{__package__}.{place}")
    return partial(solve, progress=progress, **{key: settings[key] for key in takes})
