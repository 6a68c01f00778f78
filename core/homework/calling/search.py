"""Finding how a function is meant to be called: the form in which it comes nearest to working."""

import time
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache, partial
from typing import Any

import numpy as np

from ...arrays import DIGITS, Array
from ..identifying.candidates import Candidate
from ..identifying.roles import Role
from ..judging import optimum, wording
from ..judging.runs import CannotCheck, Finding, LearnerError, Nearness, mistaken
from ..judging.values import is_close
from ..judging.verdicts import assess
from ..reference import cases
from ..reference.cases import LAYERS, LOGISTIC, NETWORK, PREDICTORS, RIGHT, Case, Part
from ..reference.mistakes import NO_LAMBDA, OVERWRITES
from ..report import Verdict
from .answers import answers, arrays_in
from .caller import TooSlow, call
from .forms import Form, arguments, forms

EXERCISE_SIZES = {25, 26, 400, 401, 5_000, 10_025, 10_285}
FEW_EXAMPLES = 200  # enough, where only the 400 or the 25 is written in
USUAL_LAMBDAS = (0.1, 1, 3, 0.01, 10, 0.5, 0.3, 0.001, 100)
TRAINING_PATIENCE = 3  # times a call's usual limit
HARD_CASE_SHARE = 0.15  # of that limit, for a test that only tells "correct" from "stopped early"
WEIGHTS = (Role.THETA, Role.THETA1, Role.THETA2)


class NotThisPart(Exception):
    """It returns only its other part: a cost without a gradient, say."""


@dataclass(frozen=True)
class Attempt:
    finding: Finding
    form: Form
    cases: Sequence[Case]

    def noting(self, *notes: str) -> "Attempt":
        return replace(self, finding=replace(self.finding, details=self.finding.details + notes))


@dataclass
class Search:
    candidate: Candidate
    seconds: float
    may_transpose: bool
    repairs: Mapping[Any, Any] = field(default_factory=dict)
    _gave_up: bool = False
    _ran_without_it: bool = False  # some form worked, and gave only the other part

    def best(self) -> Attempt | None:
        """None if the function turns out not to be this part."""
        part, body = self.candidate.part, self.candidate.body
        best = self._with_any_lambda(cases.small_cases(part))
        is_unexplained = not best or best.finding.nearness < Nearness.KNOWN
        if is_unexplained and body.numbers & EXERCISE_SIZES and not self._gave_up:
            large = cases.exercise_sized_cases(
                part, 5_000 if 5_000 in body.numbers else FEW_EXAMPLES
            )
            other = self._with_any_lambda(large) if large else None
            if other and other.finding.verdict.is_right:
                return other.noting(wording.OWN_SIZES)
            if other and (not best or other.finding.rank >= best.finding.rank):
                return other
        if best and best.finding.verdict is Verdict.CORRECT:
            if part is Part.TRAINING and self.candidate.takes_lambda:
                brief = replace(self, seconds=HARD_CASE_SHARE * self.seconds / TRAINING_PATIENCE)
                best = replace(
                    best, finding=optimum.on_real_digits(partial(brief.value, best.form))
                )
            return best.noting(*self._weaknesses(best))
        return best

    def numberings(self, best: Attempt) -> set[str]:
        """The labels with which training fills its rows in order."""
        tried = {form.labels for form in forms(self.candidate, False)} - {best.form.labels}
        others = (self._attempt(replace(best.form, labels=each), best.cases[:1]) for each in tried)
        right = {a.form.labels for each in others for a in each if a.finding.verdict.is_right}
        return right | {best.form.labels}

    def gives_columns(self, best: Attempt) -> bool:
        """Whether training returns one classifier a column."""
        case, form = best.cases[0], best.form
        passed = arguments(case, form, Part.TRAINING)
        returned = call(
            self.candidate, form, passed, self.repairs, TRAINING_PATIENCE * self.seconds
        )
        return any(array.shape == (case.theta.size, DIGITS) for array in arrays_in(returned))

    def value(self, form: Form, case: Case) -> Array | None:
        return next(iter(self._values(form, case)), None)

    def _with_any_lambda(self, given: Sequence[Case]) -> Attempt | None:
        candidate = self.candidate
        if candidate.part in LAYERS and Role.ACTIVATION not in candidate.guesses[0].values():
            return self._nearest(given[:1])
        if candidate.takes_lambda or candidate.part not in (*LOGISTIC, *NETWORK, Part.TRAINING):
            return self._nearest(given)
        if candidate.part is Part.TRAINING:
            given = given[-1:]  # its classes overlap enough to have an optimum at λ = 0
        found = []
        for lam in (*(lam for lam in USUAL_LAMBDAS if lam in candidate.body.numbers), 0):
            if not (best := self._nearest([replace(case, lam=lam) for case in given])):
                return None
            if best.finding.verdict.is_right and (lam or candidate.part is Part.TRAINING):
                return best.noting(f"Note: λ is fixed at {lam:g}. Make it a parameter.")
            if best.finding.verdict.is_right:
                return replace(best, finding=mistaken(NO_LAMBDA, nearness=Nearness.RIGHT))
            found.append(best)
        return found[-1]

    def _nearest(self, given: Sequence[Case]) -> Attempt | None:
        best, deadline = None, time.monotonic() + TRAINING_PATIENCE * self.seconds
        for form in forms(self.candidate, self.may_transpose):
            if given[0].m > 1_000 and "row" in (form.y, form.theta) and not form.in_columns:
                continue  # it would broadcast to 5,000 x 5,000
            for attempt in self._attempt(form, given):
                finding = attempt.finding
                if finding.nearness >= Nearness.ENDLESS or finding.mistake == OVERWRITES.name:
                    return attempt
                if not best or finding.rank > best.finding.rank:
                    best = attempt
            if self._gave_up or time.monotonic() > deadline:
                self._gave_up = True
                reason = "It is too slow to check. Vectorise its loops, or allow fewer iterations."
                return Attempt(
                    Finding(Verdict.NOT_CHECKED, Nearness.UNSURE, (reason,)), form, given
                )
        is_absent = self._ran_without_it and best and best.finding.nearness < Nearness.SHAPE
        return None if is_absent else best

    def _attempt(self, form: Form, given: Sequence[Case]) -> Iterator[Attempt]:
        """One for each of the returned values that could be the answer."""
        part, count = self.candidate.part, 1
        is_repeated = part is Part.TRAINING  # to see whether it is random
        values = partial(self._values, form) if is_repeated else cache(partial(self._values, form))
        # A finished cost may come with a gradient that is still the template's zeros.
        is_joint = self.candidate.is_extra and part in (Part.GRADIENT, Part.NETWORK_GRADIENT)
        finished = self.candidate.body.is_finished and not is_joint

        def run(index: int, case: Case) -> Array | None:
            nonlocal count
            found = values(case)
            count = max(count, len(found))
            return found[min(index, len(found) - 1)] if found else None

        index = 0
        while index < count:
            try:
                finding = assess(part, partial(run, index), given, finished)
            except NotThisPart:
                return
            if finding.verdict.is_right and part in (*LOGISTIC, *NETWORK):
                finding = self._called_twice(form, given[0], index) or finding
            yield Attempt(finding, form, given)
            index += 1

    def _values(self, form: Form, case: Case, passed: dict[Role, Any] | None = None) -> list[Array]:
        """What could be the answer, or else the misshapen thing that stands in its place."""
        candidate, part = self.candidate, self.candidate.part
        seconds = self.seconds * (TRAINING_PATIENCE if part is Part.TRAINING else 1)
        try:
            returned = call(
                candidate, form, passed or arguments(case, form, part), self.repairs, seconds
            )
        except (LearnerError, CannotCheck) as error:
            self._gave_up |= isinstance(error, TooSlow)
            if candidate.is_extra and not candidate.seems_to_return_it:
                raise NotThisPart from None
            raise
        is_several = isinstance(returned, tuple | list | dict) and len(returned) > 1
        found = answers(returned, part, form, case)
        biases = int(Role.BIAS in form.roles.values())  # its gradient is one number, as a cost is
        lacks_cost = len(found) <= biases and part in (Part.COST, Part.NETWORK_COST)
        if candidate.is_extra and (lacks_cost or not is_several):
            self._ran_without_it = True
            raise NotThisPart
        if found:
            return found
        arrays = list(arrays_in(returned))
        if part in PREDICTORS and Role.Y in form.roles.values() and candidate.body.is_finished:
            raise CannotCheck(wording.ONLY_ACCURACY)
        if returned is not None and (
            not arrays or (candidate.function.owner and part is Part.TRAINING)
        ):
            raise CannotCheck(
                f"The {part.value} was not found in what it returns. Return an array."
            )
        if part in (Part.GRADIENT, Part.NETWORK_GRADIENT) and is_several:
            return [max(arrays, key=np.size)]
        return arrays[:1]

    def _called_twice(self, form: Form, case: Case, index: int) -> Finding | None:
        """An optimiser passes the same array again, so a function must not change it."""
        part = self.candidate.part
        first, second = arguments(case, form, part), arguments(case, form, part)
        self._values(form, case, first)
        kept = {role: first[role] for role in WEIGHTS if role in first}
        try:
            again = self._values(form, case, second | kept)[index]
        except (LearnerError, IndexError):  # it reshaped the weights in place
            return None
        right = np.squeeze(RIGHT[part](case))
        if is_close(part, case, again, right):
            return None
        return mistaken(
            OVERWRITES, "Called a second time:", *wording.example(case, again, right, False)
        )

    def _weaknesses(self, best: Attempt) -> Iterator[str]:
        """Notes on right code, about things that the exercise never meets."""
        candidate, form = self.candidate, best.form
        risky = (Role.X, Role.Y, Role.EXAMPLES, Role.LAMBDA)
        data = [name for name, role in candidate.outside.items() if role in risky]
        if data and not candidate.function.owner:
            yield f"Note: it reads {', '.join(data)} from outside, so other data may trip it."
        if form.one_by_one and candidate.part not in PREDICTORS:
            yield "Note: it takes one number at a time. With np.exp it would take arrays too."
        if candidate.part is Part.NETWORK_PREDICTION and form.labels == "0 to 9":
            yield "Note: it numbers the outputs 0 to 9. With the course's weights and y, add 1."
        if candidate.part is Part.COST:
            extreme = replace(best.cases[0], thetas=(100 * best.cases[0].theta,))
            try:
                is_finite = bool(np.isfinite(self._values(form, extreme)).all())
            except (LearnerError, CannotCheck):
                is_finite = False
            if not is_finite:
                yield "Note: log(1 - h) stops being finite once z reaches 37. np.logaddexp is safe."
