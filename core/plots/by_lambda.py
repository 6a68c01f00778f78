"""Charts with λ along the bottom."""

from collections.abc import Mapping, Sequence

import numpy as np

from ..one_vs_all import LAMBDA_STOPS
from .axes import Axes, Scale, accuracy_scale

LAMBDA = Scale(LAMBDA_STOPS[::4], log=True)
KINDS = {"Training": "muted", "Validation": "against", "Test": "for"}


def accuracies(
    curves: Mapping[str, Sequence[float]],
    lam: float,
    caption: str,
    note: str,
    dots: Mapping[str, float] | None = None,
) -> str:
    """Each curve has a value for each of the stops. `dots` are a model's, on them or not."""
    scale = accuracy_scale(min(0.8, *dots.values())) if dots else Scale([0.8, 0.9, 1], ".0%")
    axes, parts = Axes(LAMBDA, scale), []
    for place, (name, curve) in enumerate(curves.items()):
        parts.append(axes.curve(LAMBDA_STOPS, curve, KINDS[name]))
        if dots is None:
            parts.append(_dot(axes, curve, lam, KINDS[name]))
        elif name in dots:
            parts.append(_dot(axes, [dots[name]] * len(curve), lam, KINDS[name]))
        kind = "faint" if name == "Training" else KINDS[name]
        parts.append(axes.label((LAMBDA_STOPS[-1], 0.99), name, f"end {kind}", rise=-18 * place))
    return axes.panel(caption, *parts, note=note)


def largest_weights(sizes: Sequence[float], lam: float, caption: str) -> str:
    axes = Axes(LAMBDA, Scale([0.01, 0.1, 1, 10, 100], log=True))
    curve = axes.curve(LAMBDA_STOPS, sizes, "for")
    return axes.panel(caption, curve, _dot(axes, sizes, lam, "for"), note="against λ")


def _dot(axes: Axes, curve: Sequence[float], lam: float, kind: str) -> str:
    if not LAMBDA_STOPS[0] <= lam <= LAMBDA_STOPS[-1]:
        return ""
    return axes.dot((lam, np.interp(np.log(lam), np.log(LAMBDA_STOPS), curve)), kind, 6)
