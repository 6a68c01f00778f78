"""How a descent ended, read from its costs, and what to change."""

from enum import Enum

import numpy as np

from ..arrays import Vector

RUNAWAY = 1e100  # a cost this large only grows, and would soon overflow
GROWTH = 2  # a bouncing cost stays in a band; a diverging one leaves it by more than this factor
RISE = 1e-5  # a cost that goes up by less than this share of itself has only been rounded
LEVEL = 1e-9  # and one that falls by less than this has stopped


class Outcome(Enum):
    CONVERGED = "J is at its optimum."
    SLOW = "J was still falling. It needs more iterations, or a quicker solver."
    STUCK = "J stopped falling, but not surely at its optimum. Scale the features, or raise λ."
    UNPENALISED = "Without λ there may be no optimum, as weights can grow for ever. Raise λ."
    BOUNCING = "J bounces up and down, because each step overshoots. Lower the learning rate."
    DIVERGING = "J keeps growing: each step overshoots by more. Lower the learning rate or λ."

    @property
    def advice(self) -> str:
        return self.value


def outcome(costs: Vector, converged: bool, lam: float) -> Outcome:
    """The second half of the run decides, since many a good descent starts with a bounce."""
    if converged:
        return Outcome.CONVERGED
    if not costs[-1] < RUNAWAY:
        return Outcome.DIVERGING
    if len(costs) == 1:
        return Outcome.STUCK
    early, late = np.array_split(costs, 2)
    if late.max() > GROWTH * early.max():
        return Outcome.DIVERGING
    changes = np.diff(np.r_[early[-1], late])
    if changes.max() > RISE * costs[-1]:
        return Outcome.BOUNCING
    if lam == 0:
        return Outcome.UNPENALISED
    return Outcome.SLOW if -changes[-1] > LEVEL * costs[-1] else Outcome.STUCK
