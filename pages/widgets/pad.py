"""The drawing pad. streamlit-drawable-canvas paints the ink, and `pad.js` reports the strokes.

The browser's list of strokes is the truth, so those drawn offline arrive with the connection. The
canvas starts from the first `painted` of them, and starts again when `revision` changes.
"""

from collections.abc import Callable
from contextlib import suppress
from functools import cache
from typing import Any

import streamlit as st

import core
from core.arrays import Matrix
from core.handwriting.reading import Digit, Reading
from core.handwriting.strokes import stroke_inks
from core.plots import svg
from core.plots.pictures import NIGHT, WHITE

from ..server import visitors
from ..server.sketch import PEN, Sketch, Strokes
from . import assets, problems

WIDTH, HEIGHT = 420, 320


def draw(patient: bool = True) -> Reading | None:
    """The visitor's own drawing, or None while the pad is empty.

    A `patient` page shows the drawing only in a live picture, so on a busy server it is not run
    for every stroke.
    """
    visitor = visitors.current()
    mine, key = visitor.belongings, f"pen_{visitor.times_forgotten}"

    def keep_first() -> None:  # the run that brings the strokes may be of the next step
        with suppress(core.InputError):
            mine.keep_strokes(st.session_state[key]["pen"]["strokes"])

    with problems.shown():
        mine.keep_strokes(_mount(mine.sketch.strokes, key, patient, keep_first))
        return mine.sketch.read() if mine.drawn else None
    return None


def unread(kept: Strokes, key: str) -> Strokes:
    """A pad apart from the visitor's own."""

    strokes = _mount(kept, key)
    stroke_inks(strokes)  # refuses too many, before they are kept
    return strokes


def _mount(
    kept: Strokes, key: str, patient: bool = False, on_change: Callable[[], object] = bool
) -> Strokes:
    """A pad that opens with the `kept` strokes. A new key gives a new pad."""
    from streamlit_drawable_canvas import st_canvas  # it can be imported only in a running app

    saved: dict[str, Any] = {"strokes": kept, "painted": len(kept), "revision": 0}
    with st.container(key="pad", gap="xsmall"):
        canvas = st.container()
        data = (st.session_state.get(key, {}).get("pen") or saved) | {"patient": patient}
        pen = (
            assets.component("pad")(key=key, data=data, on_pen_change=on_change).get("pen") or saved
        )
    with canvas:
        st_canvas(
            stroke_width=PEN,
            stroke_color=WHITE,
            background_color=NIGHT,
            width=WIDTH,
            height=HEIGHT,
            update_streamlit=False,
            initial_drawing=_drawing(pen["strokes"][: pen["painted"]], pen["revision"]),
            key=f"canvas_{key}",
        )
    return pen["strokes"]


def digit_or_stand_in(sketch: Sketch) -> tuple[Digit, str]:
    """The sketch's last digit; or else one of ours, with its ghost to lay over the pad."""
    if digits := sketch.read().digits:
        return digits[-1], ""
    digit, its_ghost = _stand_in()
    return digit, "" if any(sketch.strokes) else its_ghost


@cache
def _stand_in() -> tuple[Digit, str]:
    from core.experiments import ghost_writer  # slow to load

    stroke = ghost_writer.stroke(WIDTH, HEIGHT)
    return Sketch([stroke.tolist()]).read().digits[0], ghost(stroke)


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
