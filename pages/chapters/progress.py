"""Where the visitor is in the lesson, with Back and Next, always in view."""

from collections.abc import Callable

import streamlit as st

from ..server.room import Place
from ..widgets.links import linked
from .contents import CHAPTERS
from .step import Step

END = 9  # every chapter has eight steps between its opening and its ending


def bar(is_led: bool = False, on_leaving: Callable[[], object] = bool) -> Place:
    """While it `is_led` from outside, only Back and Next can leave the step."""

    def leave_for(place: Place) -> None:
        on_leaving()
        go(place)

    with st.bottom, st.container(key="progress", horizontal=True, wrap=False):
        back, middle, forward = (
            st.container(key=f"progress_{part}") for part in ("back", "middle", "next")
        )
    with (
        back,
        st.container(key="chapters", horizontal=True, vertical_alignment="center", wrap=False),
    ):
        st.markdown("Chapter", width="content")
        chapter = st.segmented_control(
            "Chapter",
            range(1, len(CHAPTERS) + 1),
            default=1,
            required=True,
            label_visibility="collapsed",
            disabled=is_led,
            **linked("chapter"),
        )
    words = middle.empty()
    number = middle.segmented_control(
        "Step",
        range(END + 1),
        default=0,
        required=True,
        format_func=label,
        label_visibility="collapsed",
        disabled=is_led,
        **linked("step"),
    )
    words.caption(describe((chapter, number)))
    if number:
        back.button(
            "Back",
            "back",
            on_click=leave_for,
            args=[(chapter, number - 1)],
            type="tertiary",
            icon=":material/arrow_back:",
            shortcut="Left",
        )
    if onward := _after(chapter, number):
        name = step_at(onward).name if number < END else CHAPTERS[chapter].title
        forward.button(
            f"Next: {name}",
            "next",
            on_click=leave_for,
            args=[onward],
            type="primary",
            shortcut="Right",
        )
    return chapter, number


def label(number: int) -> str:
    """A step as its link names it."""
    return {0: "Start", END: "End"}.get(number, str(number))


def step_at(place: Place) -> Step:
    return CHAPTERS[place[0] - 1].steps[place[1]]


def describe(place: Place) -> str:
    chapter, number = place
    if 0 < number < END:
        return f"{number} of {END - 1}: {step_at(place).name}"
    return f"Chapter {chapter}: {CHAPTERS[chapter - 1].title}"


def go(place: Place) -> None:
    """Before the bar is drawn."""
    st.session_state.update(chapter=place[0], step=place[1])


def _after(chapter: int, number: int) -> Place | None:
    if number < END:
        return chapter, number + 1
    return (chapter + 1, 0) if chapter < len(CHAPTERS) else None
