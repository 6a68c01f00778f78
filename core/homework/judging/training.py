"""Judging one-vs-all training by how near its weights come to the optimum."""

from dataclasses import dataclass, replace
from functools import cache
from typing import Any

import numpy as np

from ...arrays import DIGITS, Labels, Matrix, one_hot
from ...digits import load_digits
from ...logistic import cost_and_gradient, scores
from ...one_vs_all import train_one_vs_all
from ..reference import cases
from ..reference.cases import Case, Part
from ..reference.mistakes import MISTAKES, NEVER_PREDICTED, NO_PENALTY, STOPPED_EARLY, Mistake
from .calling import Caller, Form, TimeUp, arguments, forms
from .inspection import failure, has_fixed_sizes
from .roles import Roles
from .trials import Outcome, numbers_in, takes_lambda

AT_OPTIMUM = 0.005  # within this share of the best cost
LEARNT = 0.7  # a classifier ranks its own digit above another at least this often
PATIENCE = 4  # times the usual limit, since this is real training
NOT_LEARNT = Mistake(
    "The classifiers do not pick out their digits",
    "Row k must be trained on y == k as ones and zeros, start from zeros, and be stored.",
)


@dataclass(frozen=True, eq=False)
class Trained:
    form: Form
    case: Case
    theta: Matrix  # row k is for the case's label k
    reordered: bool

    @property
    def cost(self) -> float:
        return _cost(self.theta, self.case)

    @property
    def best_cost(self) -> float:
        return float(train_one_vs_all(self.case.X, self.case.y, self.case.lam).costs[-1])

    @property
    def learnt(self) -> int:
        """How many of the ten classifiers tell their digit from the rest."""
        pairs = zip(scores(self.theta, self.case.X).T, one_hot(self.case.y).T, strict=True)
        return sum(bool(np.greater.outer(z[own], z[~own]).mean() > LEARNT) for z, own in pairs)


@dataclass
class TrainingOutcome(Outcome):
    trained: Trained | None = None
    mistake: Mistake | None = None
    labels: set[int] | None = None  # the first labels with which its rows come out in order


def try_training(caller: Caller, function: Any, guesses: list[Roles]) -> TrainingOutcome:
    outcome, every_form = TrainingOutcome(), forms(Part.TRAINING, guesses)
    tiny = _tiny_case(np.random.default_rng())
    attempts = [t for form in every_form if (t := _train(caller, function, form, tiny, outcome))]
    if not attempts and has_fixed_sizes(function):
        return _at_exercise_size(caller, function, every_form, outcome)
    if not attempts:
        return outcome
    most = max(attempt.learnt for attempt in attempts)
    best = min((a for a in attempts if a.learnt == most), key=lambda attempt: attempt.cost)
    outcome.labels = {
        a.form.first_label for a in attempts if a.learnt == DIGITS and not a.reordered
    }
    outcome.trained = best
    if not takes_lambda(function, guesses):
        outcome.notes.append("Note: it takes no λ, so only its answers were judged, not its cost.")
        outcome.mistake = _unlearnt(best)
        return outcome
    outcome.mistake = _unlearnt(best) or _other_objective(best)
    if not outcome.mistake and not _is_optimal(best):
        stronger = _train(caller, function, best.form, replace(tiny, lam=3 * tiny.lam), outcome)
        ignores_lambda = stronger and np.array_equal(stronger.theta, best.theta)
        outcome.mistake = NO_PENALTY if ignores_lambda else STOPPED_EARLY
    if not outcome.mistake:
        _on_real_digits(caller, function, best.form, outcome)
    return outcome


def _on_real_digits(caller: Caller, function: Any, form: Form, outcome: TrainingOutcome) -> None:
    """A few iterations solve the tiny case, so it takes a harder one to show an early stop."""
    try:
        trained = _train(caller, function, form, _some_digits(), outcome, caller.seconds)
    except TimeUp:
        outcome.notes.append("Note: it is slow, so it was judged on a small data set only.")
        return
    if trained and trained.learnt == DIGITS and not _is_optimal(trained):
        outcome.trained, outcome.mistake = trained, STOPPED_EARLY


def _at_exercise_size(
    caller: Caller, function: Any, every_form: list[Form], outcome: TrainingOutcome
) -> TrainingOutcome:
    """For code with 401 or 5,000 written into it."""
    case = _training_case(
        load_digits().X, load_digits().labels, 0.1, "the course's digits, λ = 0.1"
    )
    for form in every_form:
        try:
            trained = None if form.matrix else _train(caller, function, form, case, outcome)
        except TimeUp:
            outcome.errors, outcome.trained = [], None
            outcome.notes = [
                "It runs only at the exercise's own sizes, and there it takes too long."
            ]
            break
        if trained and (not outcome.trained or trained.learnt > outcome.trained.learnt):
            outcome.trained = trained
            outcome.mistake = _unlearnt(trained) or (
                None if _is_optimal(trained) else STOPPED_EARLY
            )
            outcome.notes = ["Note: it works only at the exercise's own sizes. Use X.shape."]
            if trained.learnt == DIGITS:
                break
    return outcome


def _train(
    caller: Caller, function: Any, form: Form, case: Case, outcome: Outcome, seconds: float = 0
) -> Trained | None:
    values = arguments(case, form, Part.TRAINING)
    try:
        returned = caller.call(function, values, form, seconds or PATIENCE * caller.seconds)
    except NotImplementedError:
        returned = None
    except Exception as error:
        outcome.errors.append(failure(error))
        return None
    outcome.returned_nothing |= returned is None
    width, readings = 1 + case.X.shape[1], []
    for array in map(np.squeeze, numbers_in(returned, DIGITS * width)):
        for theta in (array, array.T):
            if theta.shape in ((DIGITS, width), (DIGITS + 1, width)):
                # The row for label 10 may come first, or there may be an unused row 0.
                orders = (
                    theta[-DIGITS:],
                    theta[:DIGITS],
                    np.roll(theta[:DIGITS], -form.first_label, 0),
                )
                readings += [
                    Trained(form, case, np.nan_to_num(rows), index > 0 or len(theta) > DIGITS)
                    for index, rows in enumerate(orders)
                ]
    outcome.returned_other |= not readings
    return max(readings, key=lambda reading: reading.learnt, default=None)


def _unlearnt(trained: Trained) -> Mistake | None:
    return {DIGITS: None, DIGITS - 1: NEVER_PREDICTED}.get(trained.learnt, NOT_LEARNT)


def _is_optimal(trained: Trained) -> bool:
    return trained.cost <= (1 + AT_OPTIMUM) * trained.best_cost


def _other_objective(trained: Trained) -> Mistake | None:
    """A known mistake whose gradient vanishes at these weights, where the right one does not."""
    if _is_optimal(trained):
        return None
    each = [
        replace(trained.case, thetas=(theta,), y=(trained.case.y == k).astype(int))
        for k, theta in enumerate(trained.theta)
    ]
    slope = np.linalg.norm([cases.gradient(case) for case in each])
    for mistake in MISTAKES:
        mistaken = mistake.values.get(Part.GRADIENT)
        if mistaken and np.linalg.norm(np.array([mistaken(case) for case in each])) < 0.03 * slope:
            return mistake
    return None


def _cost(theta: Matrix, case: Case) -> float:
    return cost_and_gradient(theta, case.X, one_hot(case.y), case.lam)[0]


def _training_case(X: Matrix, y: Labels, lam: float, description: str) -> Case:
    return Case((np.zeros(1 + X.shape[1]),), X, y, lam, description)


def _tiny_case(rng: np.random.Generator) -> Case:
    y = np.arange(60) % DIGITS
    X = 2 * np.eye(DIGITS, 12)[y] + rng.normal(0, 0.3, (len(y), 12))
    return _training_case(X, y, 1.0, "60 random examples with λ = 1")


@cache
def _some_digits() -> Case:
    digits = load_digits()[::5]
    return _training_case(
        digits.X, digits.labels, 0.1, f"{len(digits):,} of the digits and λ = 0.1"
    )
