"""The second chapter's charts: learning curves, activations, and a race between them."""

from collections.abc import Mapping, Sequence

import numpy as np

from ..activations import ACTIVATIONS
from ..arrays import Vector
from ..experiments.learning_curves import COUNTS, Errors
from ..experiments.runs import Run
from . import panels, svg
from .axes import Axes, Scale

KINDS = ("against", "for")


def learning_curve(curve: Sequence[Errors], caption: str) -> str:
    """As far as `curve` goes."""
    axes = Axes(Scale([100, 1_000, 5_000], ",", log=True), Scale([0, 0.25, 0.5], ".0%"), 290)
    counts, parts = COUNTS[: len(curve)], []
    lines = {
        "new digits": [each.validation for each in curve],
        "its own": [each.training for each in curve],
    }
    for kind, (name, errors) in zip(KINDS, lines.items(), strict=True):
        parts += [axes.curve(counts, errors, kind), axes.dot((counts[-1], errors[-1]), kind, 5)]
        above = max(errors[-2:])  # clear of the stretch of the curve that the name spans
        parts.append(axes.label((counts[-1], above), name, f"end {kind}", rise=12))
    return axes.panel(caption, *parts, note="error against the number of examples")


def race(runs: Mapping[str, Run], accuracies: Mapping[str, Sequence[float]], caption: str) -> str:
    last = max(run[-1].step for run in runs.values())
    axes, parts = Axes(Scale([0, last // 2, last]), Scale([0, 0.5, 1], ".0%"), 300), []
    for kind, (name, run) in zip(KINDS, runs.items(), strict=True):
        parts.append(axes.curve([moment.step for moment in run], accuracies[name], kind))
        parts.append(axes.label((last, accuracies[name][-1]), name, f"end {kind}", rise=-16))
    return axes.panel(caption, *parts, note="new digits read rightly, by step")


def activation(name: str, z: Vector, caption: str, note: str) -> str:
    """Its curve, with a dot for each of a layer's units."""
    g, zs = ACTIVATIONS[name].g, np.linspace(-6, 6, 49)
    axes = Axes(Scale([-6, 0, 6]), Scale([0, 1] if name == "sigmoid" else [0, 3, 6]), 240)
    dots = [axes.dot(point, "for", 4) for point in zip(z, g(z), strict=True)]
    return axes.panel(caption, axes.curve(zs, g(zs)), *dots, note=note)


def ten_scores(scores: Vector, caption: str) -> str:
    step, parts = panels.HEIGHT / len(scores), []
    for digit, score in enumerate(scores):
        top, kind = digit * step, "for" if score == scores.max() else "muted"
        parts.append(svg.text(8, top + step / 2, digit, "bold"))
        parts.append(svg.rect(22, top + 4, 2 + 120 * score, step - 8, f"{kind} eased", rx=2))
    return panels.panel(150, caption, *parts, note=f"they add up to {scores.sum():.2f}")
