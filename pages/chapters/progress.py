"""Where the visitor is in the lesson, with Back and Next, always in view."""

import streamlit as st

from ..widgets.links import linked
from .contents import CHAPTERS
from .step import Step


def bar() -> tuple[Step, str]:
    """The step to show, and its place as a short name."""
    chapter = CHAPTERS[0]
    last = len(chapter.steps) - 1
    with st.bottom, st.container(key="progress", horizontal=True, wrap=False):
        back, middle, forward = (
            st.container(key=f"progress_{part}") for part in ("back", "middle", "next")
        )
    words = middle.empty()
    number = middle.segmented_control(
        "Step",
        range(last + 1),
        default=0,
        required=True,
        format_func=lambda n: {0: "Start", last: "End"}.get(n, str(n)),
        label_visibility="collapsed",
        **linked("step"),
    )
    step = chapter.steps[number]
    if 0 < number < last:
        words.caption(f"{number} of {last - 1}: {step.name}")
    else:
        words.caption(f"Chapter 1: {chapter.title}")
    if number:
        back.button(
            "Back",
            "back",
            on_click=_go,
            args=[number - 1],
            type="tertiary",
            icon=":material/arrow_back:",
            shortcut="Left",
        )
    if number < last:
        label = f"Next: {chapter.steps[number + 1].name}"
        forward.button(
            label, "next", on_click=_go, args=[number + 1], type="primary", shortcut="Right"
        )
    return step, f"1.{number}"


def _go(number: int) -> None:
    st.session_state["step"] = number
