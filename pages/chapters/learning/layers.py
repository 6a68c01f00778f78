"""Step 8: the convolutional network's layers, under the pen."""

from functools import partial

import streamlit as st

import core
from core.arrays import Labels
from core.experiments import feature_maps
from core.models import bundled, convnet
from core.plots import convolution, panels

from ...server import cache, experiments, sets
from ...server.jobs import Job
from ...server.painting import Frame, Touch
from ...widgets import live, pad, waiting
from ...widgets.links import linked
from ...widgets.prediction import Question
from ..step import Screen, Step
from .filters import SHIFT, choosing


def measuring(model: core.Model | None = None) -> Job[list[float]]:
    return experiments.run(
        feature_maps.steadiness, model or bundled.convnet(), sets.digits("test"), SHIFT
    )


def draw(screen: Screen) -> None:
    shown, steadiness, right = waiting.result(choosing(), "Choosing filters"), "", 0
    if screen.revealed:
        right = screen.controls.slider("Shift right, in pixels", 0, 4, SHIFT, **linked("shift"))
        deep = waiting.result(measuring(), "Shifting")
        [flat] = waiting.result(measuring(cache.network().model), "Shifting")
        shares = {f"Layer {number}": each for number, each in enumerate(deep, 1)}
        steadiness = panels.bars(
            shares,
            f"Alike after a shift of {SHIFT}",
            "correlation, on test digits",
            width=200,
            style=".2f",
        )
        screen.explain(
            int(deep[-1] > deep[0]),
            f"It keeps a correlation of {deep[-1]:.2f}; the small network, {flat:.2f}. Shared "
            "filters find each stroke, pooling blurs where, and it was trained on shifted digits.",
        )
    with st.container(key="stage", horizontal=True, wrap=False):
        pad.draw()
        live.show(partial(_frames, shown, right, steadiness), "layers")
    screen.leads_to("draw", {"tab": "Break it", "right": str(SHIFT), "seed": "1"})


def _frames(shown: list[Labels], right: int, steadiness: str, touch: Touch) -> list[Frame]:
    digit, ghost = pad.digit_or_stand_in(touch.sketch)
    X = feature_maps.shifted(digit.x[None], right)
    *maps, units, _ = (layer[0] for layer in bundled.convnet().layers(X))
    parts = [panels.digit(X[0], f"Shifted by {right}" if right else "400 pixels")]
    parts += [convolution.layer(each, shown[k], f"Layer {k + 1}") for k, each in enumerate(maps)]
    parts.append(convolution.units(units.ravel(), f"Layer {len(maps) + 1}"))
    parts.append(panels.answer("?" if digit.doubt else bundled.convnet().predict(X)[0], "It reads"))
    return [Frame(panels.row(*parts, *filter(None, [steadiness])), ghost)]


STEP = Step(
    "The convolutional network",
    "Draw, and watch maps of maps",
    "Each layer slides its filters over the maps before it. The first also pools: it keeps the "
    "largest of each 2 × 2 square.",
    draw,
    Question("Shift the digit sideways. Which layer changes the least?", ("The first", "The last")),
    code=(convnet.ConvNet.layers, convnet.max_pool),
    experiments=(measuring,),
)
