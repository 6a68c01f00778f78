"""From a classifier's score to its probability and its cost, and ten of them side by side."""

from collections.abc import Sequence

import numpy as np

from ..arrays import Matrix, Vector
from ..logistic import log_loss, sigmoid
from . import panels, svg
from .axes import Axes, Scale

Z = Scale([-10, -5, 0, 5, 10])
ZS = np.linspace(-10, 10, 61)
UNDER_PAPER = 0.3  # how strongly a weight shows where there is no ink on it


def a_digit(digit: int) -> str:
    return "an 8" if digit == 8 else f"a {digit}"


def on_the_sigmoid(zs: Sequence[float]) -> str:
    """The last score is the one in force; any before it are shown as they were."""
    axes, z = Axes(Z, Scale([0, 0.5, 1]), 260), zs[-1]
    hs = sigmoid(np.array(zs))
    return axes.panel(
        f"h = {hs[-1]:.2f}",
        axes.curve(ZS, sigmoid(ZS)),
        axes.curve([-10, z, z], [hs[-1], hs[-1], 0], "for thin dashed"),
        axes.dot((z, hs[-1])),
        *(axes.dot((was, h), "muted", 5) for was, h in zip(zs[:-1], hs, strict=False)),
        note="the sigmoid of z",
    )


def cost_of(z: float, digit: int) -> str:
    axes = Axes(Z, Scale([0, 5, 10]), 240)
    yes, no = log_loss(np.array([z, z]), np.array([1, 0]))
    return axes.panel(
        f"Cost: {yes:.2f} if it is {a_digit(digit)}",
        axes.curve(ZS, log_loss(ZS, np.ones_like(ZS)), "for"),
        axes.curve(ZS, log_loss(ZS, np.zeros_like(ZS)), "against"),
        axes.label((-8.5, 9.6), "if yes", "start for"),
        axes.label((8.5, 9.6), "if no", "end against"),
        axes.dot((z, yes)),
        axes.dot((z, no), "against"),
        note=f"and {no:.2f} if it is not",
    )


def ten_opinions(theta: Matrix, x: Vector, h: Vector, winner: int, with_numbers: bool) -> str:
    """Each classifier's weights, brightest under the ink, over a bar for its score."""
    side, step, parts = 84, 98, []
    for digit, weights in enumerate(theta[:, 1:]):
        left, top = digit % 5 * step, digit // 5 * 122
        name = f"{digit}: {h[digit]:.2f}" if with_numbers else f"{a_digit(digit)}?"
        reach = float(np.abs(weights).max())
        parts += [
            panels.tile(weights * (UNDER_PAPER + x), left, top, side, 0.7 * reach),
            svg.rect(left, top + side + 4, side, 9, "track", rx=3),
            svg.rect(left, top + side + 4, side * h[digit], 9, "for eased", rx=3),
            svg.text(
                left + side / 2, top + side + 25, name, "bold" if digit == winner else "faint"
            ),
        ]
    left, top = winner % 5 * step, winner // 5 * 122
    parts.append(svg.rect(left, top, side, side, "picked", rx=4))
    caption = "Ten classifiers, ten scores"
    return panels.panel(4 * step + side, caption, *parts, note="each one's weights, lit by the ink")


def totals(every: Vector, this: float) -> str:
    """How the sum of the ten scores is spread over many digits."""
    counts, edges = np.histogram(every, 30, (0, 3))
    shares = counts / len(every)
    axes = Axes(Scale([0, 1, 2, 3]), Scale([0, np.ceil(10 * shares.max()) / 10], ".0%"), 280)
    lows, highs = axes.at(edges[:-1], 0 * shares), axes.at(edges[1:], shares)
    columns = [
        svg.rect(left, top, right - left - 1, bottom - top, "muted")
        for (left, bottom), (right, top) in zip(lows, highs, strict=True)
    ]
    caption = f"These ten add up to {this:.2f}"
    return axes.panel(
        caption, *columns, axes.dot((this, 0)), note=f"grey: {len(every):,} test digits"
    )
