"""A class's handwriting: as a set of digits, and as more to train on."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import Array, Labels
from ..digits import Digits
from ..errors import InputError
from ..evaluation import Score
from ..handwriting.ink import join, to_picture
from ..handwriting.strokes import stroke_inks
from ..solvers.minibatch import train_network

FOLDS = 4
WEIGHT = 1_000  # the class's digits are repeated up to this many, or 5,000 others would drown them
MAX_REPEATS = 10


def picture(strokes: Iterable[ArrayLike]) -> Array:
    """All the strokes as one digit, in MNIST's frame and bytes."""

    return np.rint(255 * to_picture(join(stroke_inks(strokes)))).astype(np.uint8)


def as_digits(pictures: list[Array], labels: list[int]) -> Digits:
    return Digits(np.array(pictures), np.array(labels)).unpacked()


@dataclass(frozen=True, eq=False)
class Retrained:
    before: Score
    after: Score
    folds: int


def folds(writers: ArrayLike) -> Labels:
    """Each digit's fold. All of one writer's are in the same."""
    names, which = np.unique(writers, return_inverse=True)
    if len(names) < 2:
        raise InputError("It takes two students: one to learn from, and one to be tested on.")
    return which % FOLDS


def retrain(course: Digits, written: Digits, writers: ArrayLike) -> Retrained:
    """Every digit is read by a network that saw nothing from its writer."""
    fold = folds(writers)
    after = np.empty(len(written), int)
    for held_out in np.unique(fold):
        added = np.flatnonzero(fold != held_out)
        added = np.tile(added, np.clip(WEIGHT // len(added), 1, MAX_REPEATS))
        X = np.vstack([course.X, written.X[added]], dtype=np.float32)
        model = train_network(X, np.r_[course.labels, written.labels[added]]).model
        after[fold == held_out] = model.predict(written.X[fold == held_out])
    before = train_network(course.X, course.labels).model.predict(written.X)
    return Retrained(Score(written.labels, before), Score(written.labels, after), fold.max() + 1)
