"""Putting an outcome into words."""

from collections import Counter
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ..reference.cases import PREDICTORS, RIGHT, Part
from .calling import Caller
from .inspection import Failure, data_globals
from .roles import Role
from .training import Trained
from .trials import NUMBERINGS, Outcome, Run, is_close, run_once

SHOWN = 8


def example(run: Run, part: Part) -> tuple[str, ...]:
    """The first case on which their value differs, beside the right one."""
    for case, theirs in zip(run.cases, run.values, strict=True):
        right = np.ravel(RIGHT[part](case))
        if part in PREDICTORS:
            numbered = [renumber(right) for renumber in list(NUMBERINGS.values())[:2]]
            right = max(numbered, key=lambda labels: np.sum(labels == theirs))
        if not is_close(theirs, right, part):
            break
    start = 0 if right.size <= SHOWN else int(np.argmax(~np.isclose(theirs, right, rtol=1e-3)))
    where = f", from entry {start}" if right.size > SHOWN else ""
    again = ", called a second time" if run.changes_theta else ""
    return (
        f"With {case}{again}{where}:",
        f"  yours: {_numbers(theirs[start : start + SHOWN])}",
        f"  right: {_numbers(right[start : start + SHOWN])}",
    )


def training_example(trained: Trained) -> tuple[str, ...]:
    return (
        f"With {trained.case}, the ten costs add up to:",
        f"  yours: {_numbers(trained.cost)}",
        f"  right: {_numbers(trained.best_cost)}",
    )


def likeliest(errors: list[Failure]) -> str:
    """Most forms fail on a shape that the code was never meant for. Other errors tell more."""
    counts = Counter(errors)
    return max(errors, key=lambda error: (not error.is_about_shapes, counts[error])).text


def weaknesses(caller: Caller, function: Any, part: Part, outcome: Outcome, run: Run) -> list[str]:
    """Notes on right code, about things that the exercise never meets."""
    notes = []
    risky = (Role.X, Role.Y, Role.EXAMPLES, Role.LAMBDA)
    data = sorted(name for name, role in data_globals(function).items() if role in risky)
    if data:
        notes.append(f"Note: it reads {', '.join(data)} from outside, so other data may trip it.")
    if part is Part.SIGMOID and run.form.one_by_one:
        notes.append("Note: it takes one number at a time. With np.exp it would take arrays too.")
    elif part is Part.SIGMOID:
        try:
            caller.call(function, {Role.X: 0.5}, run.form)
        except Exception:
            notes.append("Note: it takes only arrays, not a single number.")
    if part is Part.COST:
        extreme = replace(run.cases[0], thetas=(100 * run.cases[0].theta,))
        try:
            is_finite = np.isfinite(run_once(caller, function, part, run.form, extreme)).all()
        except Exception:
            is_finite = np.False_
        if not is_finite:
            notes.append(
                "Note: log(1 - h) stops being finite once z reaches 37. np.logaddexp is safe."
            )
    if part is Part.NETWORK_PREDICTION and outcome.numbering == "0 to 9":
        notes.append("Note: it numbers the outputs 0 to 9. With the course's weights and y, add 1.")
    return notes


def _numbers(values: ArrayLike) -> str:
    return ", ".join(f"{v:g}" if v == np.round(v) else f"{v:.6f}" for v in np.ravel(values))
