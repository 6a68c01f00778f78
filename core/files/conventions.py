"""Working out how someone's weights expect their inputs, by trying each way on labelled digits."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache
from itertools import product
from typing import NamedTuple

import numpy as np

from ..arrays import DIGITS, Labels, Matrix
from ..digits import load_digits
from ..errors import InputError
from ..logistic import scores, sigmoid, softmax
from ..network import Network
from ..pixels import FEATURES, MNIST_SIDE, SIDE, to_pictures, to_rows
from .formats.variables import Variable, describe

WORKS = 0.5  # a model that reads fewer digits than this gives no sign of its conventions
NEAR_BEST = 0.02  # in accuracy: a wrong scale or hidden unit can come this close, or win by luck
CLEARLY_MORE_RIGHT = 0.005  # five digits of the thousand
CLEARLY_LOWER = 0.9  # a smaller change in a cost or a slope could be the sample's doing
LEVEL = 0.03  # a slope that the sample cannot tell from none
MNIST_MEAN, MNIST_DEVIATION = 0.1307, 0.3081
INPUTS = {  # the values of paper and of ink
    "from 0 to 1": (0.0, 1.0),
    "from 0 to 255": (0.0, 255.0),
    "from -1 to 1": (-1.0, 1.0),
    f"standardised as (x - {MNIST_MEAN}) / {MNIST_DEVIATION}": (
        -MNIST_MEAN / MNIST_DEVIATION,
        (1 - MNIST_MEAN) / MNIST_DEVIATION,
    ),
}
UNITS: dict[str, Callable[[Matrix], Matrix]] = {
    "sigmoid": sigmoid,
    "tanh": np.tanh,
    "ReLU": lambda z: np.maximum(z, 0),
}


@dataclass(frozen=True, eq=False)
class Candidate:
    variables: tuple[Variable, ...]
    thetas: tuple[Matrix, ...]
    layout: str = ""


class Convention(NamedTuple):
    """The first value of each is the course's."""

    bias_last: bool
    inputs: str
    by_rows: bool
    units: str  # empty without a hidden layer
    labels_from_zero: bool

    @property
    def phrases(self) -> list[str]:
        phrases = [
            f"pixels by {'rows' if self.by_rows else 'columns'}",
            f"inputs {self.inputs}",
            f"outputs for {'digits 0 to 9' if self.labels_from_zero else 'labels 1 to 10'}",
            f"bias {'last' if self.bias_last else 'first'}",
        ]
        return [*phrases, f"{self.units} hidden units"] if self.units else phrases


class Trial(NamedTuple):
    """How one reading does on labelled digits."""

    candidate: Candidate
    convention: Convention
    accuracy: float
    cost: float
    slope: float  # of the cost along the output biases, which training leaves level

    def beats(self, other: "Trial") -> bool:
        return self._clear_wins(other) > other._clear_wins(self)

    def _clear_wins(self, other: "Trial") -> int:
        return sum(
            [
                self.accuracy > other.accuracy + CLEARLY_MORE_RIGHT,
                self.cost < CLEARLY_LOWER * other.cost,
                self.slope < CLEARLY_LOWER * other.slope - LEVEL,
            ]
        )


@dataclass(frozen=True, eq=False)
class Reading:
    candidate: Candidate
    convention: Convention
    best_accuracy: float
    rivals: tuple[Convention, ...] = ()  # which the evidence does not rule out

    @property
    def network(self) -> Network:
        names = describe(list(self.candidate.variables))
        if self.convention.units == "ReLU":
            raise InputError(
                f"{names} read digits best with ReLU hidden units, which are not supported. "
                "Train the network with sigmoid or tanh units."
            )
        layers = _for_our_digits(self.candidate.thetas, self.convention)
        if self.convention.units == "tanh":  # tanh(z) = 2 g(2z) - 1
            hidden, bias, weights = layers[0], layers[1][:, 0], layers[1][:, 1:]
            layers = [2 * hidden, np.column_stack([bias - weights.sum(axis=1), 2 * weights])]
        if not self.convention.labels_from_zero:
            layers[-1] = np.roll(layers[-1], 1, axis=0)
        return Network(tuple(layers))

    @property
    def explanation(self) -> str:
        candidate = self.candidate
        side = SIDE if candidate.thetas[0].shape[1] == 1 + FEATURES else MNIST_SIDE
        found = (
            f"Read {describe(list(candidate.variables))}{candidate.layout} as a model for "
            f"{side}x{side} pictures"
        )
        if self.best_accuracy < WORKS:
            return (
                f"{found}, in the course's conventions for want of any sign of its own: in every "
                f"reading that was tried, it reads digits no better than {self.best_accuracy:.0%}. "
                "It may be untrained, or made for other inputs."
            )
        sure, unsure = [], []
        for phrases in zip(
            *(each.phrases for each in (self.convention, *self.rivals)), strict=True
        ):
            used, *others = dict.fromkeys(phrases)
            if others:
                unsure.append(f" Its score cannot tell {used} (used) from {' or '.join(others)}.")
            else:
                sure.append(used)
        return f"{found}: {', '.join(sure)}.{''.join(unsure)}"


def best_reading(candidates: list[Candidate]) -> Reading:
    """The most usual reading, unless another clearly does better."""
    trials = [trial for candidate in candidates for trial in _trials(candidate)]
    best = max(trials, key=lambda trial: trial.accuracy)
    if best.accuracy < WORKS:
        return Reading(trials[0].candidate, trials[0].convention, best.accuracy)
    near = [
        trial
        for trial in trials
        if trial.candidate is best.candidate and trial.accuracy >= best.accuracy - NEAR_BEST
    ]
    chosen = near[0]
    for trial in near:
        if trial.beats(chosen):
            chosen = trial
    rivals = tuple(trial.convention for trial in near if not chosen.beats(trial))
    return Reading(chosen.candidate, chosen.convention, best.accuracy, rivals)


def _for_our_digits(thetas: tuple[Matrix, ...], convention: Convention) -> list[Matrix]:
    """The same layers for the course's X. Reordering, scaling and enlarging are all linear."""
    layers = [np.roll(theta.astype(float), int(convention.bias_last), axis=1) for theta in thetas]
    bias, pictures = layers[0][:, 0], to_pictures(layers[0][:, 1:])
    paper, ink = INPUTS[convention.inputs]
    bias = bias + paper * pictures.sum(axis=(1, 2))
    if convention.by_rows:
        pictures = pictures.mT
    if pictures.shape[1] == MNIST_SIDE:
        pictures = _enlarging().T @ pictures @ _enlarging()
    layers[0] = np.column_stack([bias, (ink - paper) * to_rows(pictures)])
    return layers


def _trials(candidate: Candidate) -> Iterator[Trial]:
    X, y = _labelled_digits()
    for bias_last, inputs, by_rows in product((False, True), INPUTS, (False, True)):
        convention = Convention(bias_last, inputs, by_rows, "", labels_from_zero=False)
        first, *output = _for_our_digits(candidate.thetas, convention)
        z1 = scores(first, X)
        for units in UNITS if output else [""]:
            z = scores(output[0], UNITS[units](z1)) if output else z1
            chances, answers = softmax(z), z.argmax(axis=1)
            # Its outputs may have been sigmoids or a softmax. Each digit is a tenth of the sample.
            slope = min(np.abs(h.mean(axis=0) - 1 / DIGITS).sum() for h in (sigmoid(z), chances))
            for from_zero, right in ((False, (y - 1) % DIGITS), (True, y)):
                cost = -np.log(chances[np.arange(len(y)), right] + np.finfo(float).tiny).mean()
                tried = convention._replace(units=units, labels_from_zero=from_zero)
                yield Trial(candidate, tried, float(np.mean(answers == right)), cost, slope)


@cache
def _labelled_digits() -> tuple[Matrix, Labels]:
    sample = load_digits()[::5]
    return sample.X, sample.labels


@cache
def _enlarging() -> Matrix:
    """(28, 20): bilinear interpolation."""
    centres = (np.arange(MNIST_SIDE) + 0.5) * SIDE / MNIST_SIDE - 0.5
    return np.column_stack([np.interp(centres, np.arange(SIDE), pixel) for pixel in np.eye(SIDE)])
