"""Two weights seen three ways: as a boundary, as a ball on the cost's contours, and over time."""

import numpy as np
from contourpy import contour_generator

from ..arrays import Matrix, Vector
from ..experiments.downhill import NO, STEPS, YES, TwoFeatures
from . import svg
from .axes import Axes, Scale

FEATURE, WEIGHT = Scale([-3, 0, 3]), Scale([-6, 0, 6], open_ended=True)
DIGITS, COSTS = Axes(FEATURE, FEATURE, 258), Axes(WEIGHT, WEIGHT, 258)
OVER_TIME = Axes(Scale([0, STEPS // 2, STEPS]), Scale([0, 1, 2, 3]), 300)
ARROW = 0.45  # θ is drawn among the digits at this share of its length
CONTOURS = 11


def still(problem: TwoFeatures) -> str:
    dots = [
        svg.dot(point, 2.8, "for" if is_yes else "against", opacity=0.8)
        for point, is_yes in zip(DIGITS.at(*problem.X.T), problem.y, strict=True)
    ]
    box = svg.tag("clipPath", svg.rect(*DIGITS.area, "card"), id="area")
    return svg.definitions(box, svg.tag("g", *dots, id="dots"), _contours(problem))


def dragged_to(handle: str, across: float, down: float) -> Vector:
    """The weights that a drag on either chart asks for."""
    if handle == "ball":
        return np.array([WEIGHT.value(across), WEIGHT.value(1 - down)])
    return np.array([FEATURE.value(across), FEATURE.value(1 - down)]) / ARROW


def boundary(problem: TwoFeatures, theta: Vector, x: Vector, name: str) -> str:
    centre, tip = DIGITS.at([0, ARROW * theta[0]], [0, ARROW * theta[1]])
    ahead = 400 * np.array([theta[0], -theta[1]]) / (np.hypot(*theta) + 1e-9)
    along = np.array([-ahead[1], ahead[0]])
    yes_side = centre + np.array([along, -along, ahead - along, ahead + along])
    edge = svg.line(yes_side, "region") + svg.line(yes_side[:2], "curve")
    place = problem.place(x)
    return DIGITS.panel(
        f"Boundary: {problem.share_right(theta):.0%} right",
        svg.tag("g", edge, clip_path="url(#area)"),
        svg.tag("use", href="#dots"),
        DIGITS.label((-2.7, -2.6), f"{NO}s", "start against"),
        DIGITS.label((2.7, 2.6), f"{YES}s", "end for"),
        DIGITS.dot(place, "third", 5),
        DIGITS.label(place, name, "third tiny", rise=13),
        svg.line(np.array([centre, tip]), "curve thin"),
        svg.dot(tip, 8, "plain"),
        DIGITS.handle("arrow"),
        note="ink at lower left → and upper left ↑",
    )


def ball(thetas: Matrix, other: Matrix | None = None) -> str:
    """The way so far, beside the whole of another run's."""
    ways = [COSTS.curve(thetas[:, 0], thetas[:, 1], "for"), COSTS.dot(thetas[-1], "plain", 8)]
    if other is not None:
        ways.insert(0, COSTS.curve(other[:, 0], other[:, 1], "against thin"))
    return COSTS.panel(
        "A map of the cost",
        svg.tag("use", href="#contours"),
        svg.tag("g", *ways, clip_path="url(#area)"),
        COSTS.handle("ball"),
        note="θ₁ → and θ₂ ↑. Drag either ball",
    )


def over_time(costs: Vector, other: Vector | None = None, other_name: str = "") -> str:
    steps = np.arange(STEPS + 1)
    beside = ""
    if other is not None:
        beside = OVER_TIME.curve(steps, other, "against thin")
        beside += OVER_TIME.label((STEPS, 2.85), other_name, "end against")
    return OVER_TIME.panel(
        f"Cost J = {costs[-1]:.2f}",
        beside,
        OVER_TIME.curve(steps[: len(costs)], costs, "for"),
        OVER_TIME.dot((len(costs) - 1, costs[-1]), "plain", 6),
        note=f"after step {len(costs) - 1}",
    )


def _contours(problem: TwoFeatures) -> str:
    axis = np.linspace(WEIGHT.ticks[0], WEIGHT.ticks[-1], 49)
    costs = np.array([[problem.slope(np.array([a, b]))[0] for a in axis] for b in axis])
    lines = contour_generator(axis, axis, costs)
    heights = costs.min() + np.ptp(costs) * np.linspace(0.06, 0.9, CONTOURS) ** 2
    paths = [
        svg.line(COSTS.at(*np.asarray(part).T), "contour")
        for height in heights
        for part in lines.lines(height)
    ]
    return svg.tag("g", svg.rect(*COSTS.area, "card"), *paths, id="contours")
