"""Charts with the iteration along the bottom."""

from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import ArrayLike

from .axes import Axes, Scale, accuracy_scale
from .by_lambda import KINDS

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


def accuracies(curves: Mapping[str, Sequence[float]], iterations: int) -> str:
    scale = accuracy_scale(min(map(min, curves.values())))
    axes, parts = Axes(_iterations(1, iterations), scale, WIDTH), []
    for place, (name, curve) in enumerate(curves.items()):
        kind = "faint" if name == "Training" else KINDS[name]
        corner = (axes.x.ticks[-1], scale.ticks[0])
        parts += [
            axes.curve(_steps(len(curve)), curve, KINDS[name]),
            axes.dot((len(curve), curve[-1]), KINDS[name], 5),
            axes.label(corner, f"{name} {curve[-1]:.0%}", f"end {kind}", rise=32 - 18 * place),
        ]
    return axes.panel("Digits read rightly", *parts, note="by iteration")


def _iterations(done: int, planned: int) -> Scale:
    return Scale([0, max(done, planned)])


def _steps(count: int) -> ArrayLike:
    return np.arange(1, count + 1)
