"""How well a model reads: accuracy, its uncertainty, and which digits go wrong."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from .arrays import DIGITS, Labels, Vector, as_labels, read_only
from .digits import Digits
from .errors import InputError
from .model import Model

Z_95 = 1.959964  # 95% of a normal distribution lies within this many standard deviations


@dataclass(frozen=True, eq=False)
class Score:
    truth: Labels
    predicted: Labels

    @cached_property
    def confusion(self) -> Labels:
        """(10, 10): how many of the row's digit were read as the column's."""
        cells = np.bincount(DIGITS * self.truth + self.predicted, minlength=DIGITS**2)
        return read_only(cells.reshape(DIGITS, DIGITS))

    @property
    def accuracy(self) -> float:
        return float(self.confusion.trace() / len(self.truth))

    @property
    def interval(self) -> tuple[float, float]:
        """Wilson's 95% interval for the accuracy."""
        p, share = self.accuracy, Z_95**2 / len(self.truth)
        spread = (share * p * (1 - p) + share**2 / 4) ** 0.5
        return (p + share / 2 - spread) / (1 + share), (p + share / 2 + spread) / (1 + share)

    @property
    def per_digit(self) -> Vector:
        """Accuracy on each digit, NaN where the set has none of it."""
        with np.errstate(invalid="ignore"):
            return self.confusion.diagonal() / self.confusion.sum(axis=1)

    def examples(self, truth: int, predicted: int) -> Labels:
        """Which examples fall in one cell of the confusion matrix."""
        return np.flatnonzero((self.truth == truth) & (self.predicted == predicted))

    def disagreements(self, other: "Score") -> Labels:
        return np.flatnonzero(self.predicted != other.predicted)

    def right_where_wrong(self, other: "Score") -> int:
        """How many examples this model reads rightly and the other does not."""
        return int(np.sum((self.predicted == self.truth) & (other.predicted != other.truth)))


def predict(model: Model, digits: Digits) -> Labels:
    if not isinstance(model, Model):
        raise InputError(f"Give a model, such as fit.model, not a {type(model).__name__}.")
    if not isinstance(digits, Digits) or not len(digits):
        raise InputError("Give one or more Digits, such as core.load_digits() returns.")
    return read_only(digits.in_batches(model.predict))


def evaluate(model: Model, digits: Digits) -> Score:
    predicted = predict(model, digits)
    return Score(digits.labels, as_labels(predicted, len(digits)))
