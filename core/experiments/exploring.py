"""Picking digits to look at, and small sums about them that the pages show."""

from collections.abc import Sequence

import numpy as np

from ..arrays import DIGITS, Labels, Matrix
from ..digits import Digits
from ..pixels import FEATURES

AVERAGED = 500  # examples of each digit, at most


def shuffled(digits: Digits, seed: int, count: int, only: int | None = None) -> Labels:
    """Indices of `count` random examples, of one digit or of all."""
    pool = np.arange(len(digits)) if only is None else np.flatnonzero(digits.labels == only)
    return np.random.default_rng(seed).choice(pool, min(count, len(pool)), replace=False)


def averages(digits: Digits) -> Matrix:
    """(10, 400): each digit's mean picture, blank where the set has none."""
    each = [digits[np.flatnonzero(digits.labels == k)[:AVERAGED]] for k in range(DIGITS)]
    return np.array([some.X.mean(axis=0) if len(some) else np.zeros(FEATURES) for some in each])


def best_lambda(lams: Sequence[float], accuracies: Sequence[float]) -> float:
    return lams[int(np.argmax(accuracies))]
