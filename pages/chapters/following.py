"""The teacher's step is the class's, and a student's screen follows it until they wander off."""

import streamlit as st

from ..server.room import Place
from ..widgets import in_class
from . import progress


def place() -> Place:
    """Draws the lesson's bar, and returns the step to show."""
    seat = in_class.seat()
    if not seat:
        return progress.bar()
    if seat.is_teacher:
        here = progress.bar()
        # Only when this tab moves, so that news alone never undoes a change made elsewhere.
        if st.session_state.get("taught") != here:
            st.session_state["taught"] = here
            seat.room.move(seat.who, here)
        return here
    taught = seat.room.place
    if seat.is_following:  # at every run, since a slow phone may still report the step before
        progress.go(taught)
    here = progress.bar(seat.is_following, on_leaving=seat.wander_off)
    seat.is_following = here == taught
    return here
