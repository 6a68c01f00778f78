"""Training runs as films for the player."""

from core.digits import Digits
from core.experiments import runs
from core.plots.film import Film, film

from . import experiments, sets
from .jobs import Job

WATCHED = 1_000  # test digits behind each frame's accuracy


def watched() -> Digits:
    return sets.digits("test")[:WATCHED]


def of(run: runs.Run, unit: str = "Step") -> Film:
    return film(run, watched(), unit)


def descent(lam: float, rate: float) -> Job[Film]:
    """One-vs-all learning the course's digits by gradient descent."""
    return experiments.run(_descent, lam, rate)


def _descent(lam: float, rate: float) -> Film:
    return of(runs.descent(sets.digits("course"), lam, rate))
