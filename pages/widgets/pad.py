"""The drawing pad. streamlit-drawable-canvas paints the ink, and `pad.js` reports the strokes.

The browser's list of strokes is the truth, so those drawn offline arrive with the connection. The
canvas starts from the first `painted` of them, and starts again when `revision` changes.
"""

from typing import TYPE_CHECKING, Any

import streamlit as st

import core
from core.arrays import Matrix
from core.plots import svg
from core.plots.pictures import NIGHT, WHITE

from ..server import visitors
from ..server.painting import Strokes
from . import assets, problems

if TYPE_CHECKING:
    from core.handwriting.reading import Digit, Reading

WIDTH, HEIGHT, PEN = 420, 320, 16


def draw(hint: str = "") -> "Reading | None":
    """What is on the pad, or None while it is empty."""
    from streamlit_drawable_canvas import st_canvas  # it can be imported only in a running app

    visitor = visitors.current()
    mine, key = visitor.belongings, f"pen_{visitor.times_forgotten}"
    saved: dict[str, Any] = {"strokes": mine.strokes, "painted": len(mine.strokes), "revision": 0}
    with st.container(key="pad", gap="xsmall"):
        canvas = st.container()
        known = st.session_state.get(key, {}).get("pen") or saved
        pen = assets.script("pad", known | {"hint": hint}, key, state="pen") or saved
    reading = None
    with problems.shown():
        reading = core.read_strokes(pen["strokes"], pen=PEN)
        mine.strokes = pen["strokes"]
        mine.drawn = reading.digits[-1] if reading.digits else None
    with canvas:
        st_canvas(
            stroke_width=PEN,
            stroke_color=WHITE,
            background_color=NIGHT,
            width=WIDTH,
            height=HEIGHT,
            update_streamlit=False,
            initial_drawing=_drawing(mine.strokes[: pen["painted"]], pen["revision"]),
            key=f"canvas_{key}",
        )
    return reading if reading and reading.digits else None


def digit_or_stand_in(strokes: Strokes) -> "tuple[Digit, str]":
    """The last digit in the strokes; or else one of ours, with its ghost to lay over the pad."""
    from core.experiments import ghost_writer  # slow to load

    if digits := core.read_strokes(strokes, PEN).digits:
        return digits[-1], ""
    stroke = ghost_writer.stroke(WIDTH, HEIGHT)
    return core.read_strokes([stroke], PEN).digits[0], "" if any(strokes) else ghost(stroke)


def ghost(stroke: Matrix) -> str:
    """Ink that is not the visitor's, to lay over the empty pad."""
    ink, words = (
        svg.line(stroke, "", stroke_width=PEN),
        svg.text(WIDTH / 2, HEIGHT - 14, "Draw here"),
    )
    return svg.document(WIDTH, HEIGHT, "An example digit", ink, words)


def _drawing(strokes: Strokes, revision: int) -> dict[str, Any]:
    """In Fabric.js's terms."""
    ink = {"type": "Path", "fill": None, "stroke": WHITE, "strokeWidth": PEN}
    ends = {"strokeLineCap": "round", "strokeLineJoin": "round"}
    paths = [[["M", *stroke[0]], *(["L", *point] for point in stroke)] for stroke in strokes]
    return {"objects": [ink | ends | {"path": path} for path in paths], "revision": revision}
