"""A training run as frames: the weights, a sheet of digits being read, and the cost."""

from dataclasses import dataclass

import numpy as np

from ..arrays import Vector
from ..digits import Digits
from ..experiments.runs import Run
from ..network import Network
from . import panels, svg
from .axes import Axes, Scale

COLUMNS = 6  # of the sheet, which is square
YOURS = 96  # the side of the visitor's own digit


@dataclass(frozen=True, eq=False)
class Film:
    still: str
    scenes: tuple[tuple[str, ...], ...]  # each frame's panels
    labels: tuple[str, ...]
    models: tuple[Network, ...]

    def frames(self, x: Vector | None = None, name: str = "") -> list[str]:
        """With one more digit to follow, if it is given."""
        if x is None:
            return [panels.row(*scene) for scene in self.scenes]
        ink = panels.ink(x, 0, 10, YOURS)
        frames = []
        for scene, model in zip(self.scenes, self.models, strict=True):
            answer = model.predict(x)[0] if model.thetas[-1].any() else "?"
            figure = svg.text(YOURS / 2, 175, answer, "answer")
            frames.append(panels.row(*scene, panels.panel(YOURS, name, ink, figure)))
        return frames


def film(run: Run, unseen: Digits, unit: str = "Step") -> Film:
    """`unseen` are digits that it does not train on. The sheet shows the first of them."""
    shown = unseen[: COLUMNS**2]
    steps, costs = np.array([(moment.step, moment.cost) for moment in run]).T
    axes = Axes(Scale([0, max(steps[-1], 1)]), _cost_scale(costs), 290)
    # One scale throughout, so that the weights are seen to grow.
    reach = float(np.quantile(np.abs(run[-1].model.thetas[0][:, 1:]), 0.99))
    is_deep = len(run[0].model.thetas) > 1
    scenes = []
    for index, moment in enumerate(run):
        read = moment.model.predict(unseen.X)
        right = np.mean(read == unseen.labels)
        sheet = svg.tag("use", href="#sheet") + panels.marks(
            shown.labels, read[: len(shown)], COLUMNS
        )
        scenes.append(
            (
                panels.templates(
                    moment.model.thetas[0],
                    "The hidden units' weights" if is_deep else "The ten classifiers' weights",
                    "blue for, orange against",
                    reach,
                    hidden=is_deep,
                ),
                panels.panel(
                    panels.HEIGHT,
                    "Orange is misread",
                    sheet,
                    note=f"{right:.0%} of {len(unseen):,} new digits right",
                ),
                axes.panel(
                    f"Cost J = {moment.cost:.3g}",
                    axes.curve(steps, costs, "ahead"),
                    axes.curve(steps[: index + 1], costs[: index + 1], "for"),
                    axes.dot((moment.step, moment.cost)),
                    note=f"by {unit.lower()}",
                ),
            )
        )
    return Film(
        svg.definitions(svg.tag("g", panels.sheet(shown.X, COLUMNS), id="sheet")),
        tuple(scenes),
        tuple(f"{unit} {moment.step} of {run[-1].step}" for moment in run),
        tuple(moment.model for moment in run),
    )


def _cost_scale(costs: Vector) -> Scale:
    top = float(np.ceil(costs.max()))
    if top <= 10:
        return Scale([0, top / 2, top])
    return Scale([0.1, 10.0 ** np.ceil(np.log10(top))], log=True)
