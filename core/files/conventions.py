"""Working out how someone's weights expect their inputs, by trying each way on labelled digits."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache
from itertools import groupby, product
from typing import Literal, NamedTuple

import numpy as np

from ..activations import ACTIVATIONS, usual_output
from ..arrays import DIGITS, Labels, Matrix
from ..digits import load_digits
from ..logistic import scores, sigmoid, softmax
from ..network import Network, forward
from ..pixels import FEATURES, MNIST_SIDE, SIDE, to_pictures, to_rows
from .formats import notes
from .formats.notes import Notes
from .formats.variables import Variable, describe

WORKS = 0.5  # a model that reads fewer digits than this gives no sign of its conventions
NEAR_BEST = 0.02  # in accuracy: a wrong scale or hidden unit can come this close, or win by luck
CLEARLY_MORE_RIGHT = 0.005  # five digits of the thousand
CLEARLY_LOWER = 0.9  # a smaller change in a cost or a slope could be the sample's doing
LEVEL = 0.03  # a slope that the sample cannot tell from none
ABOUT_ONE = 1.25  # ten sigmoids, trained as such, seldom add up to more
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
UNITS = ("sigmoid", "tanh", "relu")  # tried where a file does not say


@dataclass(frozen=True, eq=False)
class Candidate:
    variables: tuple[Variable, ...]
    thetas: tuple[Matrix, ...]
    layout: str = ""
    biases: Literal["in a column", "apart", "absent"] = "in a column"  # as the file had them

    @property
    def notes(self) -> Notes:
        """What the file says. Names like scikit-learn's say that the outputs are a softmax."""
        first = self.variables[0]
        return ({notes.OUTPUT: "softmax"} if first.name.startswith("coefs") else {}) | first.notes

    @property
    def is_export(self) -> bool:
        return all(v.notes.get(notes.CONVENTIONS) == notes.COURSE for v in self.variables)

    @property
    def is_whole(self) -> bool:
        """Whether the file vouches that no layer is missing."""
        return notes.KERAS in self.notes or self.notes.get(notes.LAYERS) == str(len(self.thetas))

    @property
    def side(self) -> int:
        return SIDE if self.thetas[0].shape[1] == 1 + FEATURES else MNIST_SIDE


class Convention(NamedTuple):
    bias: str  # first, last, apart or absent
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
            f"bias {self.bias}",
        ]
        units = self.units.replace("relu", "ReLU")
        return [*phrases, f"{units} hidden units"] if self.units else phrases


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
        layers = _for_our_digits(self.candidate.thetas, self.convention)
        if not self.convention.labels_from_zero:
            layers[-1] = np.roll(layers[-1], 1, axis=0)
        stated = self.candidate.notes
        activation = self.convention.units or stated.get(notes.ACTIVATION, "sigmoid")
        network = Network(tuple(layers), activation)
        return replace(network, output=stated.get(notes.OUTPUT) or self._likely_output(network))

    def _likely_output(self, network: Network) -> str:
        totals = network.probabilities(_labelled_digits()[0]).sum(axis=1)
        if self.best_accuracy >= WORKS and np.median(totals) > ABOUT_ONE:
            return "softmax"
        return usual_output(network.activation)

    @property
    def explanation(self) -> str:
        candidate, output = self.candidate, self.network.output
        found = (
            f"Read {describe(list(candidate.variables))}{candidate.layout} as a model for "
            f"{candidate.side}x{candidate.side} pictures"
        )
        if self.best_accuracy < WORKS and not candidate.is_export:
            return (
                f"{found}, in the usual conventions for want of any sign of its own: in every "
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
        if output == "softmax" and notes.OUTPUT in candidate.notes:
            sure.append("a softmax for probabilities")
        elif output == "softmax":
            unsure.append(" A softmax is assumed for its probabilities, which changes no answer.")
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
    shift = int(convention.bias == "last")
    layers = [np.roll(theta.astype(float), shift, axis=1) for theta in thetas]
    bias, pictures = layers[0][:, 0], to_pictures(layers[0][:, 1:])
    paper, ink = INPUTS[convention.inputs]
    bias = bias + paper * pictures.sum(axis=(1, 2))
    if convention.by_rows:
        pictures = pictures.mT
    if pictures.shape[1] == MNIST_SIDE:
        pictures = _enlarging().T @ pictures @ _enlarging()
    layers[0] = np.column_stack([bias, (ink - paper) * to_rows(pictures)])
    return layers


def _conventions(candidate: Candidate) -> list[Convention]:
    """Those that the file leaves open, the most usual for its kind first."""
    stated = candidate.notes.get(notes.ACTIVATION)
    units = [stated] if stated else list(UNITS)
    if len(candidate.thetas) == 1:
        units = [""]
    is_theta = candidate.biases == "in a column"
    biases = ["first", "last"] if is_theta else [candidate.biases]
    by_rows = not is_theta and candidate.side == MNIST_SIDE
    inputs = ["from 0 to 255"] if notes.TAKES_BYTES in candidate.notes else list(INPUTS)
    ways = product(biases, inputs, (by_rows, not by_rows), units, (not is_theta, is_theta))
    conventions = [Convention(*way) for way in ways]
    return conventions[:1] if candidate.is_export else conventions


def _trials(candidate: Candidate) -> Iterator[Trial]:
    X, y = _labelled_digits()
    for _, alike in groupby(_conventions(candidate), lambda each: each[:3]):  # the same first layer
        conventions = list(alike)
        first, *rest = _for_our_digits(candidate.thetas, conventions[0])
        z = z1 = scores(first, X)
        for units, labellings in groupby(conventions, lambda each: each.units):
            if rest:
                g = ACTIVATIONS[units].g
                _a, z = forward(tuple(rest), g(z1), g)
            chances, answers = softmax(z), z.argmax(axis=1)
            # Its outputs may have been sigmoids or a softmax. Each digit is a tenth of the sample.
            slope = min(np.abs(h.mean(axis=0) - 1 / DIGITS).sum() for h in (sigmoid(z), chances))
            for tried in labellings:
                right = y if tried.labels_from_zero else (y - 1) % DIGITS
                cost = -np.log(chances[np.arange(len(y)), right] + np.finfo(float).tiny).mean()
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
