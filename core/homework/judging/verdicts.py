"""The verdict on one part, in any language. `runs.py` says what a language must supply."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from ...arrays import Array
from ..reference.cases import Case, Part, exercise_sized_cases, small_cases
from ..report import Result, Verdict
from . import optimum, values, wording
from .runs import CannotCheck, Finding, LearnerError, Nearness, Run, TimedOut


def judge(part: Part, name: str, run: Run, finished: bool = False) -> Result:
    """`finished` says that the function is no template, so that zeros from it are wrong."""
    found = assess(part, run, small_cases(part), finished)
    if found.nearness <= Nearness.VALUE and found.verdict is Verdict.WRONG:
        large = exercise_sized_cases(part)
        if large and (again := assess(part, run, large, finished)).verdict.is_right:
            return replace(again, details=(*again.details, wording.OWN_SIZES)).result(part, name)
    if part is Part.TRAINING and found.verdict is Verdict.CORRECT:
        found = optimum.on_real_digits(run)
    return found.result(part, name)


def assess(part: Part, run: Run, cases: Sequence[Case], finished: bool) -> Finding:
    try:
        return _assess(part, run, cases, finished)
    except LearnerError as error:
        details = wording.error(str(error))
        return Finding(Verdict.WRONG, Nearness.ERROR, details, "It raises an error", error.progress)
    except TimedOut as error:
        details = (str(error),) if str(error) else ()
        return Finding(Verdict.WRONG, Nearness.ENDLESS, details, "It does not finish")
    except CannotCheck as error:
        return Finding(Verdict.NOT_CHECKED, Nearness.UNAVAILABLE, (str(error),))


def _assess(part: Part, run: Run, cases: Sequence[Case], finished: bool) -> Finding:
    theirs: list[Array] = []
    for case in cases:
        returned = run(case)
        if returned is None and finished:
            return Finding(Verdict.WRONG, Nearness.SHAPE, mistake="It returns nothing")
        if returned is None:
            return Finding(Verdict.NOT_WRITTEN, Nearness.UNWRITTEN, ("It returns nothing yet.",))
        theirs.append(np.asarray(returned, float))
        if not finished and len(theirs) == 1 and not theirs[0].any():
            return Finding(Verdict.NOT_WRITTEN, Nearness.UNWRITTEN, ("It returns only zeros.",))
        if misshapen := values.misshapen(part, case, theirs[-1]):
            return misshapen
        if len(theirs) == 1 and len(cases) > 1 and part is Part.TRAINING:
            first = optimum.assess(run, case, theirs[0])  # training is slow, so stop at a fault
            if not first.verdict.is_right:
                return first
    if part is Part.TRAINING:
        return optimum.assess(run, cases[-1], theirs[-1])
    if part is Part.INITIALISATION:
        return values.assess_initial_weights(cases, theirs)
    return values.assess(part, cases, theirs)
