"""Backpropagated slopes against measured ones."""

import numpy as np

from ..backprop import GradientCheck
from .axes import Axes, Scale

PASSES = 1e-6  # a relative difference; right code gives about 1e-9, and a bug over 1e-3


def passes(check: GradientCheck) -> bool:
    return check.difference < PASSES


def scatter(check: GradientCheck, name: str) -> str:
    """One dot for each weight. Where the two agree, it lies on the diagonal."""
    largest = max(np.abs(check.numerical).max(), np.abs(check.backpropagated).max())
    reach = float(np.ceil(10 * largest) / 10)
    axes = Axes(Scale([-reach, 0, reach]), Scale([-reach, 0, reach]), 300)
    if passes(check):
        kind, verdict = "for", f"passes: off by {check.difference:.0e}"
    else:
        kind, verdict = "against", f"fails: off by {check.difference:.2g}"
    return axes.panel(
        f"{name} {verdict}",
        axes.curve([-reach, reach], [-reach, reach], "muted thin"),
        *(
            axes.dot(pair, kind, 4)
            for pair in zip(check.numerical, check.backpropagated, strict=True)
        ),
        note="backpropagated ↑ against measured →",
    )


def nudge() -> str:
    """How a slope is measured, on a made-up cost."""
    axes, thetas = Axes(Scale([-2, 2]), Scale([0, 5]), 280), np.linspace(-2, 2, 41)
    ends = np.array([0.2, 1.4])
    costs = 0.6 + ends**2
    return axes.panel(
        "Nudge a weight both ways",
        axes.curve(thetas, 0.6 + thetas**2),
        axes.curve(ends, costs, "for"),
        *(axes.dot(point) for point in zip(ends, costs, strict=True)),
        axes.label((ends[0] + 0.45, costs[0]), "θ − ε", rise=-14),
        axes.label((ends[1] - 0.4, costs[1]), "θ + ε", rise=16),
        note="a sketch: rise over run is the slope",
    )
