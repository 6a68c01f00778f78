"""A network that lights up under the pen."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from html import escape

import numpy as np
import streamlit as st

import core
from core.arrays import Vector
from core.handwriting.reading import Reading
from core.pixels import FEATURES
from core.plots import forward, svg
from core.plots.diagram import LOW, NARROW, WIDE, Diagram, weight_symbols
from core.plots.remembering import for_recent_models

from ..server.painting import Frame, Touch
from ..server.sketch import Sketch
from . import live, pad

HINT = "Tap a unit to see what it looks for. Blue votes for, orange against."
WHY = '<a href="./?step=8" target="_self">Why might they differ?</a>'
DRAWING_MILLISECONDS, FINISHED_MILLISECONDS = 60, 1_800


def beside_the_pad(
    model: core.Network, dare: int | None = None, patient: bool = True
) -> Reading | None:
    """`dare` is a digit that the visitor has been challenged to get misread."""
    with st.container(key="stage", horizontal=True, wrap=False):
        reading = pad.draw(patient)
        live.show(NetworkPainter(model, dare=dare), "network", weight_symbols(model))
    return reading


def of_digit(model: core.Network, x: Vector) -> None:
    """Without a pad."""
    live.show(NetworkPainter(model, x), "digit", weight_symbols(model))


@dataclass(frozen=True, eq=False)
class NetworkPainter:
    model: core.Network
    x: Vector | None = None  # in place of what is on the pad
    dare: int | None = None

    def __call__(self, touch: Touch) -> Sequence[Frame]:
        if self.x is None and not touch.sketch.strokes and not touch.pad_used:
            return _ghost_frames(self.model, touch.narrow)
        x, words, doubt = np.zeros(FEATURES) if self.x is None else self.x, HINT, False
        if self.x is None and (digits := touch.sketch.read().digits):
            x, doubt = digits[-1].x, digits[-1].doubt
            if not touch.pen_down:
                words = self._remark(x, None if doubt else digits[-1].value, len(digits))
        if picked := forward.unit_named(touch.pick, self.model):
            words = escape(forward.story(self.model, x, picked))
        diagram = self._diagrams[touch.narrow]
        return [Frame(forward.picture(diagram, x, picked, doubt) + svg.tag("p", words))]

    @cached_property
    def _diagrams(self) -> tuple[Diagram, Diagram]:
        return Diagram(self.model, WIDE if self.x is None else LOW), Diagram(self.model, NARROW)

    def _remark(self, x: Vector, second_opinion: int | None, count: int) -> str:
        answer = self.model.predict(x)[0]
        if second_opinion is None:
            return "The convolutional network doubts that this is a digit. This one cannot say so."
        if answer != second_opinion:
            fooled = "<b>You fooled it!</b> " if second_opinion == self.dare else ""
            return f"{fooled}The larger, convolutional network reads <b>{second_opinion}</b>. {WHY}"
        if answer == self.dare:
            return f"It read your {answer}. Clear the pad, and try a stranger one."
        if self.dare is not None:
            return f"Both networks read {answer}. If that is your {self.dare}, you fooled them!"
        return f"This is the last of your {count} digits. {HINT}" if count > 1 else HINT


@for_recent_models(6)
def _ghost_frames(model: core.Network, narrow: bool) -> list[Frame]:
    from core.experiments import ghost_writer  # slow to load

    painter, frames = NetworkPainter(model), []
    for stroke, is_finished in ghost_writer.moments(pad.WIDTH, pad.HEIGHT):
        [frame] = painter(Touch(Sketch([stroke.tolist()]), pen_down=True, narrow=narrow))
        hold = FINISHED_MILLISECONDS if is_finished else DRAWING_MILLISECONDS
        frames.append(Frame(frame.markup, pad.ghost(stroke), hold))
    return frames
