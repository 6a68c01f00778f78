"""Turning someone's table into digits like the course's, and saying what was assumed.

The convolutional network settles what the numbers alone cannot, such as which way up they are.
"""

from dataclasses import dataclass, replace
from typing import Any, Literal

import numpy as np

from ..arrays import DIGITS, Array, Labels, Matrix
from ..digits import Digits
from ..errors import InputError
from ..logistic import softmax
from ..models import bundled
from ..pixels import MNIST_DIGIT_SIDE, MNIST_SIDE, centre_by_mass, resizing_matrix
from .datasets import Table, read_table
from .sources import Source

SAMPLE = 200
USUAL_RANGES = np.array([1, 2, 16, 100, 255, 65_535])
USUAL_FILL = (0.6, 0.85)  # the share of the frame that a digit with MNIST's margin spans
INKED = 0.25


@dataclass(frozen=True)
class Assumptions:
    spare_column: Literal["first", "last"] | None  # the one that is not a pixel
    labelled: bool
    shifted: bool  # label k + 1 is the digit k. Otherwise only 10 is special, and means 0
    by_columns: bool
    paper: float
    ink: float
    reframed: bool

    def __str__(self) -> str:
        labels = f"labels in the {self.spare_column} column" if self.spare_column else "labels"
        labels += " one above their digits" if self.shifted else " as digits (10 means 0)"
        return (
            f"{labels if self.labelled else 'no labels'}, "
            f"pixels by {'columns' if self.by_columns else 'rows'}, "
            f"paper {self.paper:g} and ink {self.ink:g}, "
            f"{'reframed with' if self.reframed else 'already with'} MNIST's margin"
        )


@dataclass(frozen=True, eq=False, kw_only=True)
class ImportedDigits(Digits):
    assumed: Assumptions


def read_digits(*sources: Source, **corrections: Any) -> ImportedDigits:
    """Any field of `Assumptions` may be given, where the guess is wrong."""
    table = read_table(*sources)
    return to_digits(table, replace(assume(table), **corrections))


def to_digits(table: Table, assumed: Assumptions) -> ImportedDigits:
    if assumed.paper == assumed.ink:
        raise InputError("Paper and ink must have different values.")
    pictures, paper, ink = _pictures(table, assumed), assumed.paper, assumed.ink
    if assumed.reframed:
        reframed = np.empty((len(pictures), MNIST_SIDE, MNIST_SIDE), np.uint8)
        for index, picture in enumerate(pictures):
            reframed[index] = np.rint(
                255 * _reframe((picture.astype(float) - paper) / (ink - paper))
            )
        pictures, paper, ink = reframed, 0, 255
    y = _digits(_raw_labels(table, assumed), assumed.shifted) if assumed.labelled else None
    return ImportedDigits(pictures, y, paper, ink, assumed=assumed)


def assume(table: Table) -> Assumptions:
    assumed = Assumptions(_spare_column(table), False, False, False, 0.0, 1.0, False)
    pictures = _pictures(table, assumed)
    paper, ink = _levels(pictures)
    if paper == ink:
        raise InputError(f"Every pixel of {table.origin} is {paper:g}, so there are no digits.")
    picked = np.random.default_rng(0).permutation(len(pictures))[:SAMPLE]
    inked = (pictures[picked].astype(float) - paper) / (ink - paper) > INKED
    fill = np.median([max(_crop(picture).shape) for picture in inked]) / table.side
    assumed = replace(
        assumed, paper=paper, ink=ink, reframed=not USUAL_FILL[0] <= fill <= USUAL_FILL[1]
    )

    sample = Table(table.rows[picked], None, table.origin)
    ways = [replace(assumed, by_columns=by_columns) for by_columns in (False, True)]
    chances = [softmax(bundled.convnet().scores(to_digits(sample, way).X)) for way in ways]
    upright = int(np.argmax([each[:, :DIGITS].max(axis=1).mean() for each in chances]))
    assumed, read = ways[upright], chances[upright][:, :DIGITS].argmax(axis=1)
    if table.labels is None and not table.has_spare_column:
        return assumed

    labels = _raw_labels(table, assumed)
    as_digits, as_shifted = (
        np.mean(labels[picked] % 10 == read),
        np.mean(labels[picked] == read + 1),
    )
    is_bias_column = table.labels is None and (labels == 1).all() and as_digits < 0.9
    shifted = bool(labels.min() >= 1 and as_shifted > max(as_digits, 0.5))
    return replace(assumed, labelled=not is_bias_column, shifted=shifted and not is_bias_column)


def _spare_column(table: Table) -> Literal["first", "last"] | None:
    """The end that looks more like labels and less like a corner of the picture."""
    if not table.has_spare_column:
        for end, beside in table.rows[:, [0, 1, -1, -2]].T.reshape(2, 2, -1):
            if np.isin(end, range(11)).all() and len(np.unique(end)) > 4 and not np.ptp(beside):
                raise InputError(
                    f"{table.origin} seems to have a column of labels, which leaves one pixel too "
                    "few for a square picture. Is a column missing?"
                )
        return None
    inner = table.rows[:, [1, -2]].astype(float)
    ends = table.rows[:, [0, -1]].astype(float)
    is_label = np.isin(ends, range(11)).mean(axis=0)
    stands_out = (ends != np.median(inner)).mean(axis=0)
    first, last = is_label + stands_out
    return "first" if first >= last else "last"


def _pictures(table: Table, assumed: Assumptions) -> Array:
    if table.has_spare_column != bool(assumed.spare_column):
        raise InputError(f"Rows of {table.rows.shape[1]} values do not fit that label column.")
    start = int(assumed.spare_column == "first")
    pictures = table.rows[:, start : start + table.side**2].reshape(-1, table.side, table.side)
    return pictures.mT if assumed.by_columns else pictures


def _levels(pictures: Array) -> tuple[float, float]:
    """Paper is what the corners hold. Ink is the far extreme, rounded to a usual range."""
    paper = float(np.median(pictures[:, [0, 0, -1, -1], [0, -1, 0, -1]]))
    reach = max(float(pictures.max()) - paper, float(pictures.min()) - paper, key=abs)
    usual = USUAL_RANGES[(abs(reach) > 0.8 * USUAL_RANGES) & (abs(reach) < 1.25 * USUAL_RANGES)]
    return paper, paper + (float(np.sign(reach) * usual[0]) if usual.size else reach)


def _raw_labels(table: Table, assumed: Assumptions) -> Array:
    if table.labels is not None:
        return table.labels
    if not assumed.spare_column:
        raise InputError(f"{table.origin} has no column to spare for labels.")
    return table.rows[:, 0 if assumed.spare_column == "first" else -1]


def _digits(labels: Array, shifted: bool) -> Labels:
    allowed = range(1, 11) if shifted or (labels == 10).any() else range(10)
    if not (valid := np.isin(labels, allowed)).all():
        row = int(valid.argmin())
        raise InputError(
            f"Labels must all be 0 to 9 or all be 1 to 10, but they run from {labels.min():g} to "
            f"{labels.max():g}, and picture {row + 1:,} has {labels[row]:g}."
        )
    return (labels.astype(int) - shifted) % 10


def _crop(picture: Array) -> Array:
    inked = picture > INKED
    rows, columns = np.flatnonzero(inked.any(axis=1)), np.flatnonzero(inked.any(axis=0))
    return picture[rows[0] : rows[-1] + 1, columns[0] : columns[-1] + 1] if rows.size else picture


def _reframe(picture: Matrix) -> Matrix:
    digit = _crop(picture)
    scale = MNIST_DIGIT_SIDE / max(digit.shape)
    down, across = (resizing_matrix(size, max(1, round(size * scale))) for size in digit.shape)
    return centre_by_mass((down @ digit @ across.T).clip(0, 1))
