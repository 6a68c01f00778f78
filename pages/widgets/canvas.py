"""The drawing canvas, and the models' answers to a digit."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

import streamlit as st

import core
from core.arrays import Vector
from core.plots.pictures import NIGHT, WHITE

from ..server import visitor
from ..server.cache import Entry
from . import display, uploads

if TYPE_CHECKING:
    from core.handwriting.reading import Reading

WIDTH, HEIGHT, PEN = 520, 300, 14
MAX_CHOICES = 12


def draw(hint: str = "Draw a digit, or a whole number.") -> "Reading | None":
    """What is on the canvas, or None while it is empty."""
    from streamlit_drawable_canvas import st_canvas  # it can be imported only in a running app

    clears = st.session_state.get("clears", 0)
    with st.container(key="pad", gap="xsmall"):
        drawing = st_canvas(
            stroke_width=PEN,
            stroke_color=WHITE,
            background_color=NIGHT,
            width=WIDTH,
            height=HEIGHT,
            key=f"canvas_{clears}",  # a new key is the only way to empty it from Python
        ).json_data
        with st.container(horizontal=True, vertical_alignment="center", wrap=False):
            st.button("Clear", icon=":material/ink_eraser:", on_click=_clear)
            st.caption(hint)
    if not drawing or not drawing.get("objects"):
        return None
    from core.handwriting.strokes import canvas_strokes  # not before it is needed: it loads SciPy

    with uploads.problems_shown():
        reading = core.read_strokes(canvas_strokes(drawing), pen=PEN)
        if reading.digits:
            visitor.mine().drawn = reading.digits[-1]
            return reading
    return None


def overview(reading: "Reading") -> int:
    """The reading beside the 20x20 pictures. Returns which digit's scores to show."""
    text = " / ".join(reading.text.split())
    index = last = len(reading.digits) - 1
    with st.container(horizontal=True, vertical_alignment="center"):
        picture = st.container(width=96)
        with st.container(gap=None, width=180):
            st.subheader("Not sure" if reading.doubt else f"It reads {text}", anchor=False)
            guess = " ".join(f"{digit.value}{'?' * digit.doubt}" for digit in reading.digits)
            st.caption(
                f"The best guess is {guess}"
                if reading.doubt
                else "Each model gets this 20 × 20 picture."
            )
        if last:
            places = range(last + 1)[-MAX_CHOICES:]
            index = st.pills(
                "Scores for digit number",
                places,
                default=last,
                required=True,
                format_func=lambda place: str(place + 1),
                key=f"place_{last}",
            )
    with picture:
        display.digit(reading.digits[index].x, "The 20 by 20 picture that the models get", 96)
    return index


def answers(entries: Sequence[Entry[core.Model]], reading: "Reading", index: int) -> None:
    """Each model's reading of the whole number, and its ten scores for one digit."""
    X = reading.X
    for entry, card in zip(entries, display.cards(len(entries), 150), strict=True):
        with card:
            text = "".join(map(str, entry.model.predict(X)))
            st.metric(
                entry.name, "not sure" if reading.digits[index].doubt and len(X) == 1 else text
            )
            display.score_bars(entry.model.probabilities(X[index])[0])


def answers_to_digit(
    entries: Sequence[Entry[core.Model]], x: Vector, truth: int | None, notes: Sequence[str] = ()
) -> None:
    """The same for one known digit, saying who is right."""
    for index, (entry, card) in enumerate(
        zip(entries, display.cards(len(entries), 150), strict=True)
    ):
        with card:
            answer = entry.model.predict(x)[0]
            st.metric(
                entry.name, f"{answer} {'' if truth is None else '✓' if answer == truth else '✗'}"
            )
            display.score_bars(entry.model.probabilities(x)[0])
            if notes:
                st.caption(notes[index])


def _clear() -> None:
    st.session_state["clears"] = st.session_state.get("clears", 0) + 1
    visitor.mine().drawn = None
