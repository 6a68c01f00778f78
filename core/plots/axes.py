"""A chart that fills one panel."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import Matrix
from . import panels, svg

LEFT, TOP, RIGHT, BOTTOM = 42, 10, 10, 24  # margins for the ticks' labels


@dataclass(frozen=True)
class Scale:
    """Runs from the first tick to the last."""

    ticks: Sequence[float]
    format: str = "g"
    log: bool = False
    open_ended: bool = False

    def share(self, values: ArrayLike) -> Matrix:
        """How far along each value lies. Unless open-ended, it holds them between its ends."""
        ends = np.array([self.ticks[0], self.ticks[-1]], float)
        held = np.asarray(values, float) if self.open_ended else np.clip(values, ends[0], ends[1])
        if self.log:
            held, ends = np.log(held), np.log(ends)
        return (held - ends[0]) / (ends[1] - ends[0])

    def value(self, share: float) -> float:
        return self.ticks[0] + share * (self.ticks[-1] - self.ticks[0])


def accuracy_scale(lowest: float) -> Scale:
    """Up to 100%, from the nearest round figure that leaves nothing out."""
    step = next(step for step in (0.01, 0.03, 0.05, 0.1, 0.25) if 1 - 4 * step <= lowest)
    return Scale([1 - step * count for count in (4, 3, 2, 1, 0)], ".0%")


@dataclass(frozen=True)
class Axes:
    x: Scale
    y: Scale
    width: float = 320

    @property
    def area(self) -> tuple[float, float, float, float]:
        """Left, top, width and height."""
        return LEFT, TOP, self.width - LEFT - RIGHT, panels.HEIGHT - TOP - BOTTOM

    def at(self, xs: ArrayLike, ys: ArrayLike) -> Matrix:
        left, top, width, height = self.area
        across, down = left + width * self.x.share(xs), top + height * (1 - self.y.share(ys))
        return np.column_stack([across, down])

    def curve(self, xs: ArrayLike, ys: ArrayLike, kind: str = "") -> str:
        return svg.line(self.at(xs, ys), f"curve {kind}")

    def dot(self, point: svg.Point, kind: str = "for", radius: float = 7) -> str:
        return svg.dot(self.at(point[0], point[1])[0], radius, f"{kind} eased")

    def label(self, point: svg.Point, words: str, kind: str = "", rise: float = 0) -> str:
        across, down = self.at(point[0], point[1])[0]
        return svg.text(across, down - rise, words, f"halo {kind}")

    def handle(self, name: str) -> str:
        """Lets the pointer be dragged over the chart."""
        return svg.rect(*self.area, "handle", data_drag=name)

    def panel(self, caption: str, *parts: str, note: str = "") -> str:
        return panels.panel(self.width, caption, self._frame(), *parts, note=note)

    def _frame(self) -> str:
        left, top, width, height = self.area
        parts = []
        for tick in self.y.ticks:
            y = top + height * (1 - float(self.y.share(tick)))
            parts.append(svg.rect(left, y, width, 1, "track"))
            parts.append(svg.text(left - 6, y, f"{tick:{self.y.format}}", "end tiny faint"))
        for tick in self.x.ticks:
            x = left + width * float(self.x.share(tick))
            parts.append(svg.text(x, top + height + 14, f"{tick:{self.x.format}}", "tiny faint"))
        return svg.tag("g", *parts)
