"""Working out how someone's weights expect their inputs, by trying each way on labelled digits."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from itertools import product
from typing import NamedTuple

import numpy as np

from ..arrays import Labels, Matrix
from ..digits import load_digits
from ..logistic import softmax
from ..network import Network
from ..pixels import FEATURES, MNIST_SIDE, SIDE, to_pictures, to_rows
from .formats.variables import Variable, describe

WORKS = 0.5  # a model that reads fewer digits than this gives no sign of its conventions
NEAR_BEST = 0.02
UNDECIDED = 0.15  # top scores below this on average mean that the inputs were far too small
INPUT_RANGES = ((0, 1), (0, 255), (-1, 1))


@dataclass(frozen=True, eq=False)
class Candidate:
    variables: tuple[Variable, ...]
    thetas: tuple[Matrix, ...]
    layout: str = ""


class Convention(NamedTuple):
    """The first value of each is the course's."""

    bias_last: bool
    input_range: tuple[int, int]
    by_rows: bool
    labels_from_zero: bool

    def __str__(self) -> str:
        return (
            f"pixels by {'rows' if self.by_rows else 'columns'}, "
            f"inputs from {self.input_range[0]} to {self.input_range[1]}, "
            f"outputs for {'digits 0 to 9' if self.labels_from_zero else 'labels 1 to 10'}, "
            f"bias {'last' if self.bias_last else 'first'}"
        )


@dataclass(frozen=True, eq=False)
class Reading:
    candidate: Candidate
    convention: Convention
    best_accuracy: float

    @property
    def network(self) -> Network:
        return convert(self.candidate.thetas, self.convention)

    @property
    def explanation(self) -> str:
        candidate = self.candidate
        side = SIDE if candidate.thetas[0].shape[1] == 1 + FEATURES else MNIST_SIDE
        found = (
            f"Read {describe(list(candidate.variables))}{candidate.layout} as a model for "
            f"{side}x{side} pictures: {self.convention}."
        )
        if self.best_accuracy >= WORKS:
            return found
        return (
            f"{found} These are only the course's conventions: in every reading that was tried, it "
            f"reads digits no better than {self.best_accuracy:.0%}. It may be untrained, or made "
            "for other inputs."
        )


class Trial(NamedTuple):
    candidate: Candidate
    convention: Convention
    accuracy: float
    decisiveness: float


def best_reading(candidates: list[Candidate]) -> Reading:
    trials = [trial for candidate in candidates for trial in _trials(candidate)]
    best = max(trials, key=lambda trial: trial.accuracy)
    if best.accuracy < WORKS:
        return Reading(trials[0].candidate, trials[0].convention, best.accuracy)
    # Scaling the inputs hardly moves some models' accuracy, so the most usual near-tie wins.
    near = [
        trial
        for trial in trials
        if trial.candidate is best.candidate and trial.accuracy >= best.accuracy - NEAR_BEST
    ]
    chosen = next((trial for trial in near if trial.decisiveness > UNDECIDED), near[0])
    return Reading(chosen.candidate, chosen.convention, best.accuracy)


def convert(thetas: tuple[Matrix, ...], convention: Convention) -> Network:
    """The same model for the course's X. Reordering, scaling and enlarging are all linear."""
    layers = [np.roll(theta.astype(float), int(convention.bias_last), axis=1) for theta in thetas]
    bias, pictures = layers[0][:, 0], to_pictures(layers[0][:, 1:])
    low, high = convention.input_range
    bias = bias + low * pictures.sum(axis=(1, 2))
    if convention.by_rows:
        pictures = pictures.mT
    if pictures.shape[1] == MNIST_SIDE:
        pictures = _enlarging().T @ pictures @ _enlarging()
    layers[0] = np.column_stack([bias, (high - low) * to_rows(pictures)])
    if not convention.labels_from_zero:
        layers[-1] = np.roll(layers[-1], 1, axis=0)
    return Network(tuple(layers))


def _trials(candidate: Candidate) -> Iterator[Trial]:
    X, y = _labelled_digits()
    for bias_last, input_range, by_rows in product((False, True), INPUT_RANGES, (False, True)):
        convention = Convention(bias_last, input_range, by_rows, labels_from_zero=True)
        z = convert(candidate.thetas, convention).scores(X)
        decisiveness = softmax(z).max(axis=1).mean()
        for from_zero, predicted in (
            (False, (z.argmax(axis=1) + 1) % 10),
            (True, z.argmax(axis=1)),
        ):
            tried = convention._replace(labels_from_zero=from_zero)
            yield Trial(candidate, tried, float(np.mean(predicted == y)), float(decisiveness))


@cache
def _labelled_digits() -> tuple[Matrix, Labels]:
    sample = load_digits()[::5]
    return sample.X, sample.labels


@cache
def _enlarging() -> Matrix:
    """(28, 20): bilinear interpolation."""
    centres = (np.arange(MNIST_SIDE) + 0.5) * SIDE / MNIST_SIDE - 0.5
    return np.column_stack([np.interp(centres, np.arange(SIDE), pixel) for pixel in np.eye(SIDE)])
