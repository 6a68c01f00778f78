"""Charts with the iteration along the bottom."""

import numpy as np
from numpy.typing import ArrayLike

from .axes import Axes, Scale

WIDTH = 290
STEEP = 100  # a cost that spans more than this factor is drawn on a log scale


def cost(costs: ArrayLike, caption: str, iterations: int = 0) -> str:
    """`iterations` leaves room for those still to come. An overflowed cost is left out."""
    values = np.asarray(costs, float)
    values = values[np.isfinite(values) & (values > 0)]
    if not len(values):
        return ""
    low, high = values.min(), values.max()
    scale = Scale([0, np.ceil(high) / 2, np.ceil(high)])
    if high > STEEP * min(low, 1):
        scale = Scale(10 ** np.r_[np.floor(np.log10(low)), np.ceil(np.log10(high))], log=True)
    axes, steps = Axes(_iterations(len(values), iterations), scale, WIDTH), _steps(len(values))
    return axes.panel(
        caption,
        axes.curve(steps, values, "for"),
        axes.dot((len(values), values[-1]), radius=5),
        note="by iteration, on a log scale" if scale.log else "by iteration",
    )


def _iterations(done: int, planned: int) -> Scale:
    return Scale([0, max(done, planned)])


def _steps(count: int) -> ArrayLike:
    return np.arange(1, count + 1)
