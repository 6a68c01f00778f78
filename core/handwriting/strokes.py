"""Reading pen strokes."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import Matrix
from ..errors import InputError
from .ink import Ink
from .reading import Reading, read_marks

MAX_STROKES = 500  # a canvas full of digits has under 200
MAX_POINTS = 200_000  # nearly an hour of drawing, at 60 points a second
MAX_COORDINATE = 1e100  # its square is still finite
POINTS_PER_SIZE = 80  # finer than the pixels that a digit is drawn on
MAX_POINTS_PER_STROKE = 4_000  # only a scribble is longer, and it needs no more detail
DOT = 5.0  # in the coordinates' own units, taken to be pixels
DOT_SHARE = 0.05  # coordinates that all lie near zero are not pixels, so a dot is in proportion


def read_strokes(strokes: Iterable[ArrayLike], pen: float = 0) -> Reading:
    """Strokes are lists of (x, y), y downwards. A mark no larger than the `pen` is a dot."""
    marks = stroke_inks(strokes)
    reach = max((float(np.abs(mark.points).max()) for mark in marks), default=0)
    return read_marks(marks, dot=max(pen, min(DOT, DOT_SHARE * reach)), specks=marks)


def stroke_inks(strokes: Iterable[ArrayLike]) -> list[Ink]:
    """One piece of ink for each stroke that has any points."""
    try:
        lines = [np.asarray(stroke, float) for stroke in strokes]
    except (TypeError, ValueError) as error:
        raise InputError("Strokes must be lists of (x, y) points.") from error
    lines = [line for line in lines if line.size]
    if any(line.shape[1:] != (2,) or not (abs(line) < MAX_COORDINATE).all() for line in lines):
        raise InputError("Strokes must be lists of (x, y) points, all finite numbers.")
    if len(lines) > MAX_STROKES or sum(map(len, lines)) > MAX_POINTS:
        raise InputError(f"A drawing may have {MAX_STROKES} strokes and {MAX_POINTS:,} points.")
    return [Ink(_evenly_spaced(line)) for line in lines]


def _evenly_spaced(line: Matrix) -> Matrix:
    travelled = np.r_[0, np.hypot(*np.diff(line, axis=0).T).cumsum()]
    if not travelled[-1]:
        return line[:1]
    count = min(POINTS_PER_SIZE * travelled[-1] / np.ptp(line, axis=0).max(), MAX_POINTS_PER_STROKE)
    stops = np.linspace(0, travelled[-1], round(count) + 1)
    return np.column_stack([np.interp(stops, travelled, axis) for axis in line.T])
