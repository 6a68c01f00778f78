"""An error on its way back through a network with one hidden layer."""

import numpy as np

from ..experiments.blame import Blame, share_passed_back
from . import svg
from .axes import Axes, Scale
from .diagram import Diagram


def most_blamed(blame: Blame) -> int:
    return int(np.abs(blame.delta(1)).argmax())


def signed(error: float) -> str:
    return f"{error:+.2f}".replace("-", "−")


def picture(diagram: Diagram, blame: Blame, digit: int, reached: int) -> str:
    """`reached` is the layer that the error has got back to: 2, then 1, then the pixels' 0.

    Blue should rise and orange should fall, so every colour is that of minus the error.
    """
    errors, hidden, unit = blame.delta(2), blame.delta(1), most_blamed(blame)
    glow = np.abs(hidden) / np.abs(hidden).max() if reached < 2 else np.zeros_like(hidden)
    carried = diagram.model.thetas[1][:, 1:] * errors[:, None]
    wires = diagram.connections(2, -carried, np.full_like(carried, reached == 1))
    numbers = [
        svg.text(
            x + 2 * diagram.radius + diagram.layout.bar * abs(error),
            y,
            signed(error),
            "start tiny",
        )
        for (x, y), error in zip(diagram.places[2], errors, strict=True)
        if abs(error) > 0.05 and diagram.layout.width > 400
    ]
    return diagram.document(
        "The error flowing backwards",
        diagram.fan(glow if reached == 0 else 0 * glow),
        svg.tag("g", wires, kind="flowing" if reached == 1 else None),
        diagram.pixels(blame.a[0], -blame.gradients[0][unit, 1:] if reached == 0 else None),
        diagram.units(1, glow, unit if reached == 0 else None),
        diagram.outputs(-errors, digit),
        svg.tag("g", *numbers),
        diagram.answer(digit, "the target", "faint"),
    )


def blame_by_firing(blame: Blame) -> str:
    """Each hidden unit's error against how hard it fired, and the slope that shapes them."""
    errors = np.abs(blame.delta(1))
    axes = Axes(Scale([0, 0.5, 1]), Scale([0, float(np.ceil(10 * errors.max()) / 10)]), 380)
    dots = [axes.dot(point, "for", 5) for point in zip(blame.a[1], errors, strict=True)]
    return axes.panel(
        "The size of each hidden unit's error", *dots, note="against how hard it fired"
    )


def slope_by_firing() -> str:
    a, axes = np.linspace(0, 1, 41), Axes(Scale([0, 0.5, 1]), Scale([0, 0.25]), 380)
    curve = axes.curve(a, share_passed_back(a), "for")
    return axes.panel(
        "The sigmoid's slope, a (1 − a)", curve, note="by which each error is multiplied"
    )
