"""Digits that draw themselves, for a pad that no one has touched yet."""

from collections.abc import Iterator

import numpy as np
from scipy.interpolate import make_interp_spline

from ..arrays import Matrix

# Points that the pen passes through, in a square of side 100.
PATHS = (
    [(33, 24), (50, 14), (66, 24), (62, 40), (48, 48), (64, 54), (68, 72), (50, 86), (30, 76)],
    [(62, 14), (44, 30), (34, 58), (42, 83), (62, 80), (66, 60), (50, 53), (36, 66)],
    [(32, 30), (46, 15), (64, 22), (62, 44), (44, 68), (30, 82), (48, 80), (72, 82)],
)
MOMENTS = 18  # of each digit, which is about a second's drawing
POINTS_A_MOMENT = 4


def stroke(width: float, height: float, which: int = 0) -> Matrix:
    """One of the digits, on a pad of this size."""
    curve = make_interp_spline(np.linspace(0, 1, len(PATHS[which])), PATHS[which])
    points = curve(np.linspace(0, 1, MOMENTS * POINTS_A_MOMENT)) * height / 100
    return points + np.array([(width - height) / 2, 0])


def moments(width: float, height: float) -> Iterator[tuple[Matrix, bool]]:
    """Each digit's stroke so far, and whether it is finished."""
    for which in range(len(PATHS)):
        whole = stroke(width, height, which)
        for moment in range(1, MOMENTS + 1):
            yield whole[: moment * POINTS_A_MOMENT], moment == MOMENTS
